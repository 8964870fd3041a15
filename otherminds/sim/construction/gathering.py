"""`routes.plan` for the person, toward many goals at once that each want one colour in one place.

It takes the usual cases, in which nothing has to be cleared away first, and leaves the rest to `plan`.
"""

from typing import NamedTuple

import numpy as np

from otherminds.sim.construction.board import FLOOR, GRID, LOADS, STRIDE, WALL
from otherminds.sim.construction.fields import CELL_BITS, CELL_MASK, CLEARING, can_be_passed, sort
from otherminds.sim.construction.goal_rows import (
    COLOUR,
    FILL,
    FIRST_PART,
    KIND,
    NEED,
    SIZE,
    SLOTS,
    missing,
    slots_of,
)
from otherminds.sim.construction.routes import IN_A_GAP
from otherminds.sim.construction.sweeps import BEYOND, sweep
from otherminds.sim.jit import Array, copy_into, inlined, int64, kernel
from otherminds.sim.view import ASSISTANT, PERSON

_HAULING, _WALKING, _PARKING = range(3)
"""Rows of `Space.ground`: the tolls of a haul and of the person's own walk, and the places to park a load."""
_EACH_BYTE = np.uint64(0x0101010101010101)


class Goals(NamedTuple):
    rows: Array
    """End to end."""
    bounds: Array
    places: Array
    """For each, the first goal that has the same slots. It is empty unless all are of this module's kind."""


class Space(NamedTuple):
    hauls: Array
    """It has room for a field for each goal, as have the next two."""
    tolls: Array
    spare: Array
    ground: Array
    blocks: Array
    jobs: Array
    own: Array
    """Where each goal's haul begins."""
    shared: Array
    """Where each place's begins, for the colours that don't lie there yet, or -1."""


def goals_of(rows: Array, bounds: Array) -> Goals:
    """The kind has one part, whose slots can be filled in any order."""
    firsts, places = dict[bytes, int](), list[int]()
    for number, goal in enumerate(np.split(rows, bounds[1:-1])):
        slots, depths = np.split(goal[FIRST_PART + SLOTS :], [goal[FIRST_PART + SIZE]])
        if goal[KIND] != FILL or depths.tolist() != [1] * len(slots):
            return Goals(rows, bounds, np.empty(0, np.int64))
        places.append(firsts.setdefault(slots.tobytes(), number))
    return Goals(rows, bounds, np.array(places, np.int64))


def new_space(goals: int, cells: int) -> Space:
    hauls, tolls, spare = np.empty((3, goals * cells), np.uint8)
    (blocks, jobs), (own, shared) = np.empty((2, cells), np.int64), np.empty((2, goals), np.int64)
    return Space(hauls, tolls, spare, np.empty((3, cells), np.uint8), blocks, jobs, own, shared)


@inlined
def row_of(goals: Goals, number: int) -> Array:
    return goals.rows[goals.bounds[number] : goals.bounds[number + 1]]


@kernel
def plan_all(board: Array, goals: Goals, space: Space, ends: Array, fields: Array, planned: Array) -> None:
    """For each goal that is `planned`, fill in its field, and its `ends` with the distances they start at.

    Those two are cells × goals, flattened, so that a tick finds all that it reads close together.
    """
    count, stride, ground = len(planned), int64(board[STRIDE]), space.ground
    blocks, (low, high) = space.blocks[: _survey(board, ground, space.blocks)], _span(board)
    floor = slice(low * count, high * count)
    _measure_hauls(board, goals, space, low, high, planned)
    _interleave(ground[_WALKING, low:high], count, space.tolls[floor])
    _interleave(ground[_PARKING, low:high], count, ends[floor])
    for number in range(count):
        haul, goal, own = space.hauls[space.own[number] :], row_of(goals, number), ends[number::count]
        if planned[number] and board[LOADS + PERSON] == goal[FIRST_PART + COLOUR]:
            own[low + stride : high - stride] = BEYOND
            for cell in slots_of(goal, int64(FIRST_PART)):
                own[cell] = 0 if board[cell] == FLOOR else BEYOND
        elif planned[number]:
            planned[number] = _aim(board, goal, blocks, haul, space.jobs, own)
    copy_into(ends[floor], fields[floor])
    sweep(fields[floor], space.tolls[floor], count, stride * count, space.spare)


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
def _interleave(values: Array, count: int, out: Array) -> None:
    """Repeat each value so many times. Whole words are much the fastest, where they fit."""
    if count % 8:
        for cell, value in enumerate(values):
            out[cell * count : (cell + 1) * count] = value
        return
    words = out.view(np.uint64)
    for word in range(count // 8):
        lane = words[word :: count // 8]
        for cell in range(len(values)):
            lane[cell] = values[cell] * _EACH_BYTE


@kernel
def _measure_hauls(board: Array, goals: Goals, space: Space, low: int, high: int, planned: Array) -> None:
    """The hauls overlap outside their span, so that the spans lie end to end."""
    used, space.shared[:] = 0, -1
    for number, place in enumerate(goals.places):
        goal, room = row_of(goals, number), 0
        for cell in slots_of(goal, int64(FIRST_PART)):
            room += board[cell] != WALL and board[cell] != goal[FIRST_PART + COLOUR]
        todo = missing(board, goal, int64(FIRST_PART))
        planned[number], untouched = 0 < todo <= room, todo == goal[FIRST_PART + NEED]
        if untouched and space.shared[place] >= 0:
            space.own[number] = space.shared[place]
            continue
        if untouched:
            space.shared[place] = used
        copy_into(space.ground[_HAULING, low:high], space.tolls[used + low :])
        space.hauls[used + low : used + high] = BEYOND
        _open(board, goal, space.hauls[used:], space.tolls[used:])
        space.own[number], used = used, used + high - low
    sweep(space.hauls[low : low + used], space.tolls[low:], int64(1), int64(board[STRIDE]), space.spare)


@kernel
def _survey(board: Array, ground: Array, blocks: Array) -> int:
    """Fill in the ground, and list the cells that have blocks. Returns how many there are."""
    laden, count = board[LOADS + PERSON] > 0, 0
    for cell in range(len(board)):
        wall, block = board[cell] == WALL, board[cell] > FLOOR
        ground[_HAULING, cell] = BEYOND if wall else 1 + CLEARING * block
        ground[_WALKING, cell] = BEYOND if wall | (laden & block) else 1
    ground[:, :GRID], ground[_PARKING] = BEYOND, BEYOND
    for cell in range(GRID, len(board)):
        if board[cell] > FLOOR:
            blocks[count], count = cell, count + 1
        elif laden and board[cell] == FLOOR:
            ground[_PARKING, cell] = 0 if can_be_passed(board, cell) else IN_A_GAP
    return count


@kernel
def _open(board: Array, goal: Array, haul: Array, tolls: Array) -> None:
    """Make the open slots a haul's sources. Unlike in `jobs`, a block's own cell includes its toll."""
    for cell in slots_of(goal, int64(FIRST_PART)):
        if board[cell] == goal[FIRST_PART + COLOUR]:
            tolls[cell] = BEYOND
        elif board[cell] != WALL:
            haul[cell] = CLEARING * (board[cell] > FLOOR)


@kernel
def _aim(board: Array, goal: Array, blocks: Array, haul: Array, jobs: Array, ends: Array) -> bool:
    """Turn the ends from the places to park into those of a fetch. Returns whether the case is usual."""
    colour, load, slots = goal[FIRST_PART + COLOUR], board[LOADS + PERSON], slots_of(goal, int64(FIRST_PART))
    count = 0
    for cell in blocks:
        jobs[count] = int64(haul[cell]) - CLEARING << CELL_BITS | cell
        count += board[cell] == colour
    todo = goal[FIRST_PART + NEED]
    for cell in slots:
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
        if steps < CLEARING or _is_clear(board, haul, cell, ends, load > 0):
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
