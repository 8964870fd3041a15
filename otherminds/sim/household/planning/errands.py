"""The errands of the household: bring that there, find the person, watch, ask, tell, or hide that."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from otherminds.sim.household import words
from otherminds.sim.household.dynamics.goals import TARGET, THING, THWART, WORTH, is_met
from otherminds.sim.household.dynamics.menu import ASK, OBJECT, TELL, VERB, WAIT, WALK
from otherminds.sim.household.dynamics.rules import is_legal, ways_of
from otherminds.sim.household.dynamics.scene import (
    AGENTS,
    DOING,
    HELD,
    IN_HAND,
    MET,
    NOTHING,
    OWES,
    SPOT,
    TICK,
    VISITED,
    WHEN,
    WHERE,
    Memory,
    at,
)
from otherminds.sim.household.dynamics.speech import is_with, may_state
from otherminds.sim.household.houses.house import CONDITIONS, FILLED
from otherminds.sim.household.houses.tables import FAR, NEXT, ROOM, TICKS, Tables
from otherminds.sim.household.planning.aims import add_aim, put_down
from otherminds.sim.household.planning.costs import price
from otherminds.sim.household.planning.pursuits import list_aims
from otherminds.sim.jit import Array, int64, kernel
from otherminds.sim.solver import Errand
from otherminds.sim.view import PERSON, Goal

if TYPE_CHECKING:
    from otherminds.sim.household.world import Household

KEEP_OUT, FIND, BRING, HIDE, FOLLOW = range(5)
"""An errand's row is the tick at which it was offered, then (KEEP_OUT), (FOLLOW), (FIND, the room to try
first or -1, what to say there) or (BRING or HIDE, a goal's row), padded to the length of the last."""
_OFFERED, KIND, _ROOM, REMARK = range(4)
DEMAND = KIND + 1

Wanted: TypeAlias = dict[tuple[int, ...], list[Goal]]


def list_errands(world: "Household", memory: Memory, goals: Sequence[Goal]) -> list[Errand]:
    wanted = _wanted(world, memory, goals)
    return [
        *_standing_errands(memory, goals),
        *_deliveries(world, memory, wanted),
        *_remarks(world, memory, wanted),
        *_questions(world, memory, goals),
    ]


def following(memory: Memory) -> Errand:
    return _errand(memory, (FOLLOW,), "follow the person, to learn their ways")


def list_obstructions(world: "Household", memory: Memory, goals: Sequence[Goal]) -> list[Errand]:
    """Hiding each thing that a goal still needs. None of these speaks, so none can lie."""
    needing: dict[int, dict[Goal, tuple[int, ...]]] = {}
    for demand, some in _wanted(world, memory, goals).items():
        needing.setdefault(demand[0], {}).update(dict.fromkeys(some, demand))
    errands, pilot = _standing_errands(memory, goals), world.solver.pilot(memory.agent)
    for thing in sorted(needing, key=partial(_distance, world.tables, memory)):
        _, place, needs, *_ = next(iter(needing[thing].values()))
        row, name = (HIDE, thing, place, needs, THWART), world.roster.things[thing]
        hiding = _errand(memory, row, f"hide the {name}", list(needing[thing]))
        if pilot.errand_costs(memory, hiding) is not None:
            errands.append(hiding)
    return errands


def delivery(world: "Household", demand: Sequence[int]) -> str:
    thing, place, needs, *_ = demand
    state = " and ".join(name for name, bit in CONDITIONS.items() if needs & bit)
    description = f"bring the {world.roster.things[thing]} to the {world.roster.furniture[place]}"
    return f"{description}, {state}" if state else description


def errand_row(tick: int, row: tuple[int, ...]) -> Array:
    table = np.zeros((1, DEMAND + WORTH + 1), np.int32)
    table[0, : len(row) + 1] = tick, *row
    return table


def _deliveries(world: "Household", memory: Memory, wanted: Wanted) -> Iterator[Errand]:
    for demand in sorted(wanted, key=lambda demand: _distance(world.tables, memory, demand[THING])):
        thing, place, needs, *_ = demand
        if place >= 0 and memory.array[WHERE, thing] != IN_HAND - PERSON:
            row, fills = (BRING, *demand), bool(needs & FILLED)
            yield _errand(memory, row, delivery(world, demand), wanted[demand], irreversible=fills)


def _remarks(world: "Household", memory: Memory, wanted: Wanted) -> Iterator[Errand]:
    """It goes in search of the person only to tell of what it can't bring them."""
    house, sheet = world.tables, memory.array
    tick, together = sheet[AGENTS, TICK], is_with(house, sheet, memory.agent, PERSON)
    for thing in dict.fromkeys(demand[THING] for demand in wanted if together or demand[TARGET] == IN_HAND):
        plain = together and sheet[WHEN, thing] == tick
        if not plain and may_state(house, sheet, memory.agent, TELL, thing):
            action = int(house.firsts[TELL]) + thing
            serves = [goal for demand, some in wanted.items() if demand[THING] == thing for goal in some]
            lead = "say" if together else "find the person, to say"
            description = f"{lead}: {words.utterance(world, memory, action)}"
            yield _errand(memory, (FIND, -1, action), description, serves, tells=True)


def _questions(world: "Household", memory: Memory, goals: Sequence[Goal]) -> Iterator[Errand]:
    house, agents = world.tables, memory.array[AGENTS]
    guess = next((goal for goal in goals if goal in world.goals), None)
    if guess is None or len(world.goals) == 1:
        return
    action, here = int(house.firsts[ASK]) + world.compiled(guess)[0], agents[at(memory.agent, SPOT)]
    if not is_with(house, memory.array, memory.agent, PERSON):
        for room, name in enumerate(world.roster.rooms):
            leg = house.ways[1, NEXT, here, len(world.roster.furniture) + room]
            if leg >= 0 and house.spots[leg, ROOM] == room != house.spots[here, ROOM]:
                description = f"look in the {name} for the person, to ask"
                yield _errand(memory, (FIND, room, action), description, goals, asks=True)
    elif not agents[at(PERSON, OWES)]:
        description = f"ask: {words.utterance(world, memory, action)}"
        yield _errand(memory, (FIND, -1, action), description, goals, asks=True)


def _errand(
    memory: Memory, row: tuple[int, ...], description: str, serves: Sequence[Goal] = (), **traits: bool
) -> Errand:
    return Errand(row, description, frozenset(serves), errand_row(memory.array[AGENTS, TICK], row), **traits)


def _standing_errands(memory: Memory, goals: Sequence[Goal]) -> list[Errand]:
    return [
        _errand(memory, (KEEP_OUT,), "keep out of it", goals),
        _errand(memory, (FIND, -1, WAIT), "watch the person"),
    ]


def _wanted(world: "Household", memory: Memory, goals: Sequence[Goal]) -> Wanted:
    """Each demand that isn't yet met, with the goals that make it."""
    wanted: Wanted = {}
    for goal in goals:
        for demand in world.compiled(goal)[1]:
            if not is_met(memory.array, demand):
                wanted.setdefault(tuple(demand.tolist()), []).append(goal)
    return wanted


def _distance(house: Tables, memory: Memory, thing: int) -> int:
    place, here = memory.array[WHERE, thing], memory.array[AGENTS, at(memory.agent, SPOT)]
    return house.ways[1, TICKS, here, place] if place >= 0 else 0 if place == IN_HAND - memory.agent else FAR


@kernel
def run_errand(
    house: Tables,
    memory: Array,
    count: int,
    agent: int,
    errand: Array,
    nobody: Array,
    space: tuple[Array, Array],
    costs: Array,
) -> bool:
    """Fill in the cost of each action toward the errand, which is a table of one row. False if it is over."""
    (aims, odds), kind, remark, agents, found = space, errand[0, KIND], errand[0, REMARK], memory[AGENTS], 0
    if kind in (BRING, HIDE):
        place = memory[WHERE, errand[0, DEMAND]]
        if is_met(memory, errand[0, DEMAND:]) or (place <= IN_HAND and place != IN_HAND - agent):
            return False
        found = list_aims(house, memory, agent, errand[:, DEMAND:], aims, odds)
        if kind == HIDE and found == 0:
            return False
    elif kind == KEEP_OUT:
        found = put_down(house, aims) if agents[at(agent, HELD)] != NOTHING else 0
    elif kind == FOLLOW:
        found = add_aim(aims, int64(0), _on_their_heels(house, memory, agent), int64(WAIT), 0.0)
    elif not is_with(house, memory, agent, int64(PERSON)):
        spot = _where_to_look(house, memory, agent, errand[0, _ROOM], errand[0, _OFFERED])
        found = add_aim(aims, int64(0), spot, int64(WAIT), 0.0)
    elif remark != WAIT:
        if agents[at(PERSON, OWES)] or not is_legal(house, memory, count, agent, int64(remark)):
            return False
        costs[:], costs[remark] = np.inf, 0
        return True
    price(house, memory, count, agent, aims[:found], nobody, costs)
    return True


@kernel
def _on_their_heels(house: Tables, memory: Array, agent: int) -> int:
    """Where the person is going, or else where they are. One who vanished took the nearest door."""
    agents, pieces, ways = memory[AGENTS], house.usual.shape[1], ways_of(house, agent)
    here, last, doing = agents[at(agent, SPOT)], agents[at(PERSON, SPOT)], agents[at(PERSON, DOING)]
    walking, first, spots = (
        house.actions[doing, VERB] == WALK,
        -1,
        house.firsts[WALK + 1] - house.firsts[WALK],
    )
    if is_with(house, memory, agent, int64(PERSON)):
        spot = house.actions[doing, OBJECT] if walking else last
        elsewhere = spot < pieces or (spot < spots and not house.sight[here, spot])
        return spot if elsewhere and ways[TICKS, here, spot] < FAR else here
    for spot in range(pieces, spots if last >= 0 and not walking else 0):
        door = ways[NEXT, last, spot]
        if door >= spots and ways[TICKS, last, door] == 1 and house.spots[door, ROOM] == spot - pieces:
            first = spot - pieces
    return _where_to_look(house, memory, agent, int64(first), int64(agents[at(PERSON, MET)]))


@kernel
def _where_to_look(house: Tables, memory: Array, agent: int, first: int, since: int) -> int:
    """The middle of the room to try first, of the one they were last making for, or of one long unvisited."""
    agents, pieces, ticks = memory[AGENTS], house.usual.shape[1], ways_of(house, agent)[TICKS]
    here, last, doing = agents[at(agent, SPOT)], agents[at(PERSON, SPOT)], agents[at(PERSON, DOING)]
    if first >= 0 and memory[VISITED, first] < since:
        return pieces + first
    room = house.spots[house.actions[doing, OBJECT] if house.actions[doing, VERB] == WALK else last, ROOM]
    if memory[VISITED, room] < agents[at(PERSON, MET)] and ticks[here, pieces + room] < FAR:
        return here if house.sight[here, pieces + room] else pieces + room  # They may be just behind it.
    best, most = here, 0.0
    for spot in range(pieces, house.firsts[WALK + 1] - house.firsts[WALK]):
        worth = min(agents[TICK] - memory[VISITED, spot - pieces], 20) / (1 + ticks[here, spot])
        if ticks[here, spot] < FAR and worth > most:
            best, most = spot, worth
    return best
