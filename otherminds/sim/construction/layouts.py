"""Drawing a random layout, fast enough to do at every reset of a batch."""

from typing import NamedTuple

from otherminds.sim.construction.board import CELLS, COUNT, FLOOR, GRID, STRIDE, WALL
from otherminds.sim.construction.fields import can_be_passed
from otherminds.sim.construction.goal_rows import touches
from otherminds.sim.construction.rules import occupied
from otherminds.sim.jit import Array, int64, kernel
from otherminds.sim.streams import below, uniform, weighted_index

_ZONE = -2
_TRIES, _LONGEST_WALL = 200, 4


class Recipe(NamedTuple):
    """A template, and what to scatter over it. A map from a file has nothing to scatter."""

    template: Array
    prior: Array
    """The chance that each goal is the true one."""
    zone_cells: Array
    blocks: Array
    """The colour code of each block to scatter."""
    walls: int = 0
    agents: int = 0
    apart: bool = False
    """Whether no two blocks may touch."""


@kernel
def draw(recipe: Recipe, words: Array, board: Array) -> int:
    """Draw a layout into the board, and only then the goal, whose index is returned.

    Nothing is put where a carrier couldn't get round it, even with every zone full. So the free
    floor stays connected, and the blocks can be carried off in the reverse of the order they came in.
    """
    walls = recipe.walls
    while not _scatter(recipe, walls, words, board):
        walls = walls * 3 // 4
    return weighted_index(recipe.prior, int64(-1), uniform(words))


@kernel
def _scatter(recipe: Recipe, walls: int, words: Array, board: Array) -> bool:
    for cell in range(len(board)):
        board[cell] = recipe.template[cell]
    for cell in recipe.zone_cells:
        board[cell] = _ZONE
    stride = int64(board[STRIDE])
    for _ in range(4 * walls):
        cell, heading = _any_cell(board, words), (1, -1, stride, -stride)[below(words, int64(4))]
        for _ in range(min(walls, 2 + below(words, _LONGEST_WALL - 1))):
            if not _harmless(board, cell) or touches(board, cell, int64(_ZONE)):
                break
            board[cell] = WALL
            cell, walls = cell + heading, walls - 1
        if walls == 0:
            break
    for colour in recipe.blocks:
        cell, tries = _any_cell(board, words), _TRIES
        while not _harmless(board, cell) or (recipe.apart and _touches_a_block(board, cell)):
            cell, tries = _any_cell(board, words), tries - 1
            if tries == 0:
                return False
        board[cell] = colour
    for cell in recipe.zone_cells:
        board[cell] = FLOOR
    for agent in range(recipe.agents):
        cell = _any_cell(board, words)
        while board[cell] != FLOOR or occupied(board, cell):
            cell = _any_cell(board, words)
        board[CELLS + agent], board[COUNT] = cell, agent + 1
    return True


@kernel
def _any_cell(board: Array, words: Array) -> int:
    return GRID + below(words, len(board) - GRID)


@kernel
def _harmless(board: Array, cell: int) -> bool:
    return board[cell] == FLOOR and can_be_passed(board, cell)


@kernel
def _touches_a_block(board: Array, cell: int) -> bool:
    stride = board[STRIDE]
    return max(board[cell - 1], board[cell + 1], board[cell - stride], board[cell + stride]) > FLOOR
