"""A program as the panels draw it."""

import pygame
import pytest
from pygame import Rect

from otherminds.renderers import palette
from otherminds.renderers.construction.ghosts import wanted
from otherminds.renderers.frame import Frame
from otherminds.renderers.listing import ListingView, distinctive
from otherminds.renderers.snapshot import Code, Guess, Moment, Snapshot
from otherminds.sim.construction.board import Board
from otherminds.sim.construction.goals import Stock, Zone
from otherminds.sim.construction.world import Construction

BOX, SIZE = Rect(10, 10, 200, 80), 12
"""There is room for five lines."""
LINES = tuple(f"line {i}" for i in range(40))


def shown(code, view=None):
    surface = pygame.Surface((220, 100), 0, 32)
    return dict((view or ListingView()).draw(surface, BOX, code, SIZE)), surface


def test_lines_are_indented_and_only_the_current_one_is_marked():
    written, surface = shown(Code(("while True:", "    go()", "\t\tstop()"), 1))
    assert [box.left - written["while True:"].left for box in written.values()] == [0, SIZE, 2 * SIZE]
    marked = [surface.get_at((BOX.right - 20, box.centery))[:3] != (0, 0, 0) for box in written.values()]
    assert marked == [False, True, False]


@pytest.mark.parametrize("current", [0, 17, 39])
def test_a_long_listing_keeps_the_current_line_in_view(current):
    written, _ = shown(Code(LINES, current))
    assert len(written) == 5
    assert LINES[current] in written


def test_it_stands_still_while_the_current_line_is_well_in_view_or_unknown():
    view = ListingView()
    assert len({tuple(shown(Code(LINES, current), view)[0]) for current in (20, 19, 18, None, 20)}) == 1


@pytest.mark.parametrize("current", [None, -5, 0, 99])
def test_nothing_is_drawn_outside_the_box(current):
    written, surface = shown(Code(("Wé\0\nWWW " * 200, " " * 300 + "deep", "", *LINES), current))
    assert written
    surface.fill(0, BOX)
    assert not pygame.surfarray.array3d(surface).any()


def test_a_rival_is_told_from_where_it_parts_from_the_best():
    best, *rivals = (
        Guess(words, None, 0.2) for words in ("a; b; c", "a; b; d", "a; b; c; d", "a; b", "d; b")
    )
    assert [distinctive(guess, best) for guess in (best, *rivals)] == [
        "a; b; c",
        "…; d",
        "…; d",
        "…; b",
        "d; b",
    ]


def test_a_frame_shows_the_program_and_copes_with_a_colour_in_several_one_cell_lots():
    board = Board.parse(["0gg.r", "1...."])
    cells = [("green", 2), ("green", 3), ("red", 4)]
    stock = Stock(tuple((colour, 1, Zone(f"({x}, 1)", x, 1, 1, 1)) for colour, x in cells))
    assert wanted(board, [Guess("", stock, 0.5)]) == {(x, 1): (colour, 0.5) for colour, x in cells}

    snapshots = [Snapshot(0, board, [Guess("a", stock, 1, code)]) for code in (None, Code(LINES, 30))]
    frame, marks = Frame(Construction.around(board, []), snapshots, "title"), []
    for snapshot in snapshots:
        frame.draw(surface := pygame.Surface(frame.size, 0, 32), Moment.at(snapshot))
        mark = palette.mix(palette.CARD, palette.GUESS, 0.38)
        marks.append((pygame.surfarray.array3d(surface) == mark).all(axis=2).sum())
    assert marks[0] < 100 < 2000 < marks[1]
