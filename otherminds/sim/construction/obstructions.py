"""How to get in the way in Construction: carry a wanted block off, or stand where the person must go."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from otherminds.sim.construction.board import CELLS, FLOOR, GRID, STRIDE, Board, cell_at
from otherminds.sim.construction.errands import aims, standing_errands
from otherminds.sim.construction.fields import CELL_BITS, FAR, can_be_passed, downhill, scratch
from otherminds.sim.construction.goals import BlockGoal
from otherminds.sim.construction.routes import FETCH, FIELD, PARK, REST, new_route, plan
from otherminds.sim.construction.steering import SEQUEL_BITS
from otherminds.sim.jit import Array, int64, kernel
from otherminds.sim.solver import Errand
from otherminds.sim.view import PERSON

Place = tuple[int, int]


def list_obstructions(
    board: Board, agent: int, goals: Sequence[BlockGoal], rows: Array, bounds: Array
) -> list[Errand]:
    _, steps, off_limits = aims(board, agent, rows, bounds)
    free = np.zeros(len(board.array), bool)
    _mark_free(board.array, steps, off_limits, free)
    if free.any():  # Resting or leaving a block anywhere else could shut the person out for good.
        off_limits[~free] = 1
    hideouts, load = _hideouts(board, free), board.carrying[agent]
    offers: list[tuple[int, int, str, Sequence[BlockGoal]]] = []
    """The cell to go to first, the errand's target, its words, and the goals that it thwarts."""
    for cell, thwarted in _posts(board, goals, rows, bounds, steps).items():
        offers.append((cell, REST << CELL_BITS | cell, f"stand in the way at {board.place(cell)}", thwarted))
    for place in hideouts if load else ():
        cell, words = cell_at(*place, board.width), f"carry the {load} block off to {place}"
        offers.append((cell, PARK << CELL_BITS | cell, words, _wanting(load, goals)))
    for x, y, colour in board.blocks if hideouts and not load else ():
        if thwarted := _wanting(colour, goals):
            cell, hideout = cell_at(x, y, board.width), _farthest(hideouts, (x, y), thwarted[0], board)
            target = cell_at(*hideout, board.width) << SEQUEL_BITS | FETCH << CELL_BITS | cell
            offers.append((cell, target, f"carry off the {colour} block at {(x, y)}", thwarted))
    return standing_errands(board, agent, goals, off_limits) + [
        Errand(target, words, frozenset(thwarted), off_limits)
        for cell, target, words, thwarted in sorted(offers, key=lambda offer: int(steps[offer[0]]))
        if thwarted and 0 <= steps[cell] < FAR
    ]


def _wanting(colour: str | None, goals: Sequence[BlockGoal]) -> list[BlockGoal]:
    return [goal for goal in goals if any(part.colour == colour for part in goal.parts)]


def _hideouts(board: Board, free: Array) -> list[Place]:
    """The free place nearest to each corner."""
    ys, xs = np.divmod(np.flatnonzero(free) - GRID, board.width + 2)
    leanings = (xs + ys, xs - ys, ys - xs, -xs - ys) if free.any() else ()
    return list(dict.fromkeys((int(xs[i]) - 1, int(ys[i]) - 1) for i in map(np.argmax, leanings)))


def _farthest(hideouts: Sequence[Place], block: Place, goal: BlockGoal, board: Board) -> Place:
    """The hideout farthest from the goal's slots, or else from the person, less half of the way there."""
    home = np.mean([place for part in goal.parts for place in part.places] or [board.agents[PERSON]], axis=0)
    places = np.array(hideouts)
    return hideouts[int((np.abs(places - home) - np.abs(places - block) / 2).sum(axis=1).argmax())]


def _posts(
    board: Board, goals: Sequence[BlockGoal], rows: Array, bounds: Array, steps: Array
) -> dict[int, list[BlockGoal]]:
    """The cells to stand on, each with the goals that would take the person there."""
    cells, posts = np.zeros((len(goals), 2), np.int64), defaultdict(list)
    _find_posts(board.array, rows, bounds, steps, new_route(board.array), scratch(board.array), cells)
    for goal, pair in zip(goals, cells.tolist(), strict=True):
        for cell in dict.fromkeys(filter(None, pair)):
            posts[cell].append(goal)
    return posts


@kernel
def _mark_free(board: Array, steps: Array, off_limits: Array, free: Array) -> None:
    """Mark the cells in the open: beside no block and at most one wall, and easily got round."""
    stride = int64(board[STRIDE])
    for cell in range(GRID, len(board)):
        if board[cell] == FLOOR and steps[cell] < FAR and off_limits[cell] == 0:
            crowding = 0
            for near in (cell - 1, cell + 1, cell - stride, cell + stride):
                crowding += (board[near] != FLOOR) + (board[near] > FLOOR)
            free[cell] = crowding <= 1 and can_be_passed(board, cell)


@kernel
def _find_posts(
    board: Array, rows: Array, bounds: Array, steps: Array, route: Array, work: Array, cells: Array
) -> None:
    """For each goal, the first gap on the person's route that can be reached before them, and its end."""
    for number in range(len(cells)):
        plan(board, int64(PERSON), rows[bounds[number] : bounds[number + 1]], route, work)
        field, cell, walked = route[FIELD], int64(board[CELLS + PERSON]), 0
        while field[cell] > 0:
            near = downhill(board, field, cell, int64(0))
            if field[near] >= field[cell]:
                break
            cell, walked = near, walked + 1
            if cells[number, 0] == 0 and steps[cell] < walked and not can_be_passed(board, cell):
                cells[number, 0] = cell
        cells[number, 1] = cell if walked else 0
