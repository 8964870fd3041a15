from types import SimpleNamespace

import pygame
import pytest

from otherminds.experiments.watching import speeches
from otherminds.play.game import Game
from otherminds.play.setup import Setup
from otherminds.renderers.household.labels import Labeller
from otherminds.renderers.scene import scene_of
from otherminds.renderers.snapshot import Moment, Snapshot
from otherminds.scenarios import load_scenario
from otherminds.sim.recording import read_recordings
from tests.homes import home, long_house, played
from tests.play.playing import point_at


@pytest.mark.parametrize(("role", "seat"), [("person", 0), ("assistant", 1)])
def test_a_player_has_their_own_view_beside_a_plan_that_still_takes_clicks(
    driver, simulator, role, seat, tmp_path
):
    setup = Setup(
        "household/chores,rooms=3",
        role=role,
        body="habitat",
        record=tmp_path / "games.jsonl",
        tom="bayes,particles=300",
    )
    game = driver.show(Game(setup, lambda outcome: None))
    assert list(game.turn.snapshot.views) == [seat]
    assert game.table.stage.left > 200
    driver.check_text()
    driver.click_at(point_at(game, "counter"))
    driver.click("Go")
    assert game.episode.tick > 0
    assert game.episode.world.actions[game.episode.history[0][seat]].startswith(("navigate", "explore"))
    [recording] = read_recordings(setup.record)
    *_, (state, _) = recording.replay()
    assert state.figures[seat].pose == game.episode.state.figures[seat].pose


def test_a_player_reads_what_is_said_behind_their_back(simulator, monkeypatch):
    task = home(house=long_house())
    task = load_scenario(SimpleNamespace(task=lambda seed: task), body="habitat").task(0)
    view = played(task, "navigate cupboard", "navigate cupboard, ask mug to desk").view(0)
    scene, bubbles = scene_of(task.world), []
    monkeypatch.setattr(Labeller, "bubble", lambda self, words, box: bubbles.append(words))
    snapshot = Snapshot(2, scene.as_seen(view.percept), said=speeches(view.events), viewer=0)
    scene.draw(pygame.Surface((600, 400)), pygame.Rect(0, 0, 600, 400), Moment.at(snapshot))
    assert bubbles == ["The assistant, out of sight: I think you want to mug to desk. Is that right?"]
