"""A game's timing, its buttons, its recording, and what it asks of the worker."""

import errno
import os
import threading
import weakref

import numba
import pygame
import pytest

from otherminds import Estimate
from otherminds.errors import InputError
from otherminds.play.dialogs import Button, Dialog
from otherminds.play.game import Game
from otherminds.play.setup import Setup
from otherminds.renderers.construction.room import backdrop
from otherminds.sim.construction.world import Construction
from otherminds.sim.recording import read_recordings
from tests.play.playing import replays

PAIR = "construction/pair"


def test_a_screen_laid_over_the_game_stops_it_and_its_clock(driver, tmp_path):
    def ask(game):
        if game.tick == 1:
            driver.window.push(Dialog("A question", "", [Button("Answer", driver.window.pop)]))

    path = tmp_path / "games.jsonl"
    game = driver.show(Game(Setup(PAIR, record=path), print, ask))
    driver.frame(7)
    driver.press(pygame.K_x)
    driver.press(pygame.K_x)
    driver.frame(100)
    assert game.tick == 1
    driver.click("Answer")
    driver.press(pygame.K_x)
    driver.window.quit()
    driver.frame()
    [record] = replays(path)
    first, second = (times[0] for times in record["reaction_times"])
    assert 7 <= first < 8
    assert second < 2


def test_a_setup_can_withhold_the_panel_and_restarting(driver):
    game = driver.show(Game(Setup(PAIR, panel=False, restart=False), print))
    for key in (pygame.K_m, pygame.K_r):
        driver.press(key)
    assert driver.top is game
    assert driver.labels == ["Help (H)", "Pause (P)"]
    assert not game.snapshots[-1].guesses


def test_time_waits_for_the_player_unless_it_is_real(driver):
    for real_time, ticks in ((False, 1), (True, 4)):
        game = driver.show(Game(Setup(PAIR, assistant="random", real_time=real_time, pace=2), print))
        assert game.tick == 0
        driver.press(pygame.K_x, settle=False)
        for _ in range(30):  # Seven and a half seconds.
            driver.frame()
        assert game.tick == ticks


def test_a_pause_stops_real_time(driver):
    game = driver.show(Game(Setup(PAIR, assistant="random", real_time=True), print))
    driver.press(pygame.K_x, settle=False)
    driver.frame()
    driver.press(pygame.K_p)
    for _ in range(10):
        driver.frame(5)
    assert driver.says("Paused")
    assert game.tick == 1
    driver.click("Resume", settle=False)
    driver.until(lambda: game.tick == 3)


def test_an_agent_is_drawn_between_cells_on_its_way(driver):
    game = driver.show(Game(Setup(PAIR), print))
    driver.press(pygame.K_x, settle=False)
    driver.until(lambda: game.tick == 1)
    driver.frame(0.05)
    assert (game.moment.before.tick, game.moment.after.tick) == (0, 1)
    assert 0.2 < game.moment.progress < 0.8


def test_restarting_keeps_the_attempt_and_deals_the_same_task(driver, tmp_path):
    path = tmp_path / "games.jsonl"
    game = driver.show(Game(Setup(PAIR, 4, record=path), print))
    driver.type("xx")
    driver.press(pygame.K_r)
    driver.click("Restart")
    assert game.tick == 0
    driver.type("x")
    driver.post(pygame.QUIT)
    driver.settle()
    driver.frame()
    first, second = replays(path)
    assert (len(first["actions"]), len(second["actions"])) == (2, 1)
    assert first["unfinished"]
    assert (first["map"], first["goal"]) == (second["map"], second["goal"])


def test_a_game_that_is_left_before_its_first_step_is_not_recorded(driver, tmp_path):
    driver.show(Game(Setup(PAIR, record=tmp_path / "new" / "games.jsonl"), print))
    driver.window.quit()
    driver.frame()
    assert list((tmp_path / "new").iterdir()) == []


def test_a_world_that_cannot_be_recorded_is_played_all_the_same(driver, tmp_path, monkeypatch):
    def refuse(*_):
        raise InputError("Give it its own `save`.")

    monkeypatch.setattr(Construction, "save", refuse)
    game = driver.show(Game(Setup(PAIR, record=tmp_path / "games.jsonl"), print))
    driver.press(pygame.K_x)
    assert game.tick == 1
    assert driver.says("Not saved. Give it its own")


def test_every_step_can_be_read_back_before_the_game_has_ended(driver, tmp_path):
    path = tmp_path / "games.jsonl"
    driver.show(Game(Setup(PAIR, record=path), print))
    for key in (pygame.K_w, pygame.K_LEFT, pygame.K_SPACE):
        driver.press(key)
    [recording] = read_recordings(path)
    assert [recording.world.actions[step[0]] for step in recording.actions] == ["up", "left", "interact"]


def test_a_full_disk_is_announced_and_loses_nothing_once_there_is_room(driver, tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    path = tmp_path / "games.jsonl"
    driver.show(Game(Setup(PAIR, record=path), print))
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        driver.press(pygame.K_x)
        assert driver.says("Not saved.")
    driver.press(pygame.K_x)
    assert not driver.says("Not saved.")
    driver.window.quit()
    driver.frame()
    assert len(replays(path)[0]["actions"]) == 2


class Ponderous:
    """A ToM module that thinks until it is let go."""

    def __init__(self):
        self.released, self.threads = threading.Event(), set()

    def reset(self, briefing, rng):
        self.prior = briefing.prior

    def observe(self, view):
        self.threads.add(threading.current_thread())
        assert self.released.wait(60)

    def estimate(self):
        return Estimate(goals=self.prior)


def test_the_window_answers_while_an_agent_thinks(driver, monkeypatch):
    mind = Ponderous()
    monkeypatch.setitem(globals(), "ponderous", lambda: mind)
    mind.released.set()
    game = driver.show(Game(Setup(PAIR, tom=f"{__name__}:ponderous"), print))
    mind.released.clear()
    driver.post(pygame.KEYDOWN, key=pygame.K_x, unicode="x")
    for _ in range(3):
        driver.window.frame(1)
    assert driver.says("Thinking")
    driver.post(pygame.KEYDOWN, key=pygame.K_h, unicode="h")
    driver.window.frame(1)
    assert driver.says("How to play")
    mind.released.set()
    driver.click("Back")
    assert game.tick == 1
    assert game.snapshots[-1].guesses
    assert threading.main_thread() not in mind.threads


def test_the_window_says_so_while_a_kernel_compiles(driver):
    begun, released = threading.Event(), threading.Event()

    def compile_slowly():
        numba.njit(lambda: 0)()
        begun.set()
        assert released.wait(60)

    driver.window.worker.submit(compile_slowly)
    driver.window.show(Game(Setup(PAIR), print))
    assert begun.wait(60)
    driver.window.frame(75)
    released.set()
    assert driver.says("Compiling") and driver.says("1:15")
    driver.settle()
    assert not driver.window.worker.compiling


@pytest.mark.parametrize(
    ("pressed", "actions"),
    [
        ({"key": ord("ц"), "scancode": pygame.KSCAN_W}, ["up"]),
        ({"key": pygame.K_SEMICOLON, "unicode": ".", "mod": pygame.KMOD_LSHIFT}, ["stay"]),
        ({"key": pygame.K_KP_ENTER}, ["interact"]),
        ({"key": pygame.K_w, "mod": pygame.KMOD_LGUI}, []),
    ],
    ids=["Russian", "French", "keypad", "Cmd+W"],
)
def test_keys_work_on_other_keyboards_and_shortcuts_move_nobody(driver, pressed, actions):
    game = driver.show(Game(Setup(PAIR, assistant="none", panel=False), print))
    driver.post(pygame.KEYDOWN, **pressed)
    driver.settle()
    assert [game.episode.world.actions[step[0]] for step in game.episode.history] == actions


def test_a_key_that_is_held_down_moves_again_but_presses_no_button_again(driver):
    game = driver.show(Game(Setup(PAIR), print))
    for key in (pygame.K_m, pygame.K_m, pygame.K_x, pygame.K_x):
        driver.post(pygame.KEYDOWN, key=key, unicode="")
        driver.settle()
    assert not game.panel_open
    assert game.tick == 2


@pytest.mark.parametrize("partner", ["oracle", "none", "nearest"])
def test_any_partner_can_be_played_with(driver, partner):
    game = driver.show(Game(Setup(PAIR, assistant=partner), print))
    driver.press(pygame.K_x)
    assert driver.says("AN ONLOOKER’S" if partner == "none" else "THE ASSISTANT’S")
    assert (game.snapshots[-1].truth == 1) == (partner == "oracle")


def test_a_game_that_was_left_is_freed(driver):
    first = weakref.ref(driver.show(Game(Setup(PAIR), print)))
    for seed in (1, 2):
        driver.show(Game(Setup(PAIR, seed), print))
    assert first() is None
    assert backdrop.cache_info().currsize == 1
