import pytest

from otherminds.play.game import Game
from otherminds.play.setup import Setup
from otherminds.sim.recording import read_recordings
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
