"""*Aims*: spots to go to, each with an action to take there and the cost from there on."""

import numpy as np

from otherminds.sim.household.dynamics.menu import OPEN, PICK, PLACE, WAIT
from otherminds.sim.household.dynamics.rules import ways_of
from otherminds.sim.household.dynamics.scene import AGENTS, AJAR, IN_HAND, LOOKED, SPOT, TICK, WHEN, WHERE, at
from otherminds.sim.household.houses.tables import CONTAINER, FAR, ROOM, TICKS, Tables
from otherminds.sim.household.inference.beliefs import chances
from otherminds.sim.jit import Array, boolean, inlined, int64, kernel

GO_TO, THEN, OFFSET = range(3)
"""Columns of the aims."""

WRONG_GUESS = 4.0
"""Roughly the ticks lost by looking in the wrong place. A place of chance p takes (1 − p) / p such looks."""
_WORTH_A_LOOK = 0.3
"""Only places at least this likely, beside the likeliest, are aims."""
_TRUSTS_FOR = 40
"""Ticks after which a thing last seen in someone's hand counts as lost."""


def workspace(house: Tables, demands: int) -> tuple[Array, Array]:
    """Room for the aims of a goal with so many demands, and for one thing's chances."""
    pieces = house.usual.shape[1]
    return np.empty(((demands + 1) * (pieces + 1), OFFSET + 1)), np.empty(pieces)


@kernel
def take(
    house: Tables, memory: Array, agent: int, thing: int, offset: float, aims: Array, found: int, odds: Array
) -> int:
    if memory[WHERE, thing] >= 0:
        return reach(house, memory, aims, found, memory[WHERE, thing], house.firsts[PICK] + thing, offset)
    chances(house, memory, thing, odds, boolean(True))
    return search_for(house, memory, agent, offset, aims, found, odds)


@kernel
def search_for(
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
            found = reach(house, memory, aims, found, piece, int64(WAIT), offset + search)
    return found


@kernel
def put_down(house: Tables, aims: Array) -> int:
    found = 0
    for piece in range(house.usual.shape[1]):
        if house.spots[piece, ROOM] >= 0 and not house.spots[piece, CONTAINER]:
            found = add_aim(aims, found, piece, int64(PLACE), 0.0)
    return found


@kernel
def is_on_its_way(memory: Array, thing: int) -> bool:
    return memory[WHERE, thing] <= IN_HAND and memory[AGENTS, TICK] - memory[WHEN, thing] < _TRUSTS_FOR


@kernel
def reach(
    house: Tables, memory: Array, aims: Array, found: int, piece: int, action: int, offset: float
) -> int:
    """An aim at a piece of furniture, which may have to be opened first."""
    shut = house.spots[piece, CONTAINER] != 0 and memory[AJAR, piece] == 0
    return add_aim(aims, found, piece, OPEN if shut else action, offset + shut)


@inlined
def add_aim(aims: Array, found: int, spot: int, action: int, offset: float) -> int:
    aims[found, GO_TO], aims[found, THEN], aims[found, OFFSET] = spot, action, offset
    return found + 1
