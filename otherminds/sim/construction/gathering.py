"""`routes.plan` for the person, toward many goals at once that each want one colour in one place.

It takes the usual cases, in which nothing has to be cleared away first, and leaves the rest to `plan`.
"""

from typing import NamedTuple

import numpy as np

from otherminds.sim.construction.board import COLOURS, FLOOR, GRID, LOADS, STRIDE, WALL
from otherminds.sim.construction.fields import CELL_BITS, CELL_MASK, CLEARING, can_be_passed, sort
from otherminds.sim.construction.goal_rows import (
    COLOUR,
    FILL,
    FIRST_PART,
    KIND,
    NEED,
    SIZE,
    SLOTS,
    slots_of,
)
from otherminds.sim.construction.routes import IN_A_GAP
from otherminds.sim.construction.sweeps import BEYOND, sweep
from otherminds.sim.jit import Array, inlined, int64, kernel, lanes
from otherminds.sim.jit.lanes import each, read, write
from otherminds.sim.view import ASSISTANT, PERSON


class Goals(NamedTuple):
    """At most one for each lane."""

    rows: Array
    """End to end."""
    bounds: Array
    simple: bool
    """Whether all are of this module's kind."""
    flights: Array
    """The steps from each cell to each goal's nearest slot, if nothing were in the way."""


class Space(NamedTuple):
    hauls: Array
    """A lane for each goal, as the next two have."""
    hauling: Array
    walking: Array
    """The tolls of a haul, and of the person's own walk."""
    parking: Array
    """What it costs to leave the person's load at each cell."""
    blocks: Array
    """For each colour's code, the cells at which it lies."""
    counts: Array
    jobs: Array


def goals_of(rows: Array, bounds: Array, board: Array) -> Goals:
    """The kind has one part, whose slots can be filled in any order."""
    flights = lanes.zeros(len(board))
    places = np.stack(np.divmod(np.arange(len(board)) - GRID, board[STRIDE]), 1)
    for lane, goal in enumerate(np.split(rows, bounds)[1:-1]):
        slots, depths = np.split(goal[FIRST_PART + SLOTS :], [goal[FIRST_PART + SIZE]])
        if goal[KIND] != FILL or depths.tolist() != [1] * len(slots):
            return Goals(rows, bounds, False, flights)
        flights[:, lane] = np.abs(places[:, None] - places[slots]).sum(2).min(1, initial=BEYOND)
    return Goals(rows, bounds, True, flights)


def new_space(cells: int) -> Space:
    (hauls, hauling, walking), codes = lanes.zeros(3, cells), len(COLOURS) + 1
    blocks, counts = np.empty((codes, cells), np.int64), np.empty(codes, np.int64)
    return Space(
        hauls, hauling, walking, np.empty(cells, np.uint8), blocks, counts, np.empty(cells, np.int64)
    )


@inlined
def row_of(goals: Goals, lane: int) -> Array:
    return goals.rows[goals.bounds[lane] : goals.bounds[lane + 1]]


@kernel
def plan_all(board: Array, goals: Goals, space: Space, ends: Array, fields: Array, planned: Array) -> None:
    """For each goal that is `planned`, fill in its field, and its `ends` with the distances they start at."""
    stride, (low, high) = int64(board[STRIDE]), _span(board)
    _survey(board, low, high, space, ends)
    for lane in range(len(planned)):
        planned[lane] = _open(board, row_of(goals, lane), space.hauls[:, lane], space.hauling[:, lane])
    sweep(space.hauls[low:high], space.hauling[low:high], stride)
    for lane in range(len(planned)):
        goal, own = row_of(goals, lane), ends[:, lane]
        colour = goal[FIRST_PART + COLOUR]
        if planned[lane] and board[LOADS + PERSON] == colour:
            own[low + stride : high - stride] = BEYOND
            for cell in slots_of(goal, int64(FIRST_PART)):
                own[cell] = 0 if board[cell] == FLOOR else BEYOND
        elif planned[lane]:
            haul, flights = space.hauls[:, lane], goals.flights[:, lane]
            blocks = space.blocks[colour, : space.counts[colour]]
            planned[lane] = _aim(board, goal, blocks, haul, flights, space.jobs, own)
    for cell in range(low, high):
        write(fields, cell, read(ends, cell))
    sweep(fields[low:high], space.walking[low:high], stride)


@kernel
def _span(board: Array) -> tuple[int, int]:
    """The cells from the first free one to the last, with a row of wall at each end. No others are read."""
    first, last = GRID, len(board) - 1
    while board[first] == WALL:
        first += 1
    while board[last] == WALL:
        last -= 1
    return first - board[STRIDE], last + 1 + board[STRIDE]


@kernel
def _survey(board: Array, low: int, high: int, space: Space, ends: Array) -> None:
    """Lay out the tolls and blank hauls, list the blocks, and make the places to park a load the ends."""
    laden = board[LOADS + PERSON] > 0
    space.counts[:], space.parking[low:high] = 0, BEYOND
    if laden:
        for cell in range(low + board[STRIDE], high - board[STRIDE]):
            price = IN_A_GAP * (not can_be_passed(board, cell))
            space.parking[np.uint64(cell)] = price if board[np.uint64(cell)] == FLOOR else BEYOND
    for cell in range(low, high):
        thing = board[np.uint64(cell)]
        wall, block = thing == WALL, thing > FLOOR
        write(space.hauls, cell, each(BEYOND))
        write(space.hauling, cell, each(1 + (BEYOND - 1) * wall + CLEARING * block))
        write(space.walking, cell, each(1 + (BEYOND - 1) * (wall | (laden & block))))
        write(ends, cell, each(space.parking[np.uint64(cell)]))
        if block:
            space.blocks[thing, space.counts[thing]] = cell
            space.counts[thing] += 1


@kernel
def _open(board: Array, goal: Array, haul: Array, tolls: Array) -> bool:
    """Make the open slots a haul's sources. Returns whether some are still to be filled, and can be.

    Unlike in `jobs`, a block's own cell includes its toll.
    """
    todo, room = goal[FIRST_PART + NEED], 0
    for cell in slots_of(goal, int64(FIRST_PART)):
        if board[cell] == goal[FIRST_PART + COLOUR]:
            tolls[cell], todo = BEYOND, todo - 1
        elif board[cell] != WALL:
            haul[cell], room = CLEARING * (board[cell] > FLOOR), room + 1
    return bool(0 < todo <= room)


@kernel
def _aim(
    board: Array, goal: Array, blocks: Array, haul: Array, flights: Array, jobs: Array, ends: Array
) -> bool:
    """Turn the ends from the places to park into those of a fetch. Returns whether the case is usual."""
    colour, load, count = goal[FIRST_PART + COLOUR], board[LOADS + PERSON], len(blocks)
    for i, cell in enumerate(blocks):
        jobs[i] = int64(haul[cell]) - CLEARING << CELL_BITS | cell
    todo = goal[FIRST_PART + NEED]
    for cell in slots_of(goal, int64(FIRST_PART)):
        ends[cell] = BEYOND
        todo -= board[cell] == colour
    sort(jobs[:count])
    count -= goal[FIRST_PART + NEED] - todo  # Those in place are out of the haul's reach, and so came last.
    if count == 0 or jobs[count - 1] >> CELL_BITS >= BEYOND - CLEARING:
        return False
    if load:
        return _is_clear(board, haul, jobs[0] & CELL_MASK, ends, load > 0)
    todo = max(todo - (board[LOADS + ASSISTANT] == colour), 1)
    farthest, least, kept = jobs[min(todo, count) - 1] >> CELL_BITS, BEYOND, 0
    for job in jobs[:count]:
        steps, cell = job >> CELL_BITS, job & CELL_MASK
        direct = steps < flights[cell] + CLEARING  # Too short to have crossed a block.
        if direct or _is_clear(board, haul, cell, ends, load > 0):
            price = steps - 2 * min(steps, farthest)
            jobs[kept], least, kept = price << CELL_BITS | cell, min(least, price), kept + 1
        elif kept == 0:
            return False
    for job in jobs[:kept]:
        ends[job & CELL_MASK] = min((job >> CELL_BITS) - least, BEYOND)
    return True


@kernel
def _is_clear(board: Array, haul: Array, cell: int, ends: Array, reserve: bool) -> bool:
    """Whether no block lies on the cheapest route from this one. To `reserve` it is to park elsewhere."""
    stride = int64(board[STRIDE])
    while haul[cell] > 0:
        best = 4 * BEYOND << CELL_BITS + 2
        for turn, step in enumerate((-1, 1, -stride, stride)):  # Ties go as in `downhill`.
            near = np.uint32(cell + step)
            price = 2 * int64(haul[near]) + (board[near] > FLOOR)
            best = min(best, (price << 2 | turn) << CELL_BITS | int64(near))
        cell = best & CELL_MASK
        if board[cell] > FLOOR:
            return False
        if reserve:
            ends[cell] = BEYOND
    return True
