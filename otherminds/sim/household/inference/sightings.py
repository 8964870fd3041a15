"""A view as sightings by name: what lies where, and who else can see it or has heard it said."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from otherminds.sim.household.dynamics.menu import OBJECT
from otherminds.sim.household.dynamics.scene import (
    AGENTS,
    EARLIER,
    IN_HAND,
    LOOKED,
    MET,
    SPOT,
    TICK,
    WHEN,
    WHERE,
    Memory,
    Scene,
    at,
)
from otherminds.sim.household.embodied import sight
from otherminds.sim.household.words import place_claimed, place_name
from otherminds.sim.view import Event, Sighting, View

if TYPE_CHECKING:
    from otherminds.sim.household.world import Household


def sightings(world: "Household", view: View) -> Iterator[Sighting]:
    seen = view.percept
    for memory in map(seen.memory, range(seen.count)) if isinstance(seen, Scene) else [seen]:
        if memory.array[AGENTS, at(memory.agent, SPOT)] < 0:
            continue
        yield from _heard(world, view, memory)
        if not memory.figures:
            yield from _seen(world, memory, memory.array[AGENTS, TICK])
            continue
        if memory.array[AGENTS, TICK] == 0:  # Those who start in one room have looked round it together.
            yield from _seen(world, memory, EARLIER)
        yield from _framed(world, memory)


def co_witnesses(memory: Memory, event: Event) -> Event:
    known = (agent for agent in event.witnesses if agent == event.agent or memory.figures[agent])
    return event._replace(witnesses=frozenset(known))


def _heard(world: "Household", view: View, memory: Memory) -> Iterator[Sighting]:
    for event in view.events:
        if (place := place_claimed(world, event)) >= 0 and memory.agent in event.witnesses:
            thing = world.tables.actions[event.action, OBJECT]
            doubters = set() if memory.array[WHERE, thing] == place else {memory.agent}
            believers = event.witnesses - doubters
            yield Sighting(place_name(world, place), (world.roster.things[thing],), believers, complete=False)


def _seen(world: "Household", memory: Memory, since: int) -> Iterator[Sighting]:
    """Everyone in the room has seen all that the owner has seen of it."""
    sheet = memory.array
    room = world.tables.sight[sheet[AGENTS, at(memory.agent, SPOT)]]
    met = (agent for agent in range(memory.count) if sheet[AGENTS, at(agent, MET)] >= since)
    present = [agent for agent in met if room[sheet[AGENTS, at(agent, SPOT)]]]
    pieces = [piece for piece in np.flatnonzero(sheet[LOOKED] >= since).tolist() if room[piece]]
    places = [*pieces, *(IN_HAND - agent for agent in present)]
    contents: dict[int, list[str]] = {place: [] for place in places}
    for name, place in zip(world.roster.things, sheet[WHERE].tolist(), strict=False):
        if place in contents:
            contents[place].append(name)
    for place, things in contents.items():
        yield Sighting(place_name(world, place), tuple(things), frozenset(present))


def _framed(world: "Household", memory: Memory) -> Iterator[Sighting]:
    """Each place in the owner's frame, with those in that frame who are seen to be facing it."""
    sheet, tick, me = memory.array, memory.array[AGENTS, TICK], memory.agent
    poses = {agent: figure.pose for agent, figure in enumerate(memory.figures) if figure}
    searched = np.flatnonzero(sheet[LOOKED] == tick).tolist()
    contents: dict[int, tuple[str, ...]] = dict.fromkeys(
        [*searched, *(IN_HAND - agent for agent in poses)], ()
    )
    for thing in np.flatnonzero(sheet[WHEN] == tick).tolist():
        place = int(sheet[WHERE, thing])
        contents[place] = (*contents.get(place, ()), world.roster.things[thing])
    for place, things in contents.items():
        name = place_name(world, place)
        if place <= IN_HAND:
            holder = IN_HAND - place
            facing = (agent for agent in poses if sight.faces_agent(world, memory, agent, holder))
            yield Sighting(name, things, frozenset({me, holder, *facing}))
            continue
        looking = {agent for agent in poses if sight.faces_piece(world, memory, agent, place)}
        watching = {agent for agent in poses if sight.watches(world, memory, agent, place)}
        yield Sighting(name, things, frozenset({me, *looking, *watching}), complete=False)
        if place in searched:
            at_it = {agent for agent in looking if sheet[AGENTS, at(agent, SPOT)] == place}
            sure = {agent for agent in looking if sight.takes_in(poses[agent], world.pieces[place])}
            yield Sighting(name, things, frozenset({me, *at_it, *sure}))
