"""What a row of results says."""

import json
import math
import shlex
import subprocess
import sys

import pytest

from otherminds import InputError, load_results, run_experiment
from otherminds.agents.lineup import Lineup
from otherminds.scenarios import load_scenario
from otherminds.sim.recording import recording_of

MINDS = """
import numpy as np
from otherminds import Estimate

class Flat:
    def reset(self, briefing, rng):
        self.briefing, self.rng = briefing, rng
    def observe(self, view):
        pass
    def estimate(self):
        goals, actions = self.briefing.goals, self.briefing.world.actions
        return Estimate(goals=np.ones(len(goals)), next_action=np.ones(len(actions)))

class Restless(Flat):
    def estimate(self):  # It draws from the assistant's stream, so one more call would change the episode.
        return Estimate(goals=self.rng.random(len(self.briefing.goals)) ** 50)

class Counting(Flat):
    def estimate(self):  # Sure of the action whose number is that of the episodes that it has seen.
        return Estimate(next_action=np.eye(len(self.briefing.world.actions))[self.memory()["seen"] - 1])
    def memory(self):
        return {"seen": 1 + (self.briefing.memory or {"seen": 0})["seen"]}
"""


@pytest.fixture
def rows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my minds.py").write_text(MINDS, encoding="utf-8")

    def run(**keys):
        assert run_experiment(keys, "out", workers=0).failed == 0
        return load_results("out").to_pylist()

    return run


def mean(row, column):
    return sum(n * x for n, x in zip(row["choices"], row[column], strict=True) if n) / sum(row["choices"])


@pytest.mark.parametrize("scenario", ["construction/pair", "household/moved"])
def test_scoring_changes_no_episode(rows, scenario):
    found = rows(scenarios=scenario, toms=["bayes", "my minds.py:Restless"], seeds=2, first_seed=7)
    assert [(row["assistant"], row["tom"], row["seed"]) for row in found if row["seed"] == 7] == [
        ("helper", "bayes", 7),
        ("helper", "my minds.py:Restless", 7),
        ("none", None, 7),
        ("oracle", None, 7),
    ]
    for row in found:
        lineup = Lineup(load_scenario(scenario), row["person"], row["assistant"], row["tom"])
        episode = lineup.episode(row["seed"]).run()
        saved = json.loads(row["recording"])
        assert saved["actions"] == [[episode.world.actions[a] for a in step] for step in episode.history]
        recording = recording_of(saved, "row", 1)
        assert recording.reaches_final(list(recording.replay())[-1][0])
        assert (row["steps"], row["success"], row["messages"], row["limit"]) == (
            episode.tick,
            episode.success,
            episode.messages,
            episode.task.limit,
        )


def test_a_module_with_no_idea_scores_at_chance(rows):
    row, alone, _ = rows(scenarios="construction/pair", toms="my minds.py:Flat", seeds=1, per_step=True)
    task = load_scenario("construction/pair").task(0)
    for what, count in (("goal", len(task.goals)), ("action", len(task.world.actions))):
        assert mean(row, f"{what}_accuracy") == pytest.approx(1 / count)
        assert mean(row, f"{what}_log_loss") == pytest.approx(math.log(count))
        assert row[f"{what}_bin_count"][10 // count] == row["steps"]
        assert sum(row[f"{what}_bin_confidence"]) == pytest.approx(row["steps"] / count)
    assert row["belief_accuracy"] is None  # Construction hides nothing.
    assert 0 < row["update_ms"] < row["decision_ms"]
    assert [alone[name] for name in ("choices", "update_ms", "decision_ms")] == [None] * 3
    steps = load_results("out", per_step=True).to_pylist()
    assert [[step["person_action"], step["assistant_action"]] for step in steps if step["tom"]] == json.loads(
        row["recording"]
    )["actions"]


def test_only_belief_tracking_gets_a_false_belief_right(rows):
    rows(
        scenarios="household/moved,witnessed=false",
        toms=["bayes,beliefs=true", "bayes,beliefs=false"],
        seeds=2,
        per_step=True,
    )
    steps = [step for step in load_results("out", per_step=True).to_pylist() if step["tom"]]
    first = {}
    for step in steps:
        assert (step["belief_accuracy"] is not None) == step["chooses"]
        if step["chooses"]:
            first.setdefault((step["tom"], step["seed"]), step["belief_accuracy"])
    assert first == {(f"bayes,beliefs={b}", seed): b == "true" for b in ("true", "false") for seed in (0, 1)}


def test_the_command_runs_the_episode_again(rows, root):
    row = rows(
        scenarios="construction/pair", people="noisy", toms="my minds.py:Restless", seeds=1, first_seed=3
    )[0]
    words = [sys.executable, "-m", *shlex.split(row["command"]), "--json"]
    again = json.loads(subprocess.run(words, cwd=root, capture_output=True, check=True).stdout)
    assert (again["seed"], again["steps"], again["goal"]) == (3, row["steps"], row["goal"])


def test_recordings_carry_memory_from_one_episode_of_a_person_to_the_next(rows, tmp_path):
    names = load_scenario("construction/pair").task(0).world.actions
    start = {"format": "otherminds.episode", "version": 1, "world": "construction"}
    start["map"] = ["######", "#0.g.#", "#..b.#", "######"]
    played = [("ann", 0), ("bo", 0), (None, 0), ("ann", 1), (None, 0), ("ann", 2), ("bo", 1)]
    lines = [json.dumps(start | {"person": who, "actions": [[names[n]]]}) for who, n in played]
    (tmp_path / "games.jsonl").write_text("\n\n".join(lines), encoding="utf-8")
    found = rows(recordings="games.jsonl", toms="my minds.py:Counting")
    assert [(row["file"], row["line"], row["episode"], row["person"]) for row in found] == [
        ("games.jsonl", 2 * i + 1, i + 1, who) for i, (who, _) in enumerate(played)
    ]
    assert [mean(row, "action_accuracy") for row in found] == [1] * len(played)
    assert {(row["seed"], row["success"], row["goal_accuracy"]) for row in found} == {(None, None, None)}


def test_reading_refuses_what_it_cant_give(rows, tmp_path):
    with pytest.raises(InputError, match="no results here"):
        load_results(tmp_path)
    rows(scenarios="construction/pair", assistants="none", seeds=2)
    assert load_results("out", columns=["seed"]).to_pydict() == {"seed": [0, 1]}
    assert load_results("out", columns="seed").column_names == ["seed"]
    with pytest.raises(InputError, match="Did you mean 'steps'"):
        load_results("out", columns=["stesp"])
    with pytest.raises(InputError, match="per_step: true"):
        load_results("out", per_step=True)
    part = next(tmp_path.glob("out/episodes/*.parquet"))
    part.write_bytes(part.read_bytes()[:100])
    with pytest.raises(InputError, match=f"delete episodes/{part.name}"):
        load_results("out")
    (tmp_path / "out/manifest.json").write_text('{"version": 2}', encoding="utf-8")
    with pytest.raises(InputError, match="Upgrade otherminds"):
        load_results("out")
