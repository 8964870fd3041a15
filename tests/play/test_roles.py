"""A whole game in each role and each world, from the start to the end screen."""

import pygame
import pytest

from otherminds.agents.lineup import Lineup
from otherminds.play.app import App
from otherminds.play.ending import Ending
from otherminds.play.replay import Replay
from otherminds.play.setup import Setup
from otherminds.scenarios import load_scenario
from otherminds.sim.recording import read_recordings
from otherminds.sim.recording.recovery import read_with_journals
from otherminds.sim.solver import Solver
from tests.play.playing import ARROWS, LETTERS, play_by_keys, player, point_at, replays, tidy_by_mouse

PAIR, TIDY, MOVED = "construction/pair", "household/tidy,rooms=3", "household/moved,witnessed=false"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "games.jsonl"


@pytest.fixture
def start(driver, path):
    def start(scenario, role, seed=0, settle=True, **more):
        setup = Setup(scenario, seed, role, record=path, **more)
        App(driver.window, setup).start(setup, False)
        game = driver.top
        driver.settle() if settle else driver.until(lambda: game.snapshots)
        return game

    return start


def finished(driver, path, world=None):
    assert isinstance(driver.top, Ending)
    driver.check_text()
    [record] = replays(path, world)
    assert record["success"]
    assert driver.says(f"Done in {len(record['actions'])} step")
    return record


def figure_beside(driver, label):
    return driver.texts[driver.texts.index(label) + 1]


@pytest.mark.parametrize("scenario", ["construction/routine,limit=9", "household/routine,rooms=3,limit=9"])
def test_a_routine_can_be_watched_though_its_goal_is_no_candidate(driver, start, path, scenario):
    start(scenario, "spectator", settle=False)
    driver.until(lambda: isinstance(driver.top, Ending))
    [record] = replays(path)
    assert record["cast"]["person"] == "habit" and "goal" not in record
    goal = driver.window.screens[0].episode.goal
    driver.show(Replay("routine", read_recordings(path), "bayes", driver.window.quit))
    assert str(goal) in driver.texts


def test_the_person_in_construction_is_compared_with_a_simulated_one(driver, start, path):
    play_by_keys(driver, start(PAIR, "person", keys={"lab": "=1+1"}), ARROWS)
    record = finished(driver, path)
    assert record["cast"] == {"person": "human", "assistant": "helper", "tom": "bayes"}
    assert record["lab"] == "=1+1"
    assert all(mine is not None and its is None for mine, its in record["reaction_times"])
    for assistant, label in (("none", "alone"), ("helper", "helped")):
        steps = Lineup(load_scenario(PAIR), assistant=assistant).episode(0).run().tick
        assert figure_beside(driver, f"A simulated person, {label}") == str(steps)


def test_the_assistant_in_construction_is_scored_on_their_guesses(driver, start, path):
    game = start(PAIR, "assistant")
    driver.type("xx")
    driver.press(pygame.K_g)
    driver.type(str(game.episode.goal))
    driver.press(pygame.K_RETURN)
    assert driver.says("YOUR GUESS")
    [(_, if_killed_now)] = read_with_journals(path)
    assert if_killed_now["guesses"] == [[2, if_killed_now["goal"]]]
    play_by_keys(driver, game, seat=1)
    record = finished(driver, path)
    assert record["guesses"] == [[2, record["goal"]]]
    assert figure_beside(driver, "You") == f"{1 - 2 / len(record['actions']):.0%}, for good from step 2"
    assert driver.says("The ToM module, bayes")


def test_the_opponent_in_construction(driver, start, path):
    play_by_keys(driver, start(PAIR, "opponent"))
    assert finished(driver, path)["cast"]["assistant"] == "hinderer"
    assert driver.says("A simulated person, hindered")


def test_two_at_one_keyboard_each_have_their_own_keys(driver, start, path):
    game = start(PAIR, "duo")
    first, second, pressed = player(game, 0), player(game, 1), []
    while not game.episode.over:
        pressed.append([first(), second()])
        driver.press(LETTERS[pressed[-1][0]])
        assert driver.says("Waiting for player 2")
        driver.press(ARROWS[pressed[-1][1]])
    record = finished(driver, path)
    assert record["actions"] == pressed
    assert record["cast"] == {"person": "human", "assistant": "human"}


@pytest.mark.parametrize("scenario", [PAIR, MOVED])
def test_a_spectator_sees_the_very_episode_that_run_gives(driver, start, path, scenario):
    start(scenario, "spectator", 1)
    episode = Lineup(load_scenario(scenario)).episode(1).run()
    assert finished(driver, path)["actions"] == [
        [episode.world.actions[a] for a in s] for s in episode.history
    ]


def test_the_person_in_the_household_plays_by_mouse(driver, start, path):
    tidy_by_mouse(driver, start(TIDY, "person"))
    record = finished(driver, path)
    # A walk goes on by itself, and only the step that was clicked for has a reaction time.
    assert {times[0] is None for times in record["reaction_times"]} == {True, False}


def test_the_opponent_in_the_household(driver, start, path):
    game = start(MOVED, "opponent")
    tidy_by_mouse(driver, game)
    assert finished(driver, path)["cast"]["assistant"] == "hinderer"


def test_the_assistant_in_the_household_can_say_where_something_is(driver, start, path):
    game = start(MOVED, "assistant")
    while not game.episode.world.sees(game.episode.state, 1, 0):
        driver.click("Wait")
    driver.click_at(point_at(game, 0))
    driver.click("Say where to find")
    driver.click("keys")
    while not game.episode.over:
        driver.press(pygame.K_SPACE)
    assert [step[1] for step in finished(driver, path)["actions"]].count("tell keys") == 1


@pytest.mark.parametrize(("role", "seat"), [("person", 0), ("assistant", 1)])
def test_a_plain_world_is_played_by_buttons_with_a_plug_in_watching(
    driver, start, path, root, pantry, role, seat, monkeypatch
):
    monkeypatch.setattr(Solver, "budget", 100)  # Plain worlds are rolled forward in Python.
    game = start(pantry, role, tom=f"{root / 'examples' / 'tally.py'}:Tally")
    choose, names = player(game, seat), game.episode.world.actions
    assert driver.says("wants tea and milk") == (seat == 0)
    while not game.episode.over:
        tick, name = game.tick, choose()
        driver.click(f"{names.index(name) + 1}  {name}")
        assert game.tick == tick + (2 if name.startswith("take") else 1) or game.episode.over
    finished(driver, path, pantry.replace("Breakfast", "Pantry"))


def test_the_assistant_remembers_only_the_one_who_is_named_and_says_so(driver, start):
    game = start(PAIR, "person", remember="../one")
    assert driver.says("It is meeting ../one for the first time")
    fresh = game.snapshots[0].truth
    play_by_keys(driver, game)
    assert driver.says("Remembered, as ../one.")
    driver.click("Try again")
    assert driver.says("It remembers ../one")
    assert driver.top.snapshots[0].truth > 1.2 * fresh
    assert start(PAIR, "person", remember="another").snapshots[0].truth == fresh


def test_one_who_wants_a_snack_can_go_without(driver, start, path):
    start("household/snack", "person")
    driver.click("Go without")
    assert finished(driver, path)["actions"][0][0] == "go without"


def test_a_housemates_attitude_is_in_the_panel(driver, start):
    start("household/rival", "person")
    assert driver.says("WHAT THE OTHERS ARE UP TO")
    assert driver.says("hindering")
