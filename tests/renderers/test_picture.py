from itertools import combinations

import numpy as np
import pygame
import pytest

from otherminds.renderers import palette
from otherminds.renderers.construction.blocks import block
from otherminds.renderers.picture import rgb_array
from otherminds.sim.construction.board import COLOURS, Board
from otherminds.sim.construction.rules import INTERACT, RIGHT
from otherminds.sim.construction.world import Construction


def cells(board):
    """The picture as rows × columns of cells."""
    picture = rgb_array(Construction.around(board), board)
    side = len(picture) // board.height
    return picture.reshape(board.height, side, board.width, side, 3).swapaxes(1, 2)


def commonest(cell):
    colours, counts = np.unique(cell.reshape(-1, 3), axis=0, return_counts=True)
    return tuple(colours[counts.argmax()])


def test_things_are_drawn_in_their_own_cells():
    grid = cells(Board.parse(["0.r", "b#."]))
    assert commonest(grid[0, 2]) == palette.BLOCKS["red"]
    assert commonest(grid[1, 0]) == palette.BLOCKS["blue"]
    assert commonest(grid[1, 1]) == palette.WALL_TOP
    assert (grid[0, 1] == palette.TILES[1]).all()


@pytest.mark.parametrize(
    ("width", "height", "shape"), [(3, 1, (32, 96)), (12, 12, (384, 384)), (64, 64, (512, 512))]
)
def test_the_size_is_modest_for_any_map(width, height, shape):
    board = Board.parse(["0" + "." * (width - 1)] + ["." * width] * (height - 1))
    picture = rgb_array(Construction.around(board), board)
    assert (picture.shape, picture.dtype, picture.flags.writeable) == ((*shape, 3), np.uint8, True)


@pytest.mark.parametrize("width", [8, 64])
def test_an_observation_tells_standing_on_a_block_from_carrying_it(width):
    seen = set()
    for letter in "gbupcryo":
        board = Board.parse([f"0{letter}".ljust(width, ".")])
        for action in (RIGHT, INTERACT):
            board = Construction.around(board).step(board, [action], None)
            seen.add(cells(board)[0, 1].tobytes())
    assert len(seen) == 16


def test_all_eight_agents_look_different():
    row = cells(Board.parse(["0.1.2.3.4.5.6.7"]))[0, ::2]
    assert all((a != b).any(axis=2).mean() > 0.2 for a, b in combinations(row, 2))


def test_blocks_differ_in_shape_as_well_as_colour():
    def mark(colour):
        brightness = pygame.surfarray.array3d(block(colour, 64)).sum(axis=2)[14:50, 12:46]
        return brightness < 0.8 * brightness.max()

    assert all((mark(a) ^ mark(b)).sum() > 40 for a, b in combinations(COLOURS, 2))


def test_another_world_gets_a_card_of_one_size_with_clear_margins(plain_world):
    texts = ["", "left", "right", "é\0\u0301\t\ud800😀", "W" * 5000, "row\n" * 500]
    pictures = [rgb_array(plain_world, text) for text in texts]
    assert {picture.shape for picture in pictures} == {(256, 384, 3)}
    assert len({picture.tobytes() for picture in pictures}) == len(texts)
    for picture in pictures:
        picture[16:-16, 16:-16] = palette.CARD
        assert (picture == pictures[0]).all()
