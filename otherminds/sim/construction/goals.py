"""What a person can want in Construction, and the rows of integers in which kernels hold a goal.

A goal's row is its kind, then a part for each colour: [colour, how many, number of cells, cells...].
"""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np

from otherminds.sim.construction.board import CELLS, COLOURS, GRID, LETTERS, STRIDE, cell_at, code
from otherminds.sim.jit import Array, inlined, kernel

FILL, PAIR, VISIT = range(3)
KIND, FIRST_PART = 0, 1
COLOUR, NEED, SIZE, SLOTS = range(4)


class Zone(NamedTuple):
    """A named rectangle of the map."""

    name: str
    x: int
    y: int
    width: int
    height: int

    @property
    def places(self) -> list[tuple[int, int]]:
        return [(self.x + dx, self.y + dy) for dy in range(self.height) for dx in range(self.width)]


class Part(NamedTuple):
    """So many blocks of one colour, on any of these places."""

    colour: str
    need: int
    places: list[tuple[int, int]]


@dataclass(frozen=True)
class Pair:
    """A block of one colour lies beside a block of the other."""

    first: str
    second: str

    @property
    def parts(self) -> list[Part]:
        return [Part(self.first, 1, []), Part(self.second, 1, [])]

    def __str__(self) -> str:
        return f"{self.first} beside {self.second}"


@dataclass(frozen=True)
class Gather:
    """All `count` blocks of a colour lie in the zone."""

    colour: str
    count: int
    zone: Zone

    @property
    def parts(self) -> list[Part]:
        return [Part(self.colour, self.count, self.zone.places)]

    def __str__(self) -> str:
        return f"{self.colour} blocks in the {self.zone.name} zone"


@dataclass(frozen=True)
class Build:
    """Blocks lie as in the pattern, from the zone's top left corner. A dot may hold anything."""

    name: str
    pattern: tuple[str, ...]
    zone: Zone

    @property
    def parts(self) -> list[Part]:
        places: dict[str, list[tuple[int, int]]] = {}
        for dy, row in enumerate(self.pattern):
            for dx, letter in enumerate(row):
                if letter != ".":
                    colour = COLOURS[LETTERS.index(letter)]
                    places.setdefault(colour, []).append((self.zone.x + dx, self.zone.y + dy))
        return [Part(colour, len(slots), slots) for colour, slots in places.items()]

    def __str__(self) -> str:
        return f"{' on '.join(part.colour for part in self.parts)} {self.name} in the {self.zone.name} zone"


@dataclass(frozen=True)
class Visit:
    """The person stands in the zone. It explains walks in recordings that come with no goals."""

    zone: Zone

    @property
    def parts(self) -> list[Part]:
        return []

    def __str__(self) -> str:
        return f"be in the {self.zone.name} zone"


BlockGoal: TypeAlias = Pair | Gather | Build | Visit


def goal_row(goal: BlockGoal, width: int) -> Array:
    if isinstance(goal, Visit):
        cells = [cell_at(x, y, width) for x, y in goal.zone.places]
        return np.array([VISIT, 0, 0, len(cells), *cells], np.int32)
    row = [PAIR if isinstance(goal, Pair) else FILL]
    for colour, need, places in goal.parts:
        row += [code(colour), need, len(places), *(cell_at(x, y, width) for x, y in places)]
    return np.array(row, np.int32)


@kernel
def next_part(goal: Array, part: int) -> int:
    return part + SLOTS + goal[part + SIZE]


@inlined
def slots_of(goal: Array, part: int) -> Array:
    return goal[part + SLOTS : next_part(goal, part)]


@kernel
def missing(board: Array, goal: Array, part: int) -> int:
    """How many more blocks the part needs."""
    count = goal[part + NEED]
    for cell in slots_of(goal, part):
        count -= board[cell] == goal[part + COLOUR]
    return count


@kernel
def partner(goal: Array, part: int) -> int:
    """The other colour of a pair."""
    return goal[FIRST_PART + COLOUR] + goal[FIRST_PART + SLOTS + COLOUR] - goal[part + COLOUR]


@kernel
def touches(board: Array, cell: int, thing: int) -> bool:
    stride = board[STRIDE]
    beside = (board[cell - 1] == thing) | (board[cell + 1] == thing)
    return beside | (board[cell - stride] == thing) | (board[cell + stride] == thing)


@kernel
def achieved(board: Array, goal: Array) -> bool:
    part = np.int64(FIRST_PART)
    if goal[KIND] == VISIT:
        return board[CELLS] in slots_of(goal, part)
    if goal[KIND] == PAIR:
        for cell in range(GRID, len(board)):
            if board[cell] == goal[part + COLOUR] and touches(board, cell, partner(goal, part)):
                return True
        return False
    while part < len(goal):
        if missing(board, goal, part) > 0:
            return False
        part = next_part(goal, part)
    return True
