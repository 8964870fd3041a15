"""Distance fields over a board, and the scratch space in which kernels build them.

A *source* packs a cell with the distance that it starts from, so that sorting orders by distance.
"""

import numpy as np

from otherminds.sim.construction.board import FLOOR, GRID, STRIDE, WALL
from otherminds.sim.jit import Array, inlined, int64, kernel

FAR, SOLID = 1 << 16, -1
CELL_BITS = 13
CELL_MASK = (1 << CELL_BITS) - 1
CLEARING = 8
"""Steps that it takes to get a block out of the way: put down, step, lift, step, put down, and return."""

HAUL, QUEUE, LATER, JOBS, WANTED, DEPTH, KEEP_CLEAR, LEARNT = range(8)
"""Rows of the scratch space."""


def scratch(board: Array) -> Array:
    """Rows are twice the board's length, since `spread` may queue a cell as a source and again as a block."""
    return np.empty((LEARNT + 1, 2 * len(board)), np.int32)


@kernel
def blank(board: Array, field: Array, blocks_are_solid: bool) -> None:
    highest = FLOOR if blocks_are_solid else FAR
    for cell in range(len(board)):
        field[cell] = FAR if (board[cell] >= FLOOR) & (board[cell] <= highest) else SOLID


@kernel
def spread(board: Array, field: Array, sources: int, toll: int, work: Array) -> None:
    """Fill a blank field with distances from the sorted sources at the start of `work[LATER]`.

    Crossing a block costs `toll` more. With only two edge lengths, Dijkstra's heap becomes two
    queues. A toll needs sources that start from 0, since the two share the second queue.
    """
    queue, later, stride = work[QUEUE], work[LATER], board[STRIDE]
    head = tail = turn = 0
    waiting = sources
    while head < tail or turn < waiting:
        if turn < waiting and (head == tail or later[turn] >> CELL_BITS <= field[queue[head]]):
            cell, distance = later[turn] & CELL_MASK, later[turn] >> CELL_BITS
            turn += 1
            paid = turn > sources
            if not paid:
                if field[cell] <= distance:
                    continue
                field[cell] = distance
        else:
            cell, distance, paid = queue[head], field[queue[head]], False
            head += 1
        if toll > 0 and board[cell] > FLOOR and not paid:
            later[waiting] = (distance + toll) << CELL_BITS | cell
            waiting += 1
            continue
        for step in (-1, 1, -int64(stride), int64(stride)):
            near = np.uint32(cell + step)  # Unsigned indices and no branch: this loop is most of our time.
            known = field[near]
            queue[np.uint32(tail)] = near
            tail += known > distance + 1
            field[near] = min(known, distance + 1)


@kernel
def downhill(board: Array, field: Array, cell: int, toll: int) -> int:
    """The next cell on a cheapest route to a source. A free cell wins a tie with a block."""
    best, least, stride = cell, 4 * FAR, int64(board[STRIDE])
    for near in (cell - 1, cell + 1, cell - stride, cell + stride):
        price = 2 * field[near] + (2 * toll + 1) * (board[near] > FLOOR)
        if field[near] >= 0 and price < least:
            best, least = near, price
    return best


@kernel
def sort(values: Array) -> None:
    """Insertion sort, for the handful of sources that a plan has."""
    for i in range(1, len(values)):
        value, j = values[i], i
        while j > 0 and values[j - 1] > value:
            values[j] = values[j - 1]
            j -= 1
        values[j] = value


@kernel
def can_be_passed(board: Array, cell: int) -> bool:
    """Whether a carrier could get round something that stood on this free cell, by its eight neighbours."""
    return _ways_in(board, cell, FLOOR) <= 1


@kernel
def can_be_walked_round(board: Array, cell: int) -> bool:
    """The same for empty hands. They may need the cell where a carrier wouldn't, to get at a block."""
    return _ways_in(board, cell, FAR) <= 1


@inlined
def _ways_in(board: Array, cell: int, highest: int) -> int:
    """How many separate arcs of open ground touch the cell. Ground is open if it holds at most `highest`."""
    stride = int64(board[STRIDE])
    ring = (-stride, 1 - stride, 1, 1 + stride, stride, stride - 1, -1, -1 - stride, -stride)
    arcs = 0
    for i in range(0, 8, 2):
        side, corner = board[np.uint64(cell + ring[i])], board[np.uint64(cell + ring[i + 1])]
        onward = board[np.uint64(cell + ring[i + 2])]
        joined = (corner >= FLOOR) & (corner <= highest) & (onward >= FLOOR) & (onward <= highest)
        arcs += (side >= FLOOR) & (side <= highest) & ~joined
    return arcs


@kernel
def is_a_trap(board: Array, cell: int) -> bool:
    """Whether the cell is the far end of a passage, where one would be shut in. An alcove is no trap."""
    stride, ways_out, beyond = int64(board[STRIDE]), 0, 0
    for near in (cell - 1, cell + 1, cell - stride, cell + stride):
        if board[near] != WALL:
            ways_out += 1
            for far in (near - 1, near + 1, near - stride, near + stride):
                beyond += board[far] != WALL
            if beyond > 2:
                return False
    return ways_out == 1


@kernel
def crow_flies(board: Array, field: Array, sources: Array) -> None:
    """Replace a field by the distance to the nearest source as if there were no walls, nor any job after."""
    stride = board[STRIDE]
    for cell in range(GRID, len(board)):
        field[cell] = SOLID if board[cell] == WALL else FAR
    for i in range(len(sources)):
        sources[i] &= CELL_MASK
        y, x = divmod(sources[i] - GRID, stride)
        for row in range((len(board) - GRID) // stride):
            for column in range(stride):
                cell = GRID + row * stride + column
                field[cell] = min(field[cell], abs(row - y) + abs(column - x))
