"""Recordings of episodes with a body replay from its answers alone."""

import json
from pathlib import Path

import pytest

from otherminds.agents.lineup import Lineup
from otherminds.errors import InputError
from otherminds.experiments.watching import recorded_estimates
from otherminds.scenarios import load_scenario
from otherminds.sim.recording import Journal, read_recordings, record
from otherminds.tom.bayes import Bayes

IN_HABITAT = Path(__file__).with_name("moved.jsonl")
"""From `otherminds run household/moved,rooms=3,witnessed=false --body habitat --seed 1 --record`."""


def read(folder, saved):
    (path := folder / "episode.jsonl").write_text(json.dumps(saved) + "\n", encoding="utf-8")
    return next(read_recordings(path))


def told(world, state, agents):
    """In names, which don't depend on how things are numbered."""
    seen = [world.describe(world.perceive(state, agent)) for agent in agents]
    return world.summary(state), seen, [figure and figure.pose for figure in state.figures]


@pytest.mark.parametrize("assistant", ["none", "random"])
def test_a_replay_has_every_pose_and_view_of_the_episode(simulator, assistant, tmp_path):
    episode = Lineup(
        load_scenario("household/rival,rooms=4,limit=40,body=habitat"), "noisy", assistant
    ).episode(2)
    agents = [agent for agent in range(3) if episode.world.has(episode.state, agent)]
    journal, live = Journal(tmp_path / "games.jsonl"), [told(episode.world, episode.state, agents)]
    journal.begin(episode, scenario="rival", cast={})
    while not episode.over:
        episode.step()
        journal.step(episode)
        live.append(told(episode.world, episode.state, agents))
    journal.end(episode)
    for recording in (
        read(tmp_path, record(episode, scenario="rival", cast={})),
        *read_recordings(journal.path),
    ):
        assert [told(recording.world, state, agents) for state, _ in recording.replay()] == live


def test_a_recording_from_habitat_replays_and_is_read_without_it(no_habitat):
    [recording] = read_recordings(IN_HABITAT)
    states = [state for state, _ in recording.replay()]
    assert recording.reaches_final(states[-1])
    before, after = (recording.world.summary(states[i])["things"]["keys"] for i in (0, recording.opening))
    minds = list(recorded_estimates(recording, Bayes(particles=200)))[recording.opening].perspectives
    assert (minds.thinks("keys", 0), minds.thinks("keys")) == (before, after)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda saved: saved.pop("survey"), "both its 'survey' and its 'answers'"),
        (lambda saved: saved["survey"]["metres"].pop(), "lengths for"),
        (lambda saved: saved["answers"].pop(), "Only the body can say"),
        (lambda saved: saved.pop("first_answers"), "at step 0: Give a list"),
        (lambda saved: saved["answers"][2].pop(), "at step 3: Give a list"),
        (lambda saved: saved["answers"][0][1].update(things=[900]), "'things' has 900"),
        (lambda saved: saved["answers"][0][1].update(spot=900), "'spot' has 900"),
        (lambda saved: saved["answers"][0][1].update(pose=[1, 2]), "pose"),
    ],
)
def test_damaged_answers_are_refused(spoil, message, tmp_path):
    spoil(saved := json.loads(IN_HABITAT.read_text(encoding="utf-8")))
    with pytest.raises(InputError, match=f"line 1: .*{message}"):
        read(tmp_path, saved)
