"""The state of Construction, and the array in which kernels hold it.

A board is one int16 vector: a header, then the map row by row inside an extra ring of wall. A
*cell* is an index into that vector, so `board[cell]` is what lies there and no move needs a
bounds check.
"""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np

from otherminds.errors import InputError
from otherminds.sim.jit import Array

MAX_SIDE, MAX_AGENTS = 64, 8
COLOURS = ("green", "blue", "purple", "pink", "cyan", "red", "yellow", "orange")
LETTERS = "gbupcryo"

COUNT, STRIDE, CELLS = 0, 1, 2
LOADS = CELLS + MAX_AGENTS
GRID = LOADS + MAX_AGENTS
WALL, FLOOR = -1, 0
"""A block is its colour's code, from 1 up. An empty hand is 0."""


def code(colour: str) -> int:
    return COLOURS.index(colour) + 1


def cell_at(x: int, y: int, width: int) -> int:
    return GRID + (y + 1) * (width + 2) + x + 1


class MapError(InputError):
    """A fault in a map, with the row that holds it, so that a file reader can give the line."""

    def __init__(self, message: str, row: int = 0) -> None:
        super().__init__(message)
        self.row = row


class Board:
    """Walls, blocks and agents at one tick. x runs right and y down. It never changes."""

    __slots__ = ("array",)

    def __init__(self, array: Array) -> None:
        self.array = array

    @classmethod
    def empty(cls, width: int, height: int) -> Self:
        array = np.zeros(GRID + (width + 2) * (height + 2), np.int16)
        array[STRIDE], array[GRID:] = width + 2, WALL
        board = cls(array)
        board.grid[:] = FLOOR
        return board

    @classmethod
    def parse(cls, rows: Sequence[str]) -> Self:
        """Read a map: `#` wall, `.` floor, digits for agents and letters for blocks."""
        _check_shape(rows)
        board, agents = cls.empty(len(rows[0]), len(rows)), set()
        for y, row in enumerate(rows):
            for x, mark in enumerate(row):
                cell = cell_at(x, y, board.width)
                if mark == "#":
                    board.array[cell] = WALL
                elif mark.lower() in LETTERS:
                    board.array[cell] = LETTERS.index(mark.lower()) + 1
                elif mark in "01234567":
                    if int(mark) in agents:
                        raise MapError(f"Agent {mark} is on the map twice. Use each digit once.", y)
                    agents.add(int(mark))
                    board.array[CELLS + int(mark)] = cell
                elif mark != ".":
                    raise MapError(
                        f"Row {y + 1} of the map has {mark!r}. Use '#' for a wall, '.' for floor, "
                        f"0 to 7 for agents, and one of {LETTERS!r} for a block.",
                        y,
                    )
        if missing := set(range(max(len(agents), 1))) - agents:
            raise MapError(f"The map has no agent {min(missing)}. Number the agents from 0, with no gaps.")
        board.array[COUNT] = len(agents)
        return board

    @property
    def width(self) -> int:
        return int(self.array[STRIDE]) - 2

    @property
    def height(self) -> int:
        return (len(self.array) - GRID) // (self.width + 2) - 2

    @property
    def grid(self) -> Array:
        """Rows × columns of WALL, FLOOR or a block's code. For reading only."""
        return self.array[GRID:].reshape(-1, self.width + 2)[1:-1, 1:-1]

    @property
    def agents(self) -> list[tuple[int, int]]:
        return [self.place(cell) for cell in self.array[CELLS : CELLS + self.array[COUNT]]]

    @property
    def carrying(self) -> list[str | None]:
        return [COLOURS[load - 1] if load else None for load in self.array[LOADS : LOADS + self.array[COUNT]]]

    @property
    def blocks(self) -> list[tuple[int, int, str]]:
        """Those on the floor, sorted."""
        columns = self.grid.T
        return [(x, y, COLOURS[columns[x, y] - 1]) for x, y in np.argwhere(columns > FLOOR).tolist()]

    def place(self, cell: int) -> tuple[int, int]:
        y, x = divmod(int(cell) - GRID, self.width + 2)
        return x - 1, y - 1

    def rows(self) -> list[str]:
        """The map as `parse` reads it. It can't show a load, or a block under an agent."""
        marks = [[f".{LETTERS}#"[thing] for thing in row] for row in self.grid.tolist()]
        for number, (x, y) in enumerate(self.agents):
            marks[y][x] = str(number)
        return ["".join(row) for row in marks]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self.array.tobytes() == other.array.tobytes()

    def __hash__(self) -> int:
        return hash(self.array.tobytes())

    def __repr__(self) -> str:
        return f"Board({self.rows()}, carrying={self.carrying})"

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self


def _check_shape(rows: Sequence[str]) -> None:
    if not rows or not rows[0]:
        raise MapError("The map is empty. Draw it in rows, such as '#0.g#'.")
    widths = [len(row) for row in rows]
    if max(len(rows), *widths) > MAX_SIDE:
        raise MapError(f"The map is {max(widths)}×{len(rows)}. The limit is {MAX_SIDE}×{MAX_SIDE}.")
    usual = max(widths, key=widths.count)
    for y, width in enumerate(widths):
        if width != usual:
            raise MapError(
                f"Row {y + 1} of the map is {width} wide, but others are {usual}. Make them all the same.", y
            )
