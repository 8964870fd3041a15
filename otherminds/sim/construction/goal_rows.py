"""Goals as kernels hold them.

A goal's row is its kind, then a part for each colour: the colour, how many blocks it needs, how many
slots it has, the slots' cells, and their depths.
"""

import numpy as np
from scipy import ndimage

from otherminds.sim.construction.board import CELLS, GRID, STRIDE, WALL, Board, cell_at, code
from otherminds.sim.construction.goals import BlockGoal, Pair, Visit
from otherminds.sim.jit import Array, inlined, int64, kernel

FILL, PAIR, VISIT = range(3)
KIND, FIRST_PART = 0, 1
COLOUR, NEED, SIZE, SLOTS = range(4)


def goal_row(goal: BlockGoal, layout: Board) -> Array:
    """`layout` has the walls that touch the slots, and the blocks too where they are always the same."""
    if isinstance(goal, Visit):
        cells = [cell_at(x, y, layout.width) for x, y in goal.zone.places]
        return np.array([VISIT, 0, 0, len(cells), *cells, *[1] * len(cells)], np.int32)
    wanted = {cell_at(x, y, layout.width): code(part.colour) for part in goal.parts for x, y in part.places}
    row, depths = [PAIR if isinstance(goal, Pair) else FILL], _depths(layout, wanted)
    for colour, need, places in goal.parts:
        cells = [cell_at(x, y, layout.width) for x, y in places]
        row += [code(colour), need, len(cells), *cells, *(depths.get(cell, 1) for cell in cells)]
    return np.array(row, np.int32)


def _depths(layout: Board, wanted: dict[int, int]) -> dict[int, int]:
    """How many slots must be entered to reach each one, from the side where most of the blocks lie.

    Deeper slots are filled first, since a block in a shallow one may wall them off.
    """
    floor = np.zeros((layout.height + 2, layout.width + 2), bool)
    floor[1:-1, 1:-1] = layout.grid != WALL
    slots = np.zeros_like(floor)
    slots.flat[[cell - GRID for cell in wanted]] = True
    sides, count = ndimage.label(floor & ~slots)
    useful = np.isin(layout.array[GRID:], list(wanted.values()))
    worth = np.bincount(sides.ravel(), 1 + floor.size * useful, count + 1)
    reached, depths = sides == (1 + worth[1:].argmax() if count else -1), dict[int, int]()
    for depth in range(1, len(wanted) + 1):
        entered = ndimage.binary_dilation(reached) & slots & floor & ~reached
        depths |= dict.fromkeys((np.flatnonzero(entered) + GRID).tolist(), depth)
        if not entered.any() or len(depths) == len(wanted):
            break
        beyond = sides[ndimage.binary_dilation(entered)]
        reached |= entered | np.isin(sides, beyond[beyond > 0])
    return depths


@kernel
def next_part(goal: Array, part: int) -> int:
    return part + SLOTS + 2 * goal[part + SIZE]


@inlined
def slots_of(goal: Array, part: int) -> Array:
    return goal[part + SLOTS : part + SLOTS + goal[part + SIZE]]


@inlined
def depths_of(goal: Array, part: int) -> Array:
    return goal[part + SLOTS + goal[part + SIZE] : next_part(goal, part)]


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
    part = int64(FIRST_PART)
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
