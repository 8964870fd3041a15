"""The aims of a chore. As in Construction, each thing is priced as a round trip from where it must go."""

from otherminds.sim.household.dynamics.goals import NEEDS, TARGET, THING, is_met
from otherminds.sim.household.dynamics.menu import FILL, PICK, PLACE, SWITCH, WAIT, WASH
from otherminds.sim.household.dynamics.rules import FILL_TICKS, WASH_TICKS, ways_of
from otherminds.sim.household.dynamics.scene import (
    AGENTS,
    CONDITION,
    HELD,
    IN_HAND,
    LOOKED,
    LOST,
    NOTHING,
    SPOT,
    WHEN,
    WHERE,
    at,
)
from otherminds.sim.household.houses.house import CLEAN, FILLED, ON
from otherminds.sim.household.houses.tables import CAN_BE, FAR, TAP, TICKS, Tables
from otherminds.sim.household.inference.beliefs import chances
from otherminds.sim.household.planning.aims import add_aim, is_on_its_way, put_down, reach, search_for
from otherminds.sim.jit import Array, boolean, int64, kernel
from otherminds.sim.view import PERSON


@kernel
def chore_aims(house: Tables, memory: Array, agent: int, goal: Array, aims: Array, odds: Array) -> int:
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
            if is_on_its_way(memory, demand[THING]):
                waiting_at = demand[TARGET]
            else:
                found = _fetch(house, memory, agent, demand, aims, found, odds)
    if held != NOTHING:
        return put_down(house, aims)
    if found == 0 and waiting_at >= 0 and agent == PERSON:
        found = add_aim(aims, found, waiting_at, int64(WAIT), 0.0)
    return found


@kernel
def chore_steps(house: Tables, truth: Array, goal: Array) -> int:
    """A round trip for each thing, by way of a tap if it needs one, and half of one for a thing in hand."""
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
        return reach(house, memory, aims, found, place, action, -float(haul))
    chances(house, memory, thing, odds, boolean(True))
    if place <= LOST and target >= 0 and memory[LOOKED, target] <= memory[WHEN, thing]:
        odds[target] += 1  # Whoever took it may have taken it there.
    return search_for(house, memory, agent, 0.0, aims, found, odds)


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
    return found if lacking or target < 0 else reach(house, memory, aims, found, target, int64(PLACE), 0.0)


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
