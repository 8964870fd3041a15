"""From screen to screen, at three sizes, and the commands that open the window."""

import errno
import os
import sys
import types

import pygame
import pytest
from typer.testing import CliRunner

from otherminds.cli import app
from otherminds.errors import InputError
from otherminds.files.folders import data_folder
from otherminds.play.app import App
from otherminds.play.ending import Ending
from otherminds.play.menu import Menu
from otherminds.play.replay import Replay
from otherminds.play.setup import Setup
from otherminds.play.window import Window
from otherminds.sim.recording import read_recordings
from tests.play.driver import Driver
from tests.play.playing import play_by_keys, replays

SIZES = (1920, 1080), (1280, 800), (1003, 611), (800, 600)


def menu(driver):
    App(driver.window, Setup("construction/gather")).menu()
    driver.settle()


def look(driver):
    for size in SIZES:
        driver.resize(size)
        driver.check_text()


def otherminds(*arguments):
    return CliRunner().invoke(app, [*map(str, arguments)], catch_exceptions=False)


def test_from_the_menu_through_a_chosen_goal_to_the_replay_and_the_next_task(driver):
    menu(driver)
    for label in ("construction/pair", "nearest", "Goal: dealt"):
        driver.click(label)
    look(driver)
    driver.click("Play")
    look(driver)
    chosen = driver.labels[-1]
    driver.click(chosen)
    game = driver.top
    for key in (pygame.K_h, pygame.K_p, pygame.K_r):
        driver.press(key)
        look(driver)
        driver.press(pygame.K_ESCAPE)
    look(driver)
    play_by_keys(driver, game)
    look(driver)
    [path] = (data_folder() / "games").glob("*-construction-pair.jsonl")
    assert replays(path)[-1]["cast"]["assistant"] == "nearest"
    assert str([*read_recordings(path)][-1].goal) == chosen
    driver.click("Watch the replay")
    look(driver)
    assert driver.says("GOAL ACHIEVED")
    driver.press(pygame.K_ESCAPE)
    assert isinstance(driver.top, Ending)
    driver.click("Next task")
    driver.click(chosen)
    assert driver.top.setup.seed == 1


def test_the_partners_on_offer_follow_the_role(driver):
    menu(driver)
    assert {"noisy", "construction/scripts"}.isdisjoint(driver.labels)
    for label in ("The assistant", "noisy", "Time: turn-based", "Play"):
        driver.click(label)
    assert driver.top.match.cast == {"person": "noisy", "assistant": "human"}
    assert driver.top.setup.real_time


def test_what_cannot_be_played_leads_back_to_the_menu(driver):
    menu(driver)
    for label in ("household/moved", "Two players", "Play"):
        driver.click(label)
    assert driver.says("Choose a Construction scenario.")
    driver.click("Back to the menu")
    assert isinstance(driver.top, Menu)
    assert driver.top.setup.role == "duo"


@pytest.mark.parametrize("scenario", ["household/chores", "household/tidy", "construction/blueprint"])
def test_no_text_of_a_game_overlaps_or_is_cut_short(driver, scenario):
    App(driver.window, Setup(scenario)).start(Setup(scenario), False)
    driver.settle()
    look(driver)
    assert driver.window.canvas.shortened == []


@pytest.fixture
def two_episodes(tmp_path):
    path = tmp_path / "two.jsonl"
    otherminds("run", "construction/gather", "--assistant", "none", "--episodes", 2, "--record", path)
    return path


def test_a_replay_is_stepped_scrubbed_sped_up_and_turned_over(driver, two_episodes):
    first, second = read_recordings(two_episodes)
    driver.window.show(replay := Replay("two", read_recordings(two_episodes), "bayes", driver.window.quit))
    driver.until(lambda: replay.reel)
    driver.press(pygame.K_END)
    driver.press(pygame.K_LEFT)
    assert driver.says(f"step {len(first.actions) - 1} of {len(first.actions)}")
    driver.click_at((replay.slider.right - 1, replay.slider.centery))
    assert replay.position == len(first.actions)
    driver.post(pygame.MOUSEBUTTONDOWN, pos=replay.slider.center, button=1)
    driver.frame()
    assert abs(replay.position - len(first.actions) / 2) <= 0.5
    driver.post(pygame.MOUSEMOTION, pos=(0, 0))
    driver.post(pygame.MOUSEBUTTONUP, pos=(0, 0), button=1)
    driver.click(">")
    assert replay.position == 1
    driver.press(pygame.K_UP)
    driver.press(pygame.K_SPACE, settle=False)
    assert replay.position == 1 + 0.25 * 2 * 3  # A quarter of a second, at twice three steps a second.
    driver.press(pygame.K_PAGEDOWN)
    assert driver.says(f"step {len(second.actions)} of {len(second.actions)}")
    assert driver.says("episode 2")


def test_a_replay_is_watched_again_with_another_module(driver, two_episodes, root):
    tally = f"{root / 'examples' / 'tally.py'}:Tally,patience=1"
    replay = driver.show(Replay("two", read_recordings(two_episodes), tally, driver.window.quit))
    assert replay.reel.snapshots[-1].truth == pytest.approx(1 / 16)  # With such patience it never learns.
    driver.press(pygame.K_t)
    driver.click("bayes")
    assert replay.position == replay.last
    assert replay.reel.snapshots[-1].truth > 0.9


def test_the_commands_open_the_window(monkeypatch, tmp_path):
    def run(window, screen=None):
        driver = Driver(window)
        driver.show(screen) if screen else driver.settle()
        driver.type("xx")
        seen.append(driver.texts)

    seen, path = [], tmp_path / "new folder" / "games.jsonl"
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(Window, "run", run)
    otherminds("play")
    assert otherminds("play", "construction/pair", "--record", path).output == f"Saved in {path}\n"
    otherminds("replay", path, "--window")
    assert ["SCENARIO" in seen[0], "YOUR GOAL" in seen[1], "step 2 of 2" in seen[2]] == [True] * 3
    with pytest.raises(InputError, match="has no episode 3"):
        otherminds("replay", path, "--window", "--episode", 3)


@pytest.mark.parametrize("ending", ["Ctrl-C", "full disk"])
def test_play_says_what_was_saved_however_it_ends(monkeypatch, tmp_path, ending):
    def full(_):
        raise OSError(errno.ENOSPC, "")

    def run(window):
        driver = Driver(window)
        driver.settle()
        driver.type("x")
        if ending == "Ctrl-C":
            raise KeyboardInterrupt
        monkeypatch.setattr(os, "fsync", full)
        driver.type("x")

    path = tmp_path / "games.jsonl"
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(Window, "run", run)
    result = CliRunner().invoke(app, ["play", "construction/pair", "--record", str(path)])
    assert f"Saved in {path}" in result.output
    assert ("Not every step was saved" in str(result.exception)) == (ending == "full disk")
    assert [len(recording.actions) for recording in read_recordings(path)] == [1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["construction/gahter"], "Did you mean 'construction/gather'"),
        (["--role", "spectater"], "Did you mean 'spectator'"),
        (["--assistant", "helpr"], "Did you mean 'helper'"),
        (["--role", "assistant", "--choose-goal"], "no goal to choose"),
        (["--role", "duo", "--assistant", "helper"], "Leave out --assistant"),
        (["--role", "assistant", "--remember", "A"], "Leave out --remember"),
        (["--size", "640x480"], "from 800x600"),
        (["--record", __file__], "Choose another name"),
    ],
)
def test_bad_input_is_refused_before_a_window_opens(monkeypatch, arguments, message):
    monkeypatch.setattr(pygame.display, "init", lambda: pytest.fail("A window was opened."))
    with pytest.raises(InputError, match=message):
        otherminds("play", *arguments)


@pytest.mark.parametrize("failure", ["fallback", "error", "unset"])
def test_with_no_display_the_message_says_what_to_do(monkeypatch, failure):
    def init():
        if failure == "error":
            raise pygame.error("No available video device")

    for name in ("SDL_VIDEODRIVER", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("DISPLAY", "" if failure == "unset" else "none")
    monkeypatch.setattr(pygame.display, "init", init)
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "offscreen")
    with pytest.raises(InputError, match=r"no display.*ssh -X"):
        otherminds("play")


@pytest.mark.parametrize("module", [types.ModuleType("pygame"), None], ids=["plain", "broken"])
@pytest.mark.parametrize("command", [["play"], ["replay", "games.jsonl", "--window"]])
def test_with_pygame_over_pygame_ce_the_message_says_what_to_do(monkeypatch, module, command):
    monkeypatch.setitem(sys.modules, "pygame", module)
    with pytest.raises(InputError, match=r"uninstall -y pygame pygame-ce && .* install pygame-ce"):
        otherminds(*command)
