"""A body's answers, and how the rules take them in. Live episodes and replays both go this way."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from otherminds.sim.household.dynamics import rules
from otherminds.sim.household.dynamics.menu import OBJECT, VERB, WAIT, WALK
from otherminds.sim.household.dynamics.scene import (
    AGENTS,
    AJAR,
    CONDITION,
    DOING,
    EARLIER,
    HELD,
    LOOKED,
    LOST,
    MET,
    NEVER,
    NOTHING,
    PROGRESS,
    SPOT,
    TICK,
    TRUTH,
    VISITED,
    WHEN,
    WHERE,
    Figure,
    Scene,
    at,
)
from otherminds.sim.household.habitat.poses import Pose
from otherminds.sim.household.houses.tables import NEXT, ROOM, TICKS, Tables
from otherminds.sim.jit import Array, kernel
from otherminds.sim.view import ASSISTANT

_AGENTS, _FURNITURE, _SEARCHED, _THINGS = range(4)


class Answer(NamedTuple):
    """What a body says of one agent on one tick."""

    pose: Pose
    spot: int
    agents: tuple[int, ...] = ()
    furniture: tuple[int, ...] = ()
    searched: tuple[int, ...] = ()
    """The furniture of which they have so full a view that what they don't see there isn't there."""
    things: tuple[int, ...] = ()
    surveyed: bool = False
    """Whether they have just had a look over their room, for anyone who is in it."""
    detour: int = 0
    """The ticks from where they stood to where their action took them, unless the rules had it right."""


Answers = tuple[Answer | None, ...]
"""By agent, with None for one who is out of the house."""


def awaken(start: Scene) -> Array:
    """What a staged start has in view becomes what was seen just before it, with a look round the room."""
    array = start.array.copy()
    for memory in array[:TRUTH]:
        met = memory[AGENTS, at(0, MET) : at(start.count, MET) : MET]
        memory[WHEN, memory[WHERE] == LOST] = NEVER
        for times in (memory[WHEN], memory[LOOKED], memory[VISITED], met):
            times[times == 0] = EARLIER
    return array


def leg_of(house: Tables, sheet: Array, agent: int, walk: int) -> tuple[int, int]:
    """The spot at which a walk's next leg ends, and the ticks that the rules give that leg."""
    ways, here = house.ways[int(agent == ASSISTANT)], sheet[AGENTS, at(agent, SPOT)]
    end = int(ways[NEXT, here, house.actions[walk, OBJECT]])
    return end, int(ways[TICKS, here, end])


def act(house: Tables, state: Scene, actions: Sequence[int], detours: Sequence[int]) -> Array:
    """The rules' tick, without the looking. A detour sets a walk's length, and holds anything else up."""
    array, joint = state.array.copy(), np.array(actions)
    for agent, (action, detour) in enumerate(zip(actions, detours, strict=True)):
        if detour and house.actions[action, VERB] == WALK:
            _, ticks = leg_of(house, array[TRUTH], agent, action)
            array[TRUTH, AGENTS, [at(agent, DOING), at(agent, PROGRESS)]] = action, ticks - detour
        elif detour:
            joint[agent] = WAIT
    rules.act(house, array, joint)
    return array


def perceive(house: Tables, array: Array, answers: Answers) -> Scene:
    """Put everyone where the body has them, and bring their memories up to date with what it shows them."""
    agents = array[TRUTH, AGENTS]
    shown = np.zeros((len(answers), _THINGS + 1, array.shape[2]), bool)
    for agent, answer in enumerate(answers):
        if answer and answer.spot != agents[at(agent, SPOT)]:
            agents[[at(agent, SPOT), at(agent, DOING), at(agent, PROGRESS)]] = answer.spot, WAIT, 0
    for agent, answer in enumerate(answers):
        array[agent, AGENTS, TICK] = agents[TICK]
        if answer:
            for row, numbers in enumerate((answer.agents, answer.furniture, answer.searched, answer.things)):
                for number in numbers:
                    shown[agent, row, number] = True
            _see(house, array, agent, shown[agent], answer.surveyed)
    return Scene(array, tuple(answer and Figure(answer.pose, answer.furniture) for answer in answers))


@kernel
def _see(house: Tables, scene: Array, agent: int, shown: Array, surveyed: bool) -> None:
    """To see someone is to see what they do, so also what they hold, and where they have just put it."""
    truth, memory, (things, pieces) = scene[TRUTH], scene[agent], house.usual.shape
    tick = truth[AGENTS, TICK]
    if surveyed:
        memory[VISITED, house.spots[truth[AGENTS, at(agent, SPOT)], ROOM]] = tick
    for other in range(len(scene) - 1):
        if other == agent or shown[_AGENTS, other]:
            held = memory[AGENTS, at(other, HELD)]
            if held != NOTHING and memory[AGENTS, at(other, MET)] == tick - 1:
                shown[_THINGS, held] = True
            rules.meet(house, truth, memory, agent, other)
    for piece in range(pieces):
        if shown[_FURNITURE, piece]:
            memory[AJAR, piece] = truth[AJAR, piece]
        if shown[_SEARCHED, piece]:
            memory[LOOKED, piece] = tick
    for thing in range(things):
        if shown[_THINGS, thing] or rules.in_view(memory, truth[WHERE, thing]):
            memory[WHERE, thing], memory[CONDITION, thing] = truth[WHERE, thing], truth[CONDITION, thing]
            memory[WHEN, thing] = tick
        elif rules.in_view(memory, memory[WHERE, thing]):
            memory[WHERE, thing], memory[WHEN, thing] = LOST, tick - 1
