"""The errands of Construction: fetch that block, put this one there, wait, step aside."""

from collections.abc import Sequence

import numpy as np

from otherminds.sim.construction.board import CELLS, COLOURS, FLOOR, GRID, LOADS, Board
from otherminds.sim.construction.fields import (
    CELL_BITS,
    CELL_MASK,
    FAR,
    KEEP_CLEAR,
    WANTED,
    downhill,
    scratch,
)
from otherminds.sim.construction.routes import (
    DELIVER,
    END_COUNT,
    ENDS,
    FETCH,
    FIELD,
    NOTES,
    PARK,
    PURPOSE,
    REST,
    lay_field,
    new_route,
    plan,
    reserve_pair_slots,
)
from otherminds.sim.construction.steering import KEEP_OUT
from otherminds.sim.jit import Array, boolean, int64, kernel
from otherminds.sim.solver import Errand
from otherminds.sim.view import Goal


def list_errands(board: Board, agent: int, goals: Sequence[Goal], rows: Array, bounds: Array) -> list[Errand]:
    """An errand's target packs a purpose with a cell, and its detail marks the cells to keep off."""
    purposes, steps, off_limits = aims(board, agent, rows, bounds)
    errands, load = standing_errands(board, agent, goals, off_limits), board.carrying[agent]
    cells = np.flatnonzero(purposes.any(axis=0) & (steps < FAR))
    offered = set()
    for cell in cells[np.argsort(steps[cells], kind="stable")].tolist():
        column = purposes[:, cell].tolist()
        for purpose in sorted(set(column) - {0}):
            serves = frozenset(goal for goal, why in zip(goals, column, strict=True) if why == purpose)
            if purpose == FETCH:
                words = f"fetch the {COLOURS[board.array[cell] - 1]} block at"
            elif (purpose, serves) not in offered:  # Of slots that are alike, the nearest will do.
                offered.add((purpose, serves))
                words = (
                    f"bring the {load} block to" if purpose == DELIVER else f"put the {load} block down at"
                )
            else:
                continue
            target = purpose << CELL_BITS | cell
            errands.append(Errand(target, f"{words} {board.place(cell)}", serves, off_limits))
    return errands


def standing_errands(board: Board, agent: int, goals: Sequence[Goal], off_limits: Array) -> list[Errand]:
    """The two that are always on offer."""
    here, load = int(board.array[CELLS + agent]), board.carrying[agent]
    keep_out = f"put the {load} block aside" if load else "keep out of the way"
    return [
        Errand(KEEP_OUT, keep_out, frozenset(goals), off_limits),
        Errand(REST << CELL_BITS | here, "wait and see", frozenset(), off_limits),
    ]


def aims(board: Board, agent: int, rows: Array, bounds: Array) -> tuple[Array, Array, Array]:
    """Goals × cells of why the agent might go there, the steps to each cell, and the cells to keep off."""
    purposes = np.zeros((len(bounds) - 1, len(board.array)), np.int8)
    off_limits = np.zeros(len(board.array), np.int32)
    route = new_route(board.array)
    _aims(board.array, agent, rows, bounds, route, scratch(board.array), off_limits, purposes)
    return purposes, route[FIELD], off_limits


@kernel
def _aims(
    board: Array,
    agent: int,
    rows: Array,
    bounds: Array,
    route: Array,
    work: Array,
    off_limits: Array,
    purposes: Array,
) -> None:
    for number in range(len(purposes)):
        goal = rows[bounds[number] : bounds[number + 1]]
        plan(board, agent, goal, route, work)
        purpose = route[NOTES, PURPOSE]
        if purpose == PARK:
            purposes[number, _destination(board, agent, route)] = PARK
        elif purpose != REST:
            for end in route[ENDS, : route[NOTES, END_COUNT]]:
                if route[FIELD, end & CELL_MASK] >= 0:
                    purposes[number, end & CELL_MASK] = purpose
        reserve_pair_slots(board, goal, work)
        for cell in range(GRID, len(board)):
            colour = work[WANTED, cell]
            off_limits[cell] |= colour | work[KEEP_CLEAR, cell]
            if colour and board[LOADS + agent] == 0 and board[cell] > FLOOR and board[cell] != colour:
                purposes[number, cell] = (
                    FETCH  # A wrong block on a slot, perhaps the assistant's own mistake.
                )
    route[ENDS, 0], route[NOTES, END_COUNT] = board[CELLS + agent], 1
    lay_field(board, agent, boolean(False), route, work)


@kernel
def _destination(board: Array, agent: int, route: Array) -> int:
    field, cell = route[FIELD], int64(board[CELLS + agent])
    while field[cell] > 0:
        near = downhill(board, field, cell, int64(0))
        if field[near] >= field[cell]:
            break
        cell = near
    return cell
