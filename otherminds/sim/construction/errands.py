"""The errands of Construction: fetch that block, put this one there, wait, step aside."""

from collections.abc import Sequence

import numpy as np

from otherminds.sim.construction.board import CELLS, COLOURS, FLOOR, GRID, LOADS, Board
from otherminds.sim.construction.fields import (
    CELL_BITS,
    CELL_MASK,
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
    new_route,
    plan,
    stand_aside,
)
from otherminds.sim.jit import Array, kernel
from otherminds.sim.solver import Errand
from otherminds.sim.view import Goal


def list_errands(board: Board, agent: int, goals: Sequence[Goal], rows: Array, bounds: Array) -> list[Errand]:
    purposes, aside = aims(board, agent, rows, bounds)
    here, load = int(board.array[CELLS + agent]), board.carrying[agent]
    # The two errands that rest differ by their targets even when the agent is already out of the way.
    errands = [
        Errand(("aside", REST << CELL_BITS | aside), "keep out of the way", frozenset(goals)),
        Errand(("wait", REST << CELL_BITS | here), "wait and see"),
    ]
    cells = np.flatnonzero(purposes.any(axis=0))
    offered = set()
    for cell in cells[np.argsort(distances(board, here, cells), kind="stable")].tolist():
        for purpose in np.unique(purposes[:, cell]).tolist():
            serves = frozenset(goals[i] for i in np.flatnonzero(purposes[:, cell] == purpose))
            if purpose == FETCH:
                words = f"fetch the {COLOURS[board.array[cell] - 1]} block at {board.place(cell)}"
            elif (
                purpose and (purpose, serves) not in offered
            ):  # Of slots that are alike, the nearest will do.
                offered.add((purpose, serves))
                verb = "bring the {} block to" if purpose == DELIVER else "put the {} block down at"
                words = f"{verb.format(load)} {board.place(cell)}"
            else:
                continue
            errands.append(Errand(("work", purpose << CELL_BITS | cell), words, serves))
    return errands


def aims(board: Board, agent: int, rows: Array, bounds: Array) -> tuple[Array, int]:
    """Goals × cells of the purpose with which the agent might go there, and a cell that no goal wants."""
    purposes = np.zeros((len(bounds) - 1, len(board.array)), np.int8)
    unwanted = np.zeros(len(board.array), np.int32)
    route, work = new_route(board.array), scratch(board.array)
    return purposes, _aims(board.array, agent, rows, bounds, route, work, unwanted, purposes)


def distances(board: Board, cell: int, cells: Array) -> Array:
    """As the crow flies."""
    (y, x), (ys, xs) = divmod(cell - GRID, board.width + 2), np.divmod(cells - GRID, board.width + 2)
    return np.abs(xs - x) + np.abs(ys - y)


@kernel
def _aims(
    board: Array,
    agent: int,
    rows: Array,
    bounds: Array,
    route: Array,
    work: Array,
    wanted: Array,
    purposes: Array,
) -> int:
    for goal in range(len(purposes)):
        plan(board, agent, rows[bounds[goal] : bounds[goal + 1]], route, work)
        purpose = route[NOTES, PURPOSE]
        if purpose == PARK:
            purposes[goal, _destination(board, agent, route)] = PARK
        elif purpose != REST:
            for end in route[ENDS, : route[NOTES, END_COUNT]]:
                if route[FIELD, end & CELL_MASK] >= 0:
                    purposes[goal, end & CELL_MASK] = purpose
        for cell in range(GRID, len(board)):
            colour = work[WANTED, cell]
            wanted[cell] |= colour
            if colour and board[LOADS + agent] == 0 and board[cell] > FLOOR and board[cell] != colour:
                purposes[goal, cell] = FETCH  # A wrong block on a slot, perhaps the assistant's own mistake.
    for cell in range(len(board)):
        work[WANTED, cell], work[KEEP_CLEAR, cell] = wanted[cell], 0
    stand_aside(board, agent, np.int64(REST), np.bool_(False), route, work)
    return _destination(board, agent, route)


@kernel
def _destination(board: Array, agent: int, route: Array) -> int:
    field, cell = route[FIELD], np.int64(board[CELLS + agent])
    while field[cell] > 0:
        near = downhill(board, field, cell, np.int64(0))
        if field[near] >= field[cell]:
            break
        cell = near
    return cell
