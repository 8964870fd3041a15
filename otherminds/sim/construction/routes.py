"""Turning a goal into a route, and a route into the cost of each action.

A route is three rows. ENDS lists the cells to head for, FIELD has the steps from every cell, and
NOTES says what to do on arrival, besides holding a pilot's memory.
"""

import numpy as np

from otherminds.sim.construction.board import CELLS, COUNT, FLOOR, GRID, LOADS
from otherminds.sim.construction.fields import (
    CELL_BITS,
    CELL_MASK,
    FAR,
    KEEP_CLEAR,
    LATER,
    SOLID,
    WANTED,
    blank,
    can_be_passed,
    can_be_walked_round,
    is_a_trap,
    sort,
    spread,
)
from otherminds.sim.construction.goal_rows import (
    COLOUR,
    FIRST_PART,
    KIND,
    PAIR,
    VISIT,
    achieved,
    next_part,
    slots_of,
)
from otherminds.sim.construction.jobs import ON_DETOUR, block_to_clear, list_jobs, open_slots, survey
from otherminds.sim.construction.rules import INTERACT, RIGHT, STAY, occupied, passable, target_of
from otherminds.sim.jit import Array, boolean, int64, kernel

NOTES, ENDS, FIELD = range(3)
PURPOSE, END_COUNT = range(2)
FETCH, DELIVER, PARK, REST = range(1, 5)
"""Purposes: lift a block, put one where it belongs, put one out of the way, or stand somewhere."""

IN_A_GAP = 4
"""How much farther one will go so as not to stop in a doorway."""


def new_route(board: Array) -> Array:
    return np.zeros((FIELD + 1, len(board)), np.int32)


@kernel
def plan(board: Array, agent: int, goal: Array, route: Array, work: Array) -> None:
    """Make the route that the agent should take toward the goal."""
    level, load, ends = survey(board, goal, work), board[LOADS + agent], route[ENDS]
    work[KEEP_CLEAR, : len(board)] = 0
    if goal[KIND] == VISIT and agent == 0:
        if _head_for(board, agent, slots_of(goal, int64(FIRST_PART)), int64(REST), route, work):
            return
    elif goal[KIND] != VISIT and not achieved(board, goal):
        part = int64(FIRST_PART)
        while part < len(goal):
            if goal[part + COLOUR] == load:
                slots = work[LATER, : open_slots(board, goal, part, level, work)]
                if _head_for(board, agent, slots, int64(DELIVER), route, work):
                    return
            part = next_part(goal, part)
        count, part, job = list_jobs(board, agent, goal, level, ends, work)
        if load:
            _reserve_routes(board, agent, goal, part, level, job, work)
        elif part:
            count = _add_clearing(board, agent, goal, part, level, job, ends, count, work)
            sort(ends[:count])
            if _head_for(board, agent, ends[:count], int64(FETCH), route, work):
                return
    reserve_pair_slots(board, goal, work)
    stand_aside(board, agent, int64(PARK if load else REST), boolean(False), route, work)


@kernel
def reserve_pair_slots(board: Array, goal: Array, work: Array) -> None:
    """A pair has no fixed slots, so `survey` marks none. Keep the cells beside its blocks clear instead."""
    part = int64(FIRST_PART)
    while goal[KIND] == PAIR and part < len(goal):
        for slot in work[LATER, : open_slots(board, goal, part, int64(1), work)]:
            work[KEEP_CLEAR, slot] = 1
        part = next_part(goal, part)


@kernel
def stand_aside(
    board: Array, agent: int, purpose: int, round_others: bool, route: Array, work: Array
) -> None:
    """Make a route to the nearest free cell that is neither wanted nor to be kept clear."""
    ends, gaps, count, narrow = route[ENDS], work[LATER], 0, 0
    for cell in range(GRID, len(board)):
        if board[cell] == FLOOR and work[WANTED, cell] == 0 and work[KEEP_CLEAR, cell] == 0:
            if can_be_passed(board, cell) and (purpose == PARK or _is_restful(board, cell)):
                ends[count] = cell
                count += 1
            elif purpose == PARK:
                gaps[narrow] = IN_A_GAP << CELL_BITS | cell
                narrow += 1
    for gap in gaps[:narrow]:
        ends[count] = gap
        count += 1
    route[NOTES, PURPOSE], route[NOTES, END_COUNT] = purpose, count
    if not lay_field(board, agent, round_others, route, work):
        ends[0], route[NOTES, END_COUNT] = board[CELLS + agent], 1
        lay_field(board, agent, round_others, route, work)


@kernel
def lay_field(board: Array, agent: int, round_others: bool, route: Array, work: Array) -> bool:
    """Fill in the field from the route's ends. Returns whether the agent can reach one."""
    field, count = route[FIELD], int64(route[NOTES, END_COUNT])
    blank(board, field, board[LOADS + agent] > 0)
    for other in range(board[COUNT]):
        if round_others and other != agent:
            field[board[CELLS + other]] = SOLID
    for i in range(count):
        work[LATER, i] = route[ENDS, i]
    spread(board, field, count, int64(0), work)
    return field[board[CELLS + agent]] < FAR


@kernel
def read_costs(board: Array, agent: int, route: Array, costs: Array) -> None:
    """The steps to the end of the route after each action. Lifting or dropping elsewhere wastes two."""
    field, here, resting = route[FIELD], board[CELLS + agent], route[NOTES, PURPOSE] == REST
    for move in range(RIGHT, INTERACT):
        target = target_of(board, agent, move)
        is_open = passable(board, agent, target) and not occupied(board, target) and field[target] >= 0
        costs[move] = 1 + field[target] if is_open else np.inf
    costs[STAY] = 0 if resting and field[here] == 0 else field[here] + 1
    costs[INTERACT] = np.inf
    if board[LOADS + agent] + board[here] > 0:
        costs[INTERACT] = field[here] + 2
        for end in route[ENDS, : 0 if resting else route[NOTES, END_COUNT]]:
            if end & CELL_MASK == here:
                costs[INTERACT] = min(costs[INTERACT], end >> CELL_BITS)


@kernel
def costs_toward(
    board: Array, agent: int, rows: Array, bounds: Array, route: Array, work: Array, costs: Array
) -> None:
    """Fill goals × actions, for the goals that lie end to end in `rows`."""
    for goal in range(len(costs)):
        plan(board, agent, rows[bounds[goal] : bounds[goal + 1]], route, work)
        read_costs(board, agent, route, costs[goal])


@kernel
def _is_restful(board: Array, cell: int) -> bool:
    """Whether one who stands there shuts nobody out, and can't be shut in."""
    return can_be_walked_round(board, cell) and not is_a_trap(board, cell)


@kernel
def _head_for(board: Array, agent: int, ends: Array, purpose: int, route: Array, work: Array) -> bool:
    """Make a route to these sorted sources. Returns whether the agent can reach one."""
    if len(ends) == 0:
        return False
    least = ends[0] & ~CELL_MASK
    for i in range(len(ends)):
        route[ENDS, i] = ends[i] - least
    route[NOTES, PURPOSE], route[NOTES, END_COUNT] = purpose, len(ends)
    return lay_field(board, agent, boolean(False), route, work)


@kernel
def _add_clearing(
    board: Array,
    agent: int,
    goal: Array,
    part: int,
    level: int,
    job: int,
    ends: Array,
    count: int,
    work: Array,
) -> int:
    """If the shortest job was left out as blocked, list what blocks it. Returns the new count."""
    dearest = -FAR << CELL_BITS
    for end in ends[:count]:
        if end & CELL_MASK == job & CELL_MASK:
            return count
        dearest = max(dearest, end)
    obstacle = block_to_clear(board, agent, goal, part, level, job, work)
    if obstacle == 0:
        return count
    ends[count] = (dearest & ~CELL_MASK if count else 0) | obstacle
    return count + 1


@kernel
def _reserve_routes(
    board: Array, agent: int, goal: Array, part: int, level: int, job: int, work: Array
) -> None:
    """Mark where a load must not be parked. It may lie on its own route, but not on its obstacle's."""
    if part:
        block_to_clear(board, agent, goal, part, level, job, work)
        if job & CELL_MASK == board[CELLS + agent]:
            for cell in range(GRID, len(board)):
                work[KEEP_CLEAR, cell] &= ON_DETOUR
