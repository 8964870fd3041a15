from dataclasses import replace

import pytest

from otherminds import plugins, run_experiment
from otherminds.agents.learned.checkpoint import Learned
from otherminds.agents.lineup import Lineup
from otherminds.errors import InputError
from otherminds.files.checkpoint import read_header
from otherminds.scenarios import load_scenario
from otherminds.sim.construction.rules import LEFT, RIGHT, STAY
from otherminds.sim.view import PERSON
from tests.grids import gather, task
from tests.networks import lines, trained, whole_and_resumed, write

pytest.importorskip("torch")
QUICK = {"kind": "clone", "recordings": "play.jsonl", "network": {"context": 16, "width": 16}, "batch": 32}
CORRIDOR = "corridor"


@pytest.fixture(autouse=True)
def _named(monkeypatch):
    """Naming it by its module would have each run read and digest the whole package of tests."""
    monkeypatch.setitem(plugins.SCENARIO.built_in, CORRIDOR, "tests.training.test_clone:Corridor")


class Corridor:
    """Even seeds want the green block at the left end, and odd ones the blue at the right."""

    def task(self, seed):
        goals = gather("green", 1, 0, 0), gather("blue", 1, 6, 0)
        made = task([".g.0.b.", "#######", "1######"], *goals, limit=12)
        return replace(made, goal=goals[seed % 2])


def played(folder, scenario, assistant, seed=0):
    return Lineup(load_scenario(scenario), Learned(str(folder), greedy=True), assistant).episode(seed)


def test_a_clone_does_what_the_person_did_for_each_goal_with_an_assistant_or_alone(tmp_path):
    write(tmp_path / "play.jsonl", lines([0, 1] * 3, CORRIDOR) + lines([0, 1] * 2, CORRIDOR, "random"))
    run = trained(tmp_path, **QUICK, scenario=CORRIDOR, updates=200, learning_rate=0.01)
    for assistant in ("none", "random"):
        episodes = [played(run.folder, CORRIDOR, assistant, seed).run() for seed in (0, 1)]
        assert [(e.success, e.tick, e.history[0][PERSON]) for e in episodes] == [
            (True, 5, LEFT),
            (True, 5, RIGHT),
        ]
    assert "kept_out/accuracy" in run.rows[-1]
    assert run.rows[-1]["kept_out/best"] == min(row["kept_out/loss"] for row in run.rows)


def test_it_clones_only_the_humans_and_takes_a_bump_for_staying(tmp_path):
    bumping = lines([0], CORRIDOR, cast={"person": "human"}, actions=[["up"]] * 3, goal=None, last_goal=None)
    write(tmp_path / "play.jsonl", lines(range(4), CORRIDOR) + bumping)
    run = trained(tmp_path, **QUICK, scenario=CORRIDOR, played_by="human", updates=20, learning_rate=0.02)
    assert set(played(run.folder, CORRIDOR, "none").run().history) == {(STAY,)}


def test_a_clone_from_some_houses_acts_in_another(tmp_path):
    write(tmp_path / "play.jsonl", lines(range(2), "household/chores"))
    episode = played(
        trained(tmp_path, **QUICK, scenario="household/chores", updates=2).folder,
        "household/chores",
        "none",
        5,
    )
    legal = episode.world.legal(episode.state, PERSON)
    episode.step()
    assert legal[episode.history[0][PERSON]]


def test_a_run_that_is_stopped_ends_with_the_same_weights(tmp_path, monkeypatch):
    monkeypatch.setattr("otherminds.training.clone.trainer._SAVE_EVERY", 2)
    write(tmp_path / "play.jsonl", lines(range(10), CORRIDOR))
    keys = QUICK | {"scenario": CORRIDOR, "updates": 6, "network": {"memory": 4, "width": 8}}
    whole, resumed = whole_and_resumed(tmp_path, **keys)
    assert (read_header(resumed.folder), resumed.rows) == (read_header(whole.folder), whole.rows)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({}, "has no 'scenario'"),
        ({"scenario": "construction/gather"}, "play.jsonl, line 1: This episode isn't one of the 'scenario'"),
        ({"scenario": CORRIDOR, "played_by": "human"}, "no episode with a step by 'human'"),
    ],
)
def test_a_bad_file_is_refused(keys, message, tmp_path):
    write(tmp_path / "play.jsonl", lines([0], CORRIDOR))
    with pytest.raises(InputError, match=message):
        trained(tmp_path, **QUICK | keys)


def test_a_clone_may_lie_in_a_folder_with_its_worlds_name(tmp_path):
    write(tmp_path / "play.jsonl", lines([0, 1], CORRIDOR))
    keys = QUICK | {"scenario": CORRIDOR, "world": "construction", "updates": 2}
    first = trained(tmp_path, **keys).folder.rename(tmp_path / "construction")
    assert read_header(trained(tmp_path, **keys).folder) == read_header(first)
    design = tmp_path / "e.yaml"
    design.write_text("recordings: play.jsonl\nworld: construction\n", encoding="utf-8")
    run_experiment(design, tmp_path / "results", workers=0)
    assert list((tmp_path / "results").rglob("*.parquet"))
