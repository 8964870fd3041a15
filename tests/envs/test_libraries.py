"""The examples that train with other libraries, run briefly, and their policies in `otherminds run`."""

import json
import runpy
import sys
from pathlib import Path

import pytest

from otherminds.cli import main


@pytest.fixture
def example(root, tmp_path, monkeypatch):
    """Runs a script as its user would, in an empty folder, and returns its path."""
    monkeypatch.chdir(tmp_path)

    def run(name, *words):
        path = str(root / "examples" / "training" / name)
        monkeypatch.setattr(sys, "argv", [path, *words])
        runpy.run_path(path, run_name="__main__")
        return path

    return run


@pytest.fixture
def episodes(monkeypatch, capsys):
    def run(*words):
        capsys.readouterr()
        line = ["otherminds", "run", "construction/gather,limit=80", "--episodes", "2", "--json", *words]
        monkeypatch.setattr(sys, "argv", line)
        with pytest.raises(SystemExit) as ending:
            main()
        assert ending.value.code == 0
        return [json.loads(row) for row in capsys.readouterr().out.splitlines()]

    return run


@pytest.mark.parametrize("masked", [False, True])
def test_stable_baselines_trains_an_assistant(example, episodes, masked):
    pytest.importorskip("sb3_contrib")
    path = example("sb3.py", "--steps", "512", *["--masked"] * masked)
    episodes("--assistant", f"{path}:assistant,masked={masked}", "--record", "run.jsonl")
    script = runpy.run_path(path)
    kind, file = script["algorithm"](masked)
    model, env, over = kind.load(file), script["make_env"](limit=80), False
    observation, _ = env.reset(seed=0)
    while not over:
        masks = {"action_masks": env.action_masks()} if masked else {}
        observation, _, *ends, _ = env.step(model.predict(observation, deterministic=True, **masks)[0])
        over = any(ends)
    episode, recorded = env.unwrapped._game.episode, Path("run.jsonl").read_text().splitlines()[0]
    played = [[episode.world.actions[action] for action in actions] for actions in episode.history]
    assert json.loads(recorded)["actions"] == played


def test_rllib_trains_both_seats_and_they_run_without_ray(example, episodes, monkeypatch, tmp_path):
    pytest.importorskip("ray.rllib")
    monkeypatch.setattr("ray.tune.trainable.trainable.DEFAULT_STORAGE_PATH", str(tmp_path))
    path = example("rllib.py", "--steps", "256")
    monkeypatch.setattr("ray.init", lambda *given, **options: pytest.fail("A policy started Ray."))
    rows = episodes("--assistant", f"{path}:assistant")
    assert [row["seed"] for row in rows] == [0, 1]
    assert rows == episodes("--assistant", f"{path}:assistant")
    assert len(episodes("--person", f"{path}:person", "--assistant", "none")) == 2
