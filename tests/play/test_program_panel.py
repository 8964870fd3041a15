"""Programs in the window's mind panel."""

import pygame
import pytest

from otherminds.play.game import Game
from otherminds.play.panel import MindPanel
from otherminds.play.setup import Setup
from otherminds.play.window import Screen
from otherminds.renderers.scene import scene_of
from otherminds.renderers.snapshot import Code, Guess, Snapshot
from otherminds.scenarios import load_scenario
from otherminds.sim.construction.goals import Stock


class Showing(Screen):
    def __init__(self, task):
        self.panel, self.snapshots = MindPanel(scene_of(task.world), "A note", task.goals), []

    def draw(self, canvas):
        self.panel.draw(canvas, pygame.Rect(10, 10, 290, canvas.box.height - 110), self.snapshots, print)


def showing(driver, task, guesses):
    screen = Showing(task)
    screen.snapshots.append(Snapshot(0, task.start, guesses, "an errand"))
    return driver.show(screen)


def test_a_player_who_paces_sees_the_mark_move_through_their_program(driver):
    game, marked = driver.show(Game(Setup("construction/gather", 1, tom="programs"), print)), set()
    for key in "adx" * 4:
        driver.type(key)
    for key in "adx":
        driver.type(key)
        code = game.snapshots[-1].program.code
        assert code.lines[code.current].strip() in driver.texts
        marked.add(code.lines[code.current].strip())
        driver.check_text()
    assert "yield me.wait()" in marked
    assert len(marked) > 1


def test_only_a_candidate_can_be_denied(driver):
    task = load_scenario("construction/routine").task(0)
    showing(driver, task, [Guess("a", Stock(task.goal.lots), 0.6), Guess("b", task.goals[0], 0.4)])
    assert driver.labels == [f"Not my goal: {task.goals[0]}"]


@pytest.mark.parametrize("size", [(800, 600), (1280, 800), (1920, 1080)])
def test_the_panel_keeps_its_layout_as_programs_come_and_go(driver, size):
    task, long, layouts = load_scenario("construction/routine").task(0), "fetch it; " * 40, []
    driver.resize(size)
    screen = showing(driver, task, [Guess(long, None, 1, Code((long,) * 50, 49))])
    for words, code in ((long, Code((long,) * 50, 25)), ("short", Code(("a",), 0)), ("short", None)):
        screen.snapshots.append(
            Snapshot(1, task.start, [Guess(words, None, 0.6, code), Guess(words, None, 0.4)], "b")
        )
        driver.frame()
        driver.check_text()
        written = dict(driver.window.canvas.written)
        layouts.append((written["THE BEST PROGRAM"], written["40%"]))
    assert layouts[0] == layouts[1] == layouts[2]
    assert driver.says("No program is among the leading guesses")
