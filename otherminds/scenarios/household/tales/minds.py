"""The mental states of a tale's people, from the simulator's own memories and rules."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from otherminds.scenarios.household.tales.tale import Tale
from otherminds.sim.household.dynamics import rules, speech
from otherminds.sim.household.dynamics.menu import MISLEAD, TELL, WALK
from otherminds.sim.household.dynamics.scene import UNKNOWN, WHEN, WHERE
from otherminds.sim.household.words import place_claimed


class Statement(NamedTuple):
    tick: int
    speaker: int
    listeners: tuple[int, ...]
    thing: int
    place: int
    lie: bool


def statements(tale: Tale) -> Iterator[Statement]:
    world = tale.world
    talk = {action for action in set(chain.from_iterable(tale.actions)) if world.speaks(action)}
    for tick, actions in enumerate(tale.actions):
        for event in () if talk.isdisjoint(actions) else world.events(tale.states[tick], actions):
            if (place := place_claimed(world, event)) >= 0:
                verb, thing = world.tables.actions[actions[event.agent]].tolist()
                listeners = tuple(sorted(event.witnesses - {event.agent}))
                yield Statement(tick, event.agent, listeners, thing, place, verb == MISLEAD)


def last_seen(tale: Tale, agent: int, thing: int, until: int) -> int:
    """Hearsay leaves a memory's time at the speaker's, so only a sight makes it the present."""
    seen = (tick for tick in range(until, -1, -1) if tale.states[tick].array[agent, WHEN, thing] == tick)
    return next((tale.place(thing, tick=tick) for tick in seen), UNKNOWN)


def nested(tale: Tale, group: Sequence[int], until: int) -> list[int]:
    """Where each thing is, in a belief that is nested through all of the group, in any order.

    One person's is their memory. For more, the simulator keeps a further memory, which sees and hears
    by the same rules, but only while all of them are in one room.
    """
    tables, things = tale.world.tables, len(tale.world.roster.things)
    if len(group) == 1:
        return tale.states[until].array[group[0], WHERE, :things].tolist()
    shared = tale.states[0].array[group[0]].copy()  # Nothing is in view at the start.
    for tick, actions in enumerate(tale.actions[:until]):
        actor = actions.index(max(actions))
        verb, thing = tables.actions[actions[actor]].tolist()
        room = tale.room(tale.spot(actor, tick + 1))
        if verb == WALK and room == tale.room(tale.spot(actor, tick)):
            continue  # It shows nothing new.
        if any(tale.room(tale.spot(agent, tick + 1)) != room for agent in group):
            continue
        owner, scene = next(agent for agent in group if agent != actor), tale.states[tick + 1].array.copy()
        if verb in (TELL, MISLEAD):
            before = tale.states[tick].array.copy()
            before[owner] = shared
            speech.state(tables, before, actor, verb, thing)
            shared = before[owner]
        scene[owner] = shared
        rules.look(tables, scene, owner)
        shared = scene[owner]
    return shared[WHERE, :things].tolist()
