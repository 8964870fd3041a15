import json

import pygame

from otherminds.play.dialogs import Button, Dialog
from otherminds.play.game import Game
from otherminds.play.setup import Setup
from otherminds.sim.recording import read_recordings
from tests.play.playing import ARROWS, play_by_keys


def replays(path):
    """The file's games as JSON, once each has been seen to reach its final state."""
    for recording in read_recordings(path):
        *_, (state, _) = recording.replay()
        assert recording.final is not None
        assert recording.reaches_final(state)
    return [json.loads(line) for line in path.read_text().splitlines()]


def test_the_person_plays_construction_to_the_end(driver, tmp_path):
    ends, path = [], tmp_path / "games.jsonl"
    game = driver.show(Game(Setup("construction/pair", record=path, keys={"lab": "=1+1"}), ends.append))
    play_by_keys(driver, game, ARROWS)
    [outcome], [record] = ends, replays(path)
    assert outcome.episode.success
    assert record["cast"] == {"person": "human", "assistant": "helper", "tom": "bayes"}
    assert record["lab"] == "=1+1"
    assert all(mine is not None and its is None for mine, its in record["reaction_times"])


def test_a_screen_laid_over_the_game_stops_it_and_its_clock(driver, tmp_path):
    def ask(game):
        if game.tick == 1:
            driver.window.push(Dialog("A question", "", [Button("Answer", driver.window.pop)]))

    path = tmp_path / "games.jsonl"
    game = driver.show(Game(Setup("construction/pair", record=path), print, ask))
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
    game = driver.show(Game(Setup("construction/pair", panel=False, restart=False), print))
    for key in (pygame.K_m, pygame.K_r):
        driver.press(key)
    assert driver.top is game
    assert driver.labels == ["Help (H)", "Pause (P)"]
    assert not game.snapshots[-1].guesses
