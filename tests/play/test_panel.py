"""What the mind panel shows, and all that a player must not be shown."""

from dataclasses import replace

import numpy as np
import pygame
import pytest

from otherminds import Estimate
from otherminds.play.game import Game
from otherminds.play.panel import MindPanel
from otherminds.play.setup import Setup
from otherminds.play.window import Screen
from otherminds.renderers.scene import scene_of
from otherminds.renderers.snapshot import Believed, Guess, Snapshot
from otherminds.scenarios import load_scenario
from otherminds.sim.household.dynamics.scene import TRUTH, WHERE, Scene
from otherminds.sim.recording import read_recordings
from tests.play.playing import point_at, use

MOVED = "household/moved,witnessed=false"


def pixels(driver):
    driver.window.draw()
    return pygame.image.tobytes(driver.window.canvas.surface, "RGB")


def test_the_panel_shows_what_the_assistant_is_about_to_act_on(driver):
    game = driver.show(Game(Setup("construction/gather"), print))
    driver.type("wa")
    shown = [guess.p for guess in game.snapshots[2].guesses]
    driver.press(pygame.K_x)
    used = game.episode.agents[1].decision
    assert shown == sorted(used.estimate.weights, reverse=True)
    assert len(set(shown)) > 1
    assert driver.says(used.errand.description)
    assert driver.says(used.reason)


class Counting:
    calls = None

    def reset(self, briefing, rng):
        self.prior = briefing.prior

    def observe(self, view):
        self.calls.append((view.tick, len(view.denied)))

    def estimate(self):
        self.calls.append("estimate")
        return Estimate(goals=self.prior)


class Reader:
    """An assistant of the user's own, who keeps a ToM module up to date and does nothing."""

    def __init__(self, mind):
        self.mind = mind

    def reset(self, briefing, rng):
        self.mind.reset(briefing, rng)
        self.mind.calls = []

    def act(self, view):
        self.mind.observe(view)
        return 0


def test_the_panel_costs_the_module_nothing_and_it_hears_a_correction_once(driver, monkeypatch):
    monkeypatch.setattr(Counting, "calls", [])
    game = driver.show(Game(Setup("construction/pair", tom=f"{__name__}:Counting"), print))
    driver.type("x")
    driver.click("Not my goal")
    driver.type("x")
    assert Counting.calls == [(0, 0), "estimate", (1, 0), "estimate", "estimate", (2, 1), "estimate"]

    game = driver.show(Game(replace(game.setup, assistant=f"{__name__}:Reader"), print))
    driver.type("xx")
    assert game.episode.agents[1].mind.calls == [(0, 0), (1, 0)]


def test_the_predicted_path_starts_at_the_person_and_goes_cell_by_cell(driver):
    game = driver.show(Game(Setup("construction/gather"), print))
    cells = np.array([state.agents[0] for state in game.snapshots[0].path])
    assert tuple(cells[0]) == game.episode.state.agents[0]
    assert abs(np.diff(cells, axis=0)).sum(axis=1).max() == 1


def test_a_correction_takes_effect_at_once_costs_no_step_and_is_recorded(driver, tmp_path):
    game = driver.show(Game(Setup("construction/gather", record=tmp_path / "games.jsonl"), print))
    best = game.snapshots[0].guesses[0]
    driver.click(f"Not my goal: {best.goal}")
    assert game.tick == 0
    assert not driver.says(best.description)
    driver.press(pygame.K_x)
    assert (
        game.episode.agents[1].decision.estimate.goals[game.episode.task.goals.index(best.goal)] < best.p / 10
    )
    assert next(read_recordings(tmp_path / "games.jsonl")).denials == ((0, best.goal),)


def test_hiding_the_panel_takes_its_guesses_off_the_map_too(driver):
    driver.show(Game(Setup("construction/gather", assistant="none", panel=False), print))
    game = driver.top
    without = driver.window.canvas.surface.subsurface(game.table.stage).copy()
    game = driver.show(Game(Setup("construction/gather", assistant="none"), print))
    driver.press(pygame.K_m)
    hidden = driver.window.canvas.surface.subsurface(game.table.stage)
    assert pygame.image.tobytes(hidden, "RGB") == pygame.image.tobytes(without, "RGB")


@pytest.mark.parametrize("scenario", ["construction/gather", "household/chores"])
def test_the_assistants_screen_is_the_same_whatever_the_goal(driver, scenario):
    pictures = set()
    for goal in load_scenario(scenario).task(0).goals[:2]:
        driver.show(Game(Setup(scenario, role="assistant", goal=goal), print))
        driver.press(pygame.K_m)
        pictures.add(pixels(driver))
    assert len(pictures) == 1


class Rearranged:
    """The chores, with everything that the person doesn't know of moved to where they can't see it."""

    def __init__(self, hidden: int):
        self.hidden = hidden

    def task(self, seed):
        task = load_scenario("household/chores").task(seed)
        array, roster = task.start.array.copy(), task.world.roster
        shut = [piece for piece in task.world.house.furniture if piece.container]
        unknown = (array[0, WHERE] == -1) & (array[TRUTH, WHERE] >= 0)
        for sheet in (1, TRUTH):  # The assistant knows, so its guesses might give it away.
            array[sheet, WHERE, unknown] = roster.furniture.index(shut[self.hidden].name)
        return replace(task, start=Scene(array))


def test_the_persons_screen_is_the_same_wherever_unseen_things_are(driver):
    pictures = set()
    for hidden in (0, -1):
        driver.show(Game(Setup(f"{__name__}:Rearranged,hidden={hidden}", title="chores"), print))
        pictures.add(pixels(driver))
    assert len(pictures) == 1


def test_a_false_belief_is_set_beside_the_truth_for_a_spectator_and_kept_from_the_person(driver):
    task = load_scenario(MOVED).task(1)
    before, opening = task.world.summary(task.start)["things"]["keys"], len(task.opening)
    game = driver.show(Game(Setup(MOVED, 1, "spectator"), print))
    after = task.world.summary(game.snapshots[opening].state)["things"]["keys"]
    assert game.snapshots[opening].beliefs == [Believed("keys", before, after, True)]

    game = driver.show(Game(Setup(MOVED, 1), print))
    assert game.snapshots[-1].beliefs == [Believed("keys", before, before, False)]
    assert not driver.says(after)
    driver.click_at(point_at(game, after))
    assert "Pick up the keys" not in driver.labels
    driver.press(pygame.K_ESCAPE)
    driver.click_at(point_at(game, before))
    driver.click("Pick up the keys")
    assert after in game.turn.snapshot.said[0].words
    driver.click("Thanks")
    while not game.episode.over:
        assert use(driver, game, after, "Pick up the keys")
    assert game.episode.success


def test_a_question_is_answered_with_a_click(driver):
    game = driver.show(Game(Setup("household/chores", assistant="helper,talk=ask first"), print))
    while not game.replies:
        driver.press(pygame.K_SPACE)
    asked = game.tick
    driver.press(pygame.K_SPACE)
    assert game.tick == asked
    driver.click(game.replies[0].label)
    assert game.episode.world.actions[game.episode.history[asked][0]] == f"answer {game.episode.goal.name}"
    assert game.snapshots[-1].truth > 0.9


@pytest.mark.parametrize("size", [(800, 600), (1280, 800), (1920, 1080)])
def test_every_part_of_an_estimate_is_shown_and_no_long_text_overlaps(driver, size):
    long, task = "Wé\0\nWWW " * 60, load_scenario("construction/pair").task(0)
    snapshot = Snapshot(
        9,
        task.start,
        [Guess(f"{i} {long}", task.goal, 0.1) for i in range(10)],
        long,
        long,
        beliefs=[Believed(long, long, long, True)] * 4,
        attitudes={2: {"helping": 0.7, "hindering": 0.1, "indifferent": 0.2}},
    )

    class Showing(Screen):
        def draw(self, canvas):
            box = pygame.Rect(10, 10, 290, canvas.box.height - 150)
            MindPanel(scene_of(task.world), long).draw(canvas, box, [snapshot], print)

    driver.resize(size)
    driver.show(Showing())
    driver.check_text()
    assert driver.says("helping 70%")
