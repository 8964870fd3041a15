from dataclasses import replace
from itertools import combinations

import numpy as np
import pygame
import pytest

from otherminds.renderers import lettering, palette, panel
from otherminds.renderers.frame import Frame
from otherminds.renderers.snapshot import Guess, Moment, Snapshot
from otherminds.sim.construction.board import Board
from otherminds.sim.construction.goals import Build, Gather, Pair, Visit, Zone
from otherminds.sim.construction.world import Construction

BOARD = Board.parse(["0g.r", "1..."])
SITE = Zone("site", 2, 1, 2, 1)
WORLD = Construction.around(BOARD, [SITE])
GOALS = [Build("row", ("gr",), SITE), Gather("red", 1, SITE), Pair("green", "red"), Visit(SITE)]


def drawn(snapshot, size=None, title="title"):
    """The world and the rest of the frame, as columns × rows of pixels."""
    frame = Frame(WORLD, [snapshot], title, size)
    surface = pygame.Surface(frame.size, 0, 32)
    frame.draw(surface, Moment.at(snapshot))
    return np.split(pygame.surfarray.array3d(surface), [frame.stage.right])


def longest_run(pixels, colour):
    return (pixels == colour).all(axis=2).sum(axis=0).max()


@pytest.mark.parametrize("size", [None, (800, 600), (1920, 1080)])
def test_no_text_overlaps_or_leaves_the_frame(monkeypatch, size):
    covered = []
    monkeypatch.setattr(panel, "write", lambda *args, **more: covered.append(lettering.write(*args, **more)))
    long = "Wé\0\nWWW " * 200
    goal = Build(long, ("gr",), SITE)
    snapshot = Snapshot(1_000_000, BOARD, [Guess(long, goal, 1.0)] * 30, long, long, goal, 1.0, True)
    snapshot = replace(snapshot, attitudes={2: {long: 0.5, "hinders": 0.5}})
    stage, side = drawn(snapshot, size, long)
    covered = [box for box in covered if box]
    assert len(covered) >= 17
    assert all(pygame.Rect(len(stage), 0, *side.shape[:2]).contains(box) for box in covered)
    assert not any(a.colliderect(b) for a, b in combinations(covered, 2))


def test_bars_are_in_proportion_and_the_true_one_is_marked():
    guesses = [Guess("a", GOALS[0], 0.6), Guess("b", GOALS[1], 0.3)]
    _, side = drawn(Snapshot(0, BOARD, guesses, goal=GOALS[1], truth=0.3))
    assert longest_run(side, palette.GUESS) / longest_run(side, palette.TRUTH) == pytest.approx(2, abs=0.1)


@pytest.mark.parametrize("goal", GOALS, ids=str)
def test_a_ghost_fades_with_its_probability(goal):
    stages = [drawn(Snapshot(0, BOARD, [Guess("", goal, p)]))[0].astype(int) for p in (0, 0.2, 1)]
    faint, strong = (abs(stage - stages[0]).sum() for stage in stages[1:])
    assert 0 < faint < strong / 2


def test_success_is_shown_only_once_it_has_come():
    snapshot = Snapshot(3, BOARD, [Guess("a", None, 1.0)], goal=GOALS[0])
    assert longest_run(drawn(snapshot)[1], palette.SUCCESS) == 0
    assert longest_run(drawn(replace(snapshot, done=True))[1], palette.SUCCESS) > 0


def test_an_inferred_attitude_is_shown(monkeypatch):
    written = []
    monkeypatch.setattr(panel, "write", lambda _, text, *args, **more: written.append(text))
    drawn(Snapshot(0, BOARD, [Guess("", None, 1)], attitudes={2: {"helps": 0.25, "hinders": 0.75}}))
    assert {"helps 25%", "hinders 75%"} <= set(written)


def test_a_percentage_never_claims_false_certainty():
    assert [panel.percent(p) for p in (0, 0.001, 0.5, 0.999, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]
