"""A goal as *aims*: spots to go to, each with an action to take there and the cost from there on.

As in Construction, each thing is priced as a round trip from where it must go.
"""

import numpy as np

from otherminds.sim.household.beliefs import chances
from otherminds.sim.household.goals import (
    NEEDS,
    TARGET,
    TASTE,
    THING,
    THWART,
    WORTH,
    achieved,
    is_met,
    mode_of,
    shortfall,
)
from otherminds.sim.household.house import CLEAN, FILLED, ON
from otherminds.sim.household.menu import CLOSE, FILL, FORGO, OPEN, PICK, PLACE, SWITCH, WAIT, WASH
from otherminds.sim.household.rules import FILL_TICKS, WASH_TICKS, ways_of
from otherminds.sim.household.scene import (
    AGENTS,
    AJAR,
    CONDITION,
    HELD,
    IN_HAND,
    LOOKED,
    LOST,
    NOTHING,
    SPOT,
    TICK,
    WHEN,
    WHERE,
    at,
)
from otherminds.sim.household.tables import CAN_BE, CONTAINER, FAR, ROOM, TAP, TICKS, Tables
from otherminds.sim.jit import Array, boolean, inlined, int64, kernel
from otherminds.sim.view import PERSON

GO_TO, THEN, OFFSET = range(3)
"""Columns of the aims."""

WRONG_GUESS = 4.0
"""Roughly the ticks lost by looking in the wrong place. A place of chance p takes (1 − p) / p such looks."""
_WORTH_A_LOOK = 0.3
"""Only places at least this likely, beside the likeliest, are aims."""
_TRUSTS_FOR = 40
"""Ticks after which a thing last seen in someone's hand counts as lost."""
_UNLIKELY = 0.05
"""A container is a hiding place for a thing that has less than this chance to be found there."""


def workspace(house: Tables, demands: int) -> tuple[Array, Array]:
    """Room for the aims of a goal with so many demands, and for one thing's chances."""
    pieces = house.usual.shape[1]
    return np.empty(((demands + 1) * (pieces + 1), OFFSET + 1)), np.empty(pieces)


@kernel
def list_aims(house: Tables, memory: Array, agent: int, goal: Array, aims: Array, odds: Array) -> int:
    if memory[AGENTS, at(agent, SPOT)] < 0:
        return 0
    if mode_of(goal) == TASTE:
        return _snack(house, memory, agent, goal, aims, odds)
    if mode_of(goal) == THWART:
        return _thwart(house, memory, agent, goal, aims, odds)
    return _chore(house, memory, agent, goal, aims, odds)


@kernel
def _chore(house: Tables, memory: Array, agent: int, goal: Array, aims: Array, odds: Array) -> int:
    held, found, waiting_at, unmet = memory[AGENTS, at(agent, HELD)], 0, -1, 0
    for row in range(len(goal)):
        unmet += goal[row, TARGET] != IN_HAND and not is_met(memory, goal[row])
    for row in range(len(goal)):
        demand = goal[row]
        if demand[TARGET] == IN_HAND and (agent != PERSON or unmet > 0):
            continue  # It would fill the hand, so it goes last.
        if demand[THING] == held:
            return _bring(house, memory, agent, demand, aims)
        if held == NOTHING and not is_met(memory, demand):
            if _is_on_its_way(memory, demand[THING]):
                waiting_at = demand[TARGET]
            else:
                found = _fetch(house, memory, agent, demand, aims, found, odds)
    if held != NOTHING:
        return put_down(house, aims)
    if found == 0 and waiting_at >= 0 and agent == PERSON:
        found = add_aim(aims, found, waiting_at, int64(WAIT), 0.0)
    return found


@kernel
def _snack(house: Tables, memory: Array, agent: int, tastes: Array, aims: Array, odds: Array) -> int:
    """Each thing pays for as much of the way as it is worth. Going without costs nothing and pays nothing."""
    if agent == PERSON and achieved(memory, tastes):
        return 0
    if memory[AGENTS, at(agent, HELD)] != NOTHING:
        return put_down(house, aims)
    if agent != PERSON:
        return 0
    found = add_aim(aims, int64(0), memory[AGENTS, at(agent, SPOT)], house.firsts[FORGO], 0.0)
    for taste in tastes:
        if taste[WORTH] > 0 and not _is_on_its_way(memory, taste[THING]):
            found = _take(house, memory, agent, taste[THING], -float(taste[WORTH]), aims, found, odds)
    return found


@kernel
def _thwart(house: Tables, memory: Array, agent: int, goal: Array, aims: Array, odds: Array) -> int:
    """Shut each thing away where nobody would look. What is hidden or in its place is left, so this ends."""
    here, held, found = memory[AGENTS, at(agent, SPOT)], memory[AGENTS, at(agent, HELD)], 0
    showing = False
    for demand in goal:
        thing, place = demand[THING], memory[WHERE, demand[THING]]
        if thing == held:
            for piece in range(house.usual.shape[1]):
                if _hides(house, demand, piece):
                    found = _reach(house, memory, aims, found, piece, int64(PLACE), 0.0)
        elif place >= 0 and _hides(house, demand, place):
            showing |= place == here and memory[AJAR, here] != 0
        elif held == NOTHING and not is_met(memory, demand) and not _is_on_its_way(memory, thing):
            worth_taking = _can_be_hidden(house, demand)
            found = _take(house, memory, agent, thing, 0.0, aims, found, odds) if worth_taking else found
    for aim in aims[:found]:
        showing &= aim[GO_TO] != here  # It has more to do here first.
    if showing:
        return add_aim(aims, int64(0), here, int64(CLOSE), 0.0)
    return put_down(house, aims) if held != NOTHING and found == 0 else found


@kernel
def _can_be_hidden(house: Tables, demand: Array) -> bool:
    somewhere = False
    for piece in range(house.usual.shape[1]):
        somewhere |= _hides(house, demand, piece)
    return somewhere


@inlined
def _hides(house: Tables, demand: Array, piece: int) -> bool:
    unlikely = house.usual[demand[THING], piece] < _UNLIKELY
    return house.spots[piece, CONTAINER] != 0 and unlikely and piece != demand[TARGET]


@kernel
def put_down(house: Tables, aims: Array) -> int:
    found = 0
    for piece in range(house.usual.shape[1]):
        if house.spots[piece, ROOM] >= 0 and not house.spots[piece, CONTAINER]:
            found = add_aim(aims, found, piece, int64(PLACE), 0.0)
    return found


@kernel
def steps_left(house: Tables, truth: Array, goal: Array) -> int:
    """A round trip for each thing, by way of a tap if it needs one, and half of one for a thing in hand."""
    if mode_of(goal) == TASTE:
        return 0 if achieved(truth, goal) else _least_sacrifice(house, truth, goal)
    total = 0
    for row in range(len(goal)):
        demand = goal[row]
        if not is_met(truth, demand):
            place, target = truth[WHERE, demand[THING]], demand[TARGET]
            spot = place if place >= 0 else truth[AGENTS, at(IN_HAND - place, SPOT)]
            target = target if target >= 0 else truth[AGENTS, at(PERSON, SPOT)]
            lacking = _lacking(house, truth, demand)
            haul = min(_haul(house, int64(PERSON), spot, target, lacking), 200)
            total += haul + 1 + (house.ways[0, TICKS, target, spot] + 1 if place >= 0 else 0)
    return total


@kernel
def _least_sacrifice(house: Tables, truth: Array, tastes: Array) -> int:
    """The walk to the best choice, with what that falls short of the favourite."""
    here, gain = truth[AGENTS, at(PERSON, SPOT)], 0
    for taste in tastes:
        place = truth[WHERE, taste[THING]]
        if place >= 0:
            gain = max(gain, taste[WORTH] - house.ways[0, TICKS, here, place])
    return 1 + shortfall(truth, tastes) - gain


@kernel
def _take(
    house: Tables, memory: Array, agent: int, thing: int, offset: float, aims: Array, found: int, odds: Array
) -> int:
    if memory[WHERE, thing] >= 0:
        return _reach(house, memory, aims, found, memory[WHERE, thing], house.firsts[PICK] + thing, offset)
    chances(house, memory, thing, odds, boolean(True))
    return _search(house, memory, agent, offset, aims, found, odds)


@kernel
def _fetch(
    house: Tables, memory: Array, agent: int, demand: Array, aims: Array, found: int, odds: Array
) -> int:
    thing, target, place = demand[THING], demand[TARGET], memory[WHERE, demand[THING]]
    lacking = _lacking(house, memory, demand)
    if place >= 0:
        only_off = place == target and lacking == ON
        action = house.firsts[SWITCH if only_off else PICK] + thing
        haul = _haul(house, agent, place, target, int64(0)) if target >= 0 else 0
        if _haul(house, agent, place, target if target >= 0 else place, lacking) >= FAR:
            return found
        return _reach(house, memory, aims, found, place, action, -float(haul))
    chances(house, memory, thing, odds, boolean(True))
    if place <= LOST and target >= 0 and memory[LOOKED, target] <= memory[WHEN, thing]:
        odds[target] += 1  # Whoever took it may have taken it there.
    return _search(house, memory, agent, 0.0, aims, found, odds)


@kernel
def _search(
    house: Tables, memory: Array, agent: int, offset: float, aims: Array, found: int, odds: Array
) -> int:
    """An aim at each place that the odds make worth a look."""
    total, most, here, ways = 0.0, 0.0, memory[AGENTS, at(agent, SPOT)], ways_of(house, agent)
    for piece in range(len(odds)):
        in_view = memory[LOOKED, piece] == memory[AGENTS, TICK]
        odds[piece] *= ways[TICKS, here, piece] < FAR and not in_view
        total, most = total + odds[piece], max(most, odds[piece])
    for piece in range(len(odds)):
        if odds[piece] > 0 and odds[piece] >= _WORTH_A_LOOK * most:
            search = WRONG_GUESS * (min(total / odds[piece], 25.0) - 1)
            found = _reach(house, memory, aims, found, piece, int64(WAIT), offset + search)
    return found


@kernel
def _bring(house: Tables, memory: Array, agent: int, demand: Array, aims: Array) -> int:
    """Switch it on, wash it, fill it, and only then deliver it."""
    here, target, lacking = memory[AGENTS, at(agent, SPOT)], demand[TARGET], _lacking(house, memory, demand)
    if lacking & ON:
        return add_aim(aims, int64(0), here, house.firsts[SWITCH] + demand[THING], 0.0)
    found, ways = 0, ways_of(house, agent)
    for piece in range(house.usual.shape[1] if lacking else 0):
        if house.spots[piece, TAP]:
            onward = float(ways[TICKS, piece, target]) if target >= 0 else 0.0
            found = add_aim(aims, found, piece, int64(WASH if lacking & CLEAN else FILL), onward)
    return found if lacking or target < 0 else _reach(house, memory, aims, found, target, int64(PLACE), 0.0)


@kernel
def _lacking(house: Tables, sheet: Array, demand: Array) -> int:
    """The conditions still to bring about. A thing that can be dirty must be clean before it is filled."""
    thing, needs = demand[THING], demand[NEEDS] & ~sheet[CONDITION, demand[THING]]
    return needs | (house.things[thing, CAN_BE] & CLEAN & ~sheet[CONDITION, thing] if needs & FILLED else 0)


@kernel
def _haul(house: Tables, agent: int, spot: int, target: int, lacking: int) -> int:
    ticks = ways_of(house, agent)[TICKS]
    if lacking & (CLEAN | FILLED) == 0:
        return ticks[spot, target] + (lacking > 0)
    least = FAR
    for piece in range(house.usual.shape[1]):
        if house.spots[piece, TAP]:
            least = min(least, ticks[spot, piece] + ticks[piece, target])
    return (
        least + WASH_TICKS * (lacking & CLEAN > 0) + FILL_TICKS * (lacking & FILLED > 0) + (lacking & ON > 0)
    )


@kernel
def _is_on_its_way(memory: Array, thing: int) -> bool:
    return memory[WHERE, thing] <= IN_HAND and memory[AGENTS, TICK] - memory[WHEN, thing] < _TRUSTS_FOR


@kernel
def _reach(
    house: Tables, memory: Array, aims: Array, found: int, piece: int, action: int, offset: float
) -> int:
    """An aim at a piece of furniture, which may have to be opened first."""
    shut = house.spots[piece, CONTAINER] != 0 and memory[AJAR, piece] == 0
    return add_aim(aims, found, piece, OPEN if shut else action, offset + shut)


@inlined
def add_aim(aims: Array, found: int, spot: int, action: int, offset: float) -> int:
    aims[found, GO_TO], aims[found, THEN], aims[found, OFFSET] = spot, action, offset
    return found + 1
