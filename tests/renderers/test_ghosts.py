import pytest

from otherminds.renderers.construction.ghosts import wanted
from otherminds.renderers.snapshot import Guess, Moment, Snapshot
from otherminds.sim.construction.board import Board
from otherminds.sim.construction.goals import Build, Gather, Zone

SITE = Zone("site", 1, 0, 3, 1)


def test_guesses_that_agree_on_a_cell_add_up():
    patterns = {"rg.": 0.25, "rb.": 0.125, "b.y": 0.3}
    guesses = [Guess("", Build("row", (row,), SITE), p) for row, p in patterns.items()]
    assert wanted(Board.parse(["0..y"]), guesses) == {(1, 0): ("red", 0.375), (2, 0): ("green", 0.25)}


def test_a_gathering_shows_only_the_blocks_it_lacks_on_free_cells():
    guesses = [Guess("", Gather("red", 2, SITE), 1.0), Guess("wanders", None, 0.0)]
    assert wanted(Board.parse(["0br."]), guesses) == {(3, 0): ("red", 1.0)}


def test_guesses_glide_in_and_fade_out():
    before = Snapshot(0, None, [Guess("a", 1, 0.6), Guess("b", 2, 0.4)])
    after = Snapshot(1, None, [Guess("c", 3, 0.8), Guess("a", 1, 0.2)])
    halfway = Moment(before, after, 0.5).guesses
    assert [guess.description for guess in halfway] == ["c", "a", "b"]
    assert [guess.p for guess in halfway] == pytest.approx([0.4, 0.4, 0.2])
    assert Moment(before, after, 1).guesses == after.guesses
