"""The examples that train with other libraries, run briefly, and their policies in `otherminds run`."""

import json
import runpy
import sys

import pytest

import otherminds
from otherminds.agents.lineup import Lineup
from otherminds.cli import main
from otherminds.scenarios import load_scenario

GATHER = "construction/gather,limit=80"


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
        line = ["otherminds", "run", GATHER, "--episodes", "2", "--json", *words]
        monkeypatch.setattr(sys, "argv", line)
        with pytest.raises(SystemExit) as ending:
            main()
        assert ending.value.code == 0
        return [json.loads(row) for row in capsys.readouterr().out.splitlines()]

    return run


@pytest.mark.parametrize(("masked", "steps"), [(False, 2048), (True, 32_000)])
def test_stable_baselines_trains_an_assistant_that_soon_helps(example, episodes, masked, steps):
    pytest.importorskip("sb3_contrib")
    path = example("sb3.py", "--steps", str(steps), *["--masked"] * masked)
    words = "--assistant", f"{path}:assistant,masked={masked}"
    assert episodes(*words) == episodes(*words)
    if masked:
        runs = (episodes(*each, "--episodes", "12") for each in (words, ("--assistant", "none")))
        helped, alone = (sum(row["steps"] for row in rows) for rows in runs)
        assert helped < 0.9 * alone


def test_a_model_acts_by_its_own_probabilities_and_a_recurrent_one_by_its_likeliest_action():
    contrib, torch = pytest.importorskip("sb3_contrib"), pytest.importorskip("torch")
    env, small = otherminds.gym_env(GATHER), {"net_arch": []}
    model = contrib.MaskablePPO("MlpPolicy", env, policy_kwargs=small, device="cpu")
    model.policy.action_net.weight.data.zero_()
    model.policy.action_net.bias.data = torch.tensor([1.0, 2, 3, 4, 5, 5]).log()
    observation, info = env.reset(seed=0)
    chances = otherminds.as_agent(model, env).policy(observation, info["action_mask"])
    assert chances.ravel() == pytest.approx([0.05, 0.1, 0.15, 0.2, 0.25, 0.25])

    small |= {"lstm_hidden_size": 8}
    model = contrib.RecurrentPPO("MlpLstmPolicy", env, policy_kwargs=small, seed=0, device="cpu")
    episode = Lineup(load_scenario(GATHER), assistant=otherminds.as_agent(model, env)).episode(0).run()
    observation, state = env.reset(seed=0)[0], None
    for _, action in episode.history:
        expected, state = model.predict(observation, state, deterministic=True)
        assert action == expected
        observation = env.step(action)[0]


def test_rllib_trains_both_seats_and_they_run_without_ray(example, episodes, monkeypatch, tmp_path):
    pytest.importorskip("ray.rllib")
    monkeypatch.setattr("ray.tune.trainable.trainable.DEFAULT_STORAGE_PATH", str(tmp_path))
    path = example("rllib.py", "--steps", "256")
    monkeypatch.setattr("ray.init", lambda *given, **options: pytest.fail("A policy started Ray."))
    rows = episodes("--assistant", f"{path}:assistant")
    assert [row["seed"] for row in rows] == [0, 1]
    assert rows == episodes("--assistant", f"{path}:assistant")
    assert len(episodes("--person", f"{path}:person", "--assistant", "none")) == 2
