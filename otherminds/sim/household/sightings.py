"""A view as sightings by name: what lies where, and who else can see it or has heard it said."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from otherminds.sim.household.menu import OBJECT
from otherminds.sim.household.scene import AGENTS, IN_HAND, LOOKED, MET, TICK, WHERE, Memory, Scene, field
from otherminds.sim.household.words import place_claimed, place_name
from otherminds.sim.view import Sighting, View

if TYPE_CHECKING:
    from otherminds.sim.household.world import Household


def sightings(world: "Household", view: View) -> Iterator[Sighting]:
    seen = view.percept
    for memory in map(seen.memory, range(seen.count)) if isinstance(seen, Scene) else [seen]:
        yield from _heard(world, view, memory)
        yield from _seen(world, memory)


def _heard(world: "Household", view: View, memory: Memory) -> Iterator[Sighting]:
    for event in view.events:
        if (place := place_claimed(world, event)) >= 0 and memory.agent in event.witnesses:
            thing = world.tables.actions[event.action, OBJECT]
            doubters = set() if memory.array[WHERE, thing] == place else {memory.agent}
            believers = event.witnesses - doubters
            yield Sighting(place_name(world, place), (world.roster.things[thing],), believers, complete=False)


def _seen(world: "Household", memory: Memory) -> Iterator[Sighting]:
    sheet, tick = memory.array, memory.array[AGENTS, TICK]
    present = [agent for agent in range(memory.count) if sheet[AGENTS, field(agent, MET)] == tick]
    places = [*np.flatnonzero(sheet[LOOKED] == tick).tolist(), *(IN_HAND - agent for agent in present)]
    contents: dict[int, list[str]] = {place: [] for place in places}
    for name, place in zip(world.roster.things, sheet[WHERE].tolist(), strict=False):
        if place in contents:
            contents[place].append(name)
    for place, things in contents.items():
        yield Sighting(place_name(world, place), tuple(things), frozenset(present))
