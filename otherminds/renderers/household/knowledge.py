"""What someone knows of a house: as a scene to draw, and in words."""

from collections.abc import Sequence

import numpy as np

from otherminds.renderers.snapshot import Believed, Snapshot
from otherminds.sim.household.dynamics.goals import THING, Appetite, Chore, Demand
from otherminds.sim.household.dynamics.scene import (
    AGENTS,
    CONDITION,
    IN_HAND,
    LOOKED,
    MET,
    NEVER,
    SPOT,
    TICK,
    TRUTH,
    WHERE,
    Memory,
    Scene,
    at,
)
from otherminds.sim.household.houses.house import CONDITIONS
from otherminds.sim.household.words import at_place, place_name
from otherminds.sim.household.world import Household
from otherminds.sim.view import PERSON, Goal

_MOST_THINGS = 4


def as_seen(memory: Memory) -> Scene:
    """The house as it is remembered, without anyone who is out of sight."""
    sheet = memory.array.copy()
    for agent in range(memory.count):
        if sheet[AGENTS, at(agent, MET)] != sheet[AGENTS, TICK]:
            sheet[AGENTS, at(agent, SPOT)] = -1
    return Scene(np.repeat(sheet[None], memory.count + 1, axis=0), memory.figures)


def things_of(world: Household, goal: Goal) -> list[int]:
    return list(dict.fromkeys(world.compiled(goal)[1][:, THING].tolist()))


def believed(world: Household, belief: Memory, snapshot: Snapshot) -> list[Believed]:
    """The things that the likeliest guesses need, with those that the person has wrong first."""
    goals = [guess.goal for guess in snapshot.guesses[:2] if guess.goal is not None]
    known, rows = snapshot.state.array[TRUTH], []
    for thing in dict.fromkeys(thing for goal in goals for thing in things_of(world, goal)):
        thought, actual = int(belief.array[WHERE, thing]), int(known[WHERE, thing])
        theirs, real = (_place(world, place, snapshot.viewer) for place in (thought, actual))
        # The assistant may credit a player with knowledge that they lack, and mustn't pass it on this way.
        news = thought != actual and (thought < 0 or known[LOOKED, thought] == NEVER)
        if not (snapshot.viewer == PERSON and theirs and news):
            wrong = bool(theirs and real and theirs != real)
            rows.append(Believed(world.roster.things[thing], theirs or "no idea", real or "no idea", wrong))
    return sorted(rows, key=lambda row: not row.wrong)[:_MOST_THINGS]


def checklist(world: Household, goal: Goal, state: Scene) -> Sequence[tuple[str, bool]]:
    if isinstance(goal, Appetite):
        held = state.array[TRUTH, WHERE] == IN_HAND - PERSON
        return [
            (
                f"{thing}: worth {worth} steps" if worth > 0 else f"{thing}: worth nothing",
                worth > 0 and bool(held[world.roster.things.index(thing)]),
            )
            for thing, worth in goal.tastes
        ]
    if not isinstance(goal, Chore):
        return ()
    return [_task(world, demand, state) for demand in goal.demands]


def _task(world: Household, demand: Demand, state: Scene) -> tuple[str, bool]:
    known, thing = state.array[TRUTH], world.roster.things.index(demand.thing)
    target = IN_HAND - PERSON if demand.place is None else world.roster.furniture.index(demand.place)
    needs = [
        "switched on" if name == "on" else name for name, bit in CONDITIONS.items() if demand.condition & bit
    ]
    place = at_place(world, target) if target >= 0 else "in hand"
    words = f"{' and '.join(needs)} {demand.thing} {place}".lstrip()
    if known[WHERE, thing] == target:
        return words, not demand.condition & ~int(known[CONDITION, thing])
    if not _place(world, int(known[WHERE, thing])):
        # Where things are usually kept is common knowledge, which a simulated person has too.
        usual = world.tables.usual[thing] * (known[LOOKED, : len(world.roster.furniture)] == NEVER)
        if usual.any():
            piece = world.pieces[int(usual.argmax())]
            words += f" (try the {piece.name}{f' in the {piece.room}' * (piece.room not in piece.name)})"
    return words, False


def _place(world: Household, place: int, viewer: int | None = None) -> str | None:
    if viewer is not None and place == IN_HAND - viewer:
        return "with you"
    name = place_name(world, place)
    return f"with the {name}" if place <= IN_HAND else name
