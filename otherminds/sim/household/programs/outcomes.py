"""The chore that a program amounts to: where the things that it moves end up, and in what condition."""

from typing import TYPE_CHECKING, cast

import numpy as np

from otherminds.sim.household.dynamics import rules
from otherminds.sim.household.dynamics.goals import Chore, Demand
from otherminds.sim.household.dynamics.scene import AGENTS, CONDITION, HELD, IN_HAND, TRUTH, WHERE, Scene, at
from otherminds.sim.household.houses.house import CLEAN, FILLED, ON
from otherminds.sim.household.houses.tables import CAN_BE, Tables
from otherminds.sim.household.programs.deeds import perform
from otherminds.sim.household.programs.senses import HouseSenses
from otherminds.sim.jit import Array, kernel
from otherminds.sim.programs.performer import Performer
from otherminds.sim.programs.rollouts import Act
from otherminds.sim.programs.solitude import left_alone
from otherminds.sim.view import PERSON

if TYPE_CHECKING:
    from otherminds.sim.household.world import Household

_LULL, _MOST_TRIPS = 80, 3
"""The work is over after so many ticks with nothing picked or placed. It is endless if one thing makes more
trips than that."""


def outcome(world: "Household", start: Scene, performer: Performer, proven: bool) -> Chore | None:
    """What others are carrying is first put back, since that work is still to be done."""
    scene, count = start.array.copy(), len(world.roster.things)
    senses = cast(HouseSenses, performer.senses).copy()
    borrowed = np.flatnonzero((scene[TRUTH, WHERE, :count] < IN_HAND - PERSON) & (senses.lying >= 0))
    scene[:, WHERE, borrowed] = senses.lying[borrowed]
    before = scene[TRUTH, :, :count].copy()
    if (end := _at_rest(world, Scene(scene), performer)) is None:
        return None
    places, conditions = end.array[TRUTH, [WHERE, CONDITION], :count]
    gained = conditions & ~before[CONDITION] & (CLEAN | FILLED | ON)
    dirty = world.tables.things[:, CAN_BE] & ~conditions & CLEAN > 0
    known = {*senses.trips, *(trip._replace(dirty=False) for trip in senses.trips)}
    demands = tuple(
        Demand(world.roster.things[thing], world.roster.furniture[places[thing]], int(gained[thing]))
        for thing in np.flatnonzero(((places != before[WHERE]) | (gained > 0)) & (places >= 0)).tolist()
        if proven
        or places[thing] == before[WHERE, thing]
        or (senses.lying[thing], places[thing], dirty[thing]) in known
    )
    for thing in borrowed.tolist():  # A delivery that has begun on the strength of a trip is seen through.
        name, source = world.roster.things[thing], senses.lying[thing]
        trip = max((trip for trip in senses.trips if trip.source == source), default=None)
        if trip is not None and all(demand.thing != name for demand in demands):
            washes = not trip.dirty and world.tables.things[thing, CAN_BE] & ~before[CONDITION, thing] & CLEAN
            demands += (Demand(name, world.roster.furniture[trip.target], int(washes)),)
    lots: dict[str | None, list[str]] = {}
    for demand in demands:
        lots.setdefault(demand.place, []).append(demand.thing)
    name = "; ".join(f"the {', '.join(things)} at the {place}" for place, things in lots.items())
    chore = Chore(f"have {name}", demands)
    return None if world.achieved(start, chore) else chore


def _at_rest(world: "Household", scene: Scene, performer: Performer) -> Scene | None:
    """The scene when the work is over. The one given is used up."""
    if type(performer) is not Performer:
        return left_alone(world, scene, performer, _LULL, 2 * len(world.house.things))
    act, trips = world.solver.repertoire.act(performer), np.zeros(len(world.roster.things), np.int64)
    ended = _work_alone(world.tables, scene.array, act, np.zeros(scene.count, np.int64), trips)
    return scene if ended else None


@kernel
def _work_alone(house: Tables, scene: Array, act: Act, actions: Array, trips: Array) -> bool:
    quiet = 0
    while quiet < _LULL:
        held = scene[TRUTH, AGENTS, at(PERSON, HELD)]
        actions[PERSON] = perform(house, scene[PERSON], act)
        rules.step(house, scene, actions)
        now = scene[TRUTH, AGENTS, at(PERSON, HELD)]
        quiet = quiet + 1 if now == held else 0
        if now != held and now >= 0:
            trips[now] += 1
            if trips[now] > _MOST_TRIPS:
                return False
    return True
