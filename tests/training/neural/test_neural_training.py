import numpy as np
import pytest

from otherminds.agents.lineup import Lineup
from otherminds.errors import InputError
from otherminds.experiments.watching import recorded_estimates
from otherminds.files.checkpoint import read_header
from otherminds.files.yaml_file import read_yaml
from otherminds.scenarios import load_scenario
from otherminds.sim.recording import recording_of
from otherminds.sim.view import ASSISTANT
from otherminds.tom.neural import Neural
from tests.networks import TINY, lines, trained, whole_and_resumed, write

pytest.importorskip("torch")
QUICK = {"kind": "neural", "network": TINY, "learning_rate": 0.03, "batch": 4, "episodes": 1}
MEDDLER = "otherminds.agents.meddler:Meddler"
GATHER = QUICK | {"scenarios": "construction/gather", "assistants": MEDDLER}


def halfway_accuracy(folder):
    """On episodes that no training saw. Chance is 1 in 16."""
    mind, right = Neural(str(folder)), []
    for line in lines(range(100, 110)):
        half = recording_of(line | {"actions": line["actions"][: len(line["actions"]) // 2]}, "", 1)
        *_, estimate = recorded_estimates(half, mind)
        right.append(half.goals[np.argmax(estimate.goals)] == half.goal)
    return np.mean(right)


def test_it_learns_to_read_simulated_people(tmp_path):
    run = trained(tmp_path, **GATHER, population=16, ticks=32, updates=50)
    assert halfway_accuracy(run.folder) >= 0.7
    assert run.rows[-1]["kept_out/action_loss"] < run.rows[0]["action_loss"]


def test_recordings_with_no_goals_teach_goals_through_the_actions(tmp_path):
    write(tmp_path / "play.jsonl", lines(range(12), goal=None, last_goal=None))
    run = trained(tmp_path, **QUICK, recordings="play.jsonl", updates=60)
    assert "goal_loss" not in run.rows[-1]
    assert halfway_accuracy(run.folder) >= 0.5


def test_it_learns_that_people_have_favourites(tmp_path):
    keys = GATHER | {"episodes": 3, "ticks": 2, "favourites": 1, "population": 30, "updates": 50}
    mind, episode = (
        Neural(str(trained(tmp_path, **keys).folder)),
        Lineup(load_scenario("construction/gather")).episode(0),
    )
    memory = {"version": 1, "goals": {str(episode.task.goals[5]): 2}}
    mind.reset(episode.task.briefing(ASSISTANT, memory=memory), np.random.default_rng(0))
    mind.observe(episode.view(ASSISTANT))
    assert np.argmax(mind.estimate().goals) == 5


def test_it_learns_what_one_who_missed_a_move_believes(tmp_path):
    keys = QUICK | {"scenarios": "household/moved", "assistants": MEDDLER, "population": 6, "ticks": 20}
    mind = Neural(str(trained(tmp_path, **keys, updates=30).folder))
    episode = Lineup(load_scenario("household/moved,witnessed=false"), None, "random").episode(1)
    mind.reset(episode.task.briefing(ASSISTANT), np.random.default_rng(0))
    mind.observe(episode.view(ASSISTANT))
    for _ in episode.task.opening:
        episode.step()
        mind.observe(episode.view(ASSISTANT))
    beliefs = mind.estimate().hypotheses[0].belief, episode.view(0).percept, episode.view(1).percept
    supposed, theirs, true = (episode.world.solver.whereabouts(belief, "keys") for belief in beliefs)
    assert supposed == theirs != true


def test_a_run_that_is_stopped_ends_with_the_same_weights(tmp_path, monkeypatch, pantry):
    monkeypatch.setattr("otherminds.training.neural.trainer._SAVE_EVERY", 2)
    keys = QUICK | {
        "scenarios": pantry,
        "assistants": "random",
        "population": 4,
        "episodes": 2,
        "ticks": 5,
        "updates": 6,
    }
    whole, resumed = whole_and_resumed(tmp_path, **keys)
    assert (read_header(resumed.folder), resumed.rows) == (read_header(whole.folder), whole.rows)


def test_no_input_holds_the_goal():
    from otherminds.training.neural.lessons import UNKNOWN, recorded

    [line] = lines([0])
    told, untold = (
        recorded(recording_of(line | {"goal": goal, "last_goal": goal}, "", 1), 16) for goal in (3, None)
    )
    assert len(told) == len(line["actions"]) // 16 + 1
    for one, other in zip(told, untold, strict=True):
        assert np.array_equal(one.goals, other.goals) and np.array_equal(one.common, other.common)
        assert (set(one.truth), set(other.truth)) == ({3}, {UNKNOWN})


def test_of_many_goals_a_lesson_keeps_the_true_one():
    from otherminds.training.neural.lessons import simulated

    episode = Lineup(load_scenario("construction/blueprint"), None, "none").episode(0)
    lesson = simulated(episode, 2)
    assert len(lesson.names) == 64 < len(episode.task.goals)
    assert lesson.names[lesson.truth[0]] == str(episode.goal)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({}, "nothing to train on"),
        (GATHER | {"people": "myopik"}, r"line \d+: Unknown person 'myopik'"),
        (GATHER | {"scenarios": ["construction/pair", "household/tidy"]}, "one for each world"),
        (GATHER | {"ticks": 2000, "batch": 100}, "limit is 100,000"),
        ({"recordings": "play.jsonl", "people": "noisy"}, "'people' is for simulated people"),
        ({"recordings": "lost.jsonl"}, "no file lost.jsonl"),
        ({"recordings": "unplayed.jsonl"}, "no episode with a step"),
        ({"recordings": ["play.jsonl", "house.jsonl"]}, r"house.jsonl, line 1: .*one for each world"),
    ],
)
def test_a_bad_file_is_refused_before_anything_is_written(keys, message, tmp_path):
    for name, scenario in (("play", "construction/pair"), ("house", "household/snack")):
        write(tmp_path / f"{name}.jsonl", lines([0], scenario))
    write(tmp_path / "unplayed.jsonl", lines([0], "construction/pair", actions=[]))
    with pytest.raises(InputError, match=message):
        trained(tmp_path, **QUICK | keys)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("name", ["neural", "neural-house"])
def test_the_shipped_files_are_sound(name, root):
    from otherminds.training.neural import Design

    with read_yaml(root / "examples" / "training" / f"{name}.yaml", Design, "'scenarios'") as design:
        assert design.kind == "neural"
