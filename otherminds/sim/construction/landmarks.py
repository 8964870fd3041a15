"""The places that a program can make for, and the *trail* in which it remembers some of them."""

import numpy as np

from otherminds.sim.construction.board import CELLS, FLOOR, GRID, LOADS, STRIDE, WALL
from otherminds.sim.construction.goal_rows import touches
from otherminds.sim.jit import Array, inlined, int64, kernel

NOTES, VISITED, PLACED, ZONED = range(4)
"""A trail's rows. By cell: when it was last trodden, whether the agent left a block there, 1 + its zone."""
HOME, HERE, LOAD, HEADING, LIFTED, CLOCK, TOUR, WEST, NORTH, EAST, SOUTH, STORES = range(12)
"""Its notes: cells, the last load and move, when the tour of the blocks began, the floor's bounds, and
from STORES on, by colour, 1 + the zone in which the agent last left that colour."""

CORNER, SIDE, WALLSIDE, ZONE, START, CENTRE, ANY_CORNER, ANY_WALL, LAST_LIFT, FRESH, BESIDE = range(11)
NEAREST, FIRST, LAST, NUMBERED, UNSEEN, STRAY, FIRST_STRAY, OTHER = range(11, 19)
"""Kinds of place. From NEAREST on they are blocks, and `which` is a colour's code or 0 for any."""
NOWHERE = -1


def new_trail(board: Array, zoned: Array) -> Array:
    trail = np.zeros((ZONED + 1, len(board)), np.int32)
    rows, columns = np.divmod(np.flatnonzero(board[GRID:] != WALL), board[STRIDE])
    trail[ZONED], trail[NOTES, WEST : SOUTH + 1] = (
        zoned,
        (columns.min(), rows.min(), columns.max(), rows.max()),
    )
    return trail


@inlined
def offset(board: Array, direction: int) -> int:
    """Directions run clockwise from the right."""
    return (int64(board[STRIDE]) if direction & 1 else 1) * (1 - (direction & 2))


@kernel
def follow(board: Array, agent: int, trail: Array) -> None:
    notes, here, load = trail[NOTES], board[CELLS + agent], board[LOADS + agent]
    if notes[CLOCK] == 0:
        notes[HOME], notes[HERE], notes[LOAD], notes[TOUR] = here, here, load, 1
    elif here == notes[HERE] and load == notes[LOAD]:
        return
    for direction in range(4):
        if here - notes[HERE] == offset(board, direction):
            notes[HEADING] = direction
    if load != notes[LOAD]:
        trail[PLACED, here] = load == 0
        if load == 0 and trail[ZONED, here]:
            notes[STORES + notes[LOAD]] = trail[ZONED, here]
        notes[LIFTED] = here if load else notes[LIFTED]
    notes[HERE], notes[LOAD], notes[CLOCK] = here, load, notes[CLOCK] + 1
    trail[VISITED, here] = notes[CLOCK]
    if board[here] > FLOOR:
        for cell in range(GRID, len(board)):
            if board[cell] > FLOOR and trail[VISITED, cell] < notes[TOUR]:
                return
        notes[TOUR] = notes[CLOCK]


@kernel
def locate(board: Array, trail: Array, kind: int, which: int, bare: bool, out: Array) -> int:
    """List the cells that fit best, in reading order, and return how many. If `bare`, they hold no block."""
    count, best, passed = 0, 1 << 30, 0
    least, most = (FLOOR + 1, 99) if kind >= NEAREST else (FLOOR, FLOOR if bare else 99)
    for cell in range(GRID, len(board)):
        if least <= board[cell] <= most:
            passed += 1
            if kind == NUMBERED:
                misfit = 0 if passed == which else NOWHERE
            elif kind >= NEAREST:
                misfit = _block_misfit(board, trail, kind, which, cell)
            else:
                misfit = _floor_misfit(board, trail, kind, which, cell)
            if 0 <= misfit <= best:
                count = count if misfit == best else 0
                out[count], count, best = cell, count + 1, misfit
    return count


@inlined
def _block_misfit(board: Array, trail: Array, kind: int, colour: int, cell: int) -> int:
    if colour and board[cell] != colour:
        return NOWHERE
    if kind == UNSEEN and trail[VISITED, cell] >= trail[NOTES, TOUR]:
        return NOWHERE
    stored = 0 < trail[ZONED, cell] == trail[NOTES, STORES + board[cell]]
    if kind in (STRAY, FIRST_STRAY) and (stored or trail[PLACED, cell]):
        return NOWHERE
    if kind == OTHER:
        return trail[PLACED, cell] * trail[VISITED, cell]
    return cell if kind in (FIRST, FIRST_STRAY) else len(board) - cell if kind == LAST else 0


@inlined
def _floor_misfit(board: Array, trail: Array, kind: int, which: int, cell: int) -> int:
    """How far the cell is from being that place. Corners and sides run clockwise from the top left."""
    notes = trail[NOTES]
    if kind == ZONE:
        return 0 if trail[ZONED, cell] == which + 1 else NOWHERE
    if kind == BESIDE:
        return 0 if touches(board, cell, which) else NOWHERE
    if kind == FRESH:
        return trail[VISITED, cell] if apart(board, cell, notes[HERE]) == 1 else NOWHERE
    if kind in (START, LAST_LIFT):
        spot = notes[HOME if kind == START else LIFTED]
        return apart(board, cell, spot) if spot else NOWHERE
    y, x = divmod(cell - GRID, board[STRIDE])
    west, north, east, south = x - notes[WEST], y - notes[NORTH], notes[EAST] - x, notes[SOUTH] - y
    if kind == CORNER:
        return (east if which in (1, 2) else west) + (south if which >= 2 else north)
    if kind in (SIDE, WALLSIDE):
        off_centre = abs(north - south) if which & 1 else abs(west - east)
        return (north, east, south, west)[which] * 256 + off_centre * (kind == SIDE)
    if kind == CENTRE:
        return abs(west - east) + abs(north - south)
    across, down = min(west, east), min(north, south)
    return across + down if kind == ANY_CORNER else min(across, down)


@kernel
def apart(board: Array, one: int, other: int) -> int:
    """By rows and columns, whatever is in the way."""
    (y, x), (row, column) = divmod(one - GRID, board[STRIDE]), divmod(other - GRID, board[STRIDE])
    return abs(y - row) + abs(x - column)
