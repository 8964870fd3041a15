"""What a goal still needs: which blocks to move, where to, and what lies in their way.

A *job* is one block that must go to an open slot, and its *haul* is the distance that it must be
carried. Jobs are priced as round trips from the slots, which gives the best order in closed form:
start with the block that is most on the way.
"""

from otherminds.sim.construction.board import CELLS, COUNT, FLOOR, GRID, LOADS, STRIDE, WALL
from otherminds.sim.construction.fields import (
    CELL_BITS,
    CELL_MASK,
    CLEARING,
    DEPTH,
    FAR,
    HAUL,
    JOBS,
    KEEP_CLEAR,
    LATER,
    SOLID,
    WANTED,
    blank,
    downhill,
    sort,
    spread,
)
from otherminds.sim.construction.goal_rows import (
    COLOUR,
    FIRST_PART,
    KIND,
    PAIR,
    achieved,
    depths_of,
    missing,
    next_part,
    partner,
    slots_of,
    touches,
)
from otherminds.sim.jit import Array, boolean, int64, kernel

ON_HAUL, ON_DETOUR = 1, 2
"""Marks in `work[KEEP_CLEAR]`: a job's route, and the route by which its obstacle leaves."""


@kernel
def survey(board: Array, goal: Array, work: Array) -> int:
    """Note which colour each slot wants and how deep it lies. Returns the depth to fill next."""
    wanted, depth, part = work[WANTED], work[DEPTH], int64(FIRST_PART)
    wanted[: len(board)] = 0
    while part < len(goal):
        for i, cell in enumerate(slots_of(goal, part)):
            wanted[cell], depth[cell] = goal[part + COLOUR], depths_of(goal, part)[i]
        part = next_part(goal, part)
    level, part = 1, int64(FIRST_PART)
    while goal[KIND] != PAIR and part < len(goal):
        room = 0
        for cell in slots_of(goal, part):
            room += board[cell] != WALL and board[cell] != wanted[cell] and depth[cell] <= level
        if room < missing(board, goal, part) and level < len(goal):
            level += 1
        else:
            part = next_part(goal, part)
    return level


@kernel
def open_slots(board: Array, goal: Array, part: int, level: int, work: Array) -> int:
    """List, in `work[LATER]`, where a block of this part may go now. Returns how many places there are."""
    slots, count = work[LATER], 0
    if goal[KIND] == PAIR:
        other = partner(goal, part)
        for cell in range(GRID, len(board)):
            if board[cell] != WALL and touches(board, cell, other):
                slots[count] = cell
                count += 1
    elif missing(board, goal, part) > 0:
        for cell in slots_of(goal, part):
            if board[cell] != WALL and board[cell] != goal[part + COLOUR] and work[DEPTH, cell] >= level:
                slots[count] = cell
                count += 1
    return count


@kernel
def measure_hauls(board: Array, goal: Array, part: int, level: int, carrier: int, work: Array) -> int:
    """List the part's jobs in `work[JOBS]`, shortest haul first, with the field behind them in `work[HAUL]`.

    `carrier` has a bit for each agent whose load counts as a job. Returns how many there are.
    """
    haul, jobs, colour = work[HAUL], work[JOBS], goal[part + COLOUR]
    slots = open_slots(board, goal, part, level, work)
    if slots == 0:
        return 0
    blank(board, haul, boolean(False))
    other = int64(FIRST_PART)
    while other < len(goal):  # Lifting a block that is rightly in place would only make a new job of it.
        for cell in slots_of(goal, other):
            if board[cell] == work[WANTED, cell] and work[DEPTH, cell] >= level:
                haul[cell] = SOLID
        other = next_part(goal, other)
    spread(board, haul, slots, int64(CLEARING), work)
    count = 0
    for cell in range(GRID, len(board)):
        if board[cell] == colour and work[WANTED, cell] != colour and haul[cell] < FAR:
            jobs[count] = haul[cell] << CELL_BITS | cell
            count += 1
    for agent in range(board[COUNT]):
        cell = board[CELLS + agent]
        if carrier >> agent & 1 and board[LOADS + agent] == colour and haul[cell] < FAR:
            jobs[count] = haul[cell] << CELL_BITS | cell
            count += 1
    sort(jobs[:count])
    return count


@kernel
def list_jobs(
    board: Array, agent: int, goal: Array, level: int, ends: Array, work: Array
) -> tuple[int, int, int]:
    """List, in `ends`, the blocks that the agent could lift next, each with the cost of finishing from it.

    What others carry counts as on its way. Only when nothing else is left does the agent go for a
    spare. Returns the number listed, and the part and the job with the shortest haul, or part 0.
    A job whose route is blocked is left out.
    """
    count, first_part, first_job = 0, 0, FAR << CELL_BITS
    for trusting in (True, False):
        part = int64(FIRST_PART)
        while part < len(goal):
            todo = missing(board, goal, part)
            for other in range(board[COUNT]):
                load = board[LOADS + other]
                pairing = goal[KIND] == PAIR and load == partner(goal, part)
                todo -= trusting and other != agent and (load == goal[part + COLOUR] or pairing)
            found = measure_hauls(board, goal, part, level, 1 << agent, work) if todo > 0 else 0
            jobs = work[JOBS, :found]
            for job in jobs:
                haul, cell = job >> CELL_BITS, job & CELL_MASK
                if job < first_job:
                    first_part, first_job = part, job
                if haul < CLEARING or _obstacle_after(board, work[HAUL], cell) == 0:
                    # Taking this block now saves its round trip, or that of the farthest one needed.
                    saved = (
                        0 if goal[KIND] == PAIR else 2 * min(haul, jobs[min(todo, found) - 1] >> CELL_BITS)
                    )
                    ends[count] = (haul - saved) << CELL_BITS | cell
                    count += 1
            part = next_part(goal, part)
        if first_part:
            break
    return count, first_part, first_job


@kernel
def block_to_clear(
    board: Array, agent: int, goal: Array, part: int, level: int, job: int, work: Array
) -> int:
    """The block to move so that the job's route opens, or 0. Marks the routes in `work[KEEP_CLEAR]`."""
    field, marks, toll = work[HAUL], work[KEEP_CLEAR], int64(CLEARING)
    measure_hauls(board, goal, part, level, 1 << agent, work)
    start = job & CELL_MASK
    _mark_route(board, field, start, int64(ON_HAUL), marks)
    if _obstacle_after(board, field, start) == 0:
        return 0
    places = 0
    for cell in range(GRID, len(board)):
        if board[cell] == FLOOR and marks[cell] == 0 and work[WANTED, cell] == 0:
            work[LATER, places] = cell
            places += 1
    blank(board, field, boolean(False))
    spread(board, field, places, toll, work)
    easiest = 0
    for cell in range(GRID, len(board)):
        in_the_way = marks[cell] != 0 and board[cell] > FLOOR and cell != start
        if in_the_way and field[cell] < (field[easiest] if easiest else FAR):
            easiest = cell
    if easiest == 0:
        return 0
    _mark_route(board, field, easiest, int64(ON_DETOUR), marks)
    return _obstacle_after(board, field, easiest) or easiest


@kernel
def steps_left(board: Array, goal: Array, work: Array) -> int:
    """A round trip for each block that must be fetched, and the rest of the way for each one in hand."""
    if achieved(board, goal):
        return 0
    survey(board, goal, work)
    total, part = 0, int64(FIRST_PART)
    while part < len(goal):
        todo, steps = missing(board, goal, part), 0
        found = measure_hauls(board, goal, part, int64(1), int64(255), work)
        for job in work[JOBS, : min(todo, found)]:
            haul, lying = job >> CELL_BITS, board[job & CELL_MASK] > FLOOR
            steps += (haul + 1) * (1 + lying)
        steps += max(todo - found, 0) * 4 * board[STRIDE]  # No route is open yet: allow for a long one.
        total = min(total or steps, steps) if goal[KIND] == PAIR else total + steps
        part = next_part(goal, part)
    return max(total, 1)


@kernel
def _obstacle_after(board: Array, field: Array, cell: int) -> int:
    """The last block on the cheapest route from the cell, or 0 if there is none."""
    last = 0
    while field[cell] > 0:
        cell = downhill(board, field, cell, int64(CLEARING))
        if board[cell] > FLOOR:
            last = cell
    return last


@kernel
def _mark_route(board: Array, field: Array, cell: int, mark: int, marks: Array) -> None:
    marks[cell] |= mark
    while field[cell] > 0:
        cell = downhill(board, field, cell, int64(CLEARING))
        marks[cell] |= mark
