"""Copies made mid-episode, and results that are kept."""

import copy
import pickle
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

import otherminds
from otherminds.envs import with_errands, with_tom

SCENARIOS = ["construction/gather,limit=25", "examples/pantry.py:Breakfast", "household/chores,limit=25"]
MAKERS = {
    "parallel": otherminds.parallel_env,
    "aec": otherminds.env,
    "gym": partial(otherminds.gym_env, person="fickle"),
    "vector": partial(otherminds.vector_env, num_envs=3, person=["fickle", "myopic"]),
}


def play(kind: str, env: Any, steps: int, keep: Callable[[Any], Any] = lambda result: result) -> list[Any]:
    """Fixed actions, on through the ends of episodes."""
    results = []
    for actions in np.random.default_rng(0).integers(6, size=(steps, 3)):
        if kind == "vector":
            result = env.step(actions)
        elif kind == "gym":
            result = env.step(actions[0])
            if result[2] or result[3]:
                env.reset()
        elif not env.agents:
            result = env.reset()
        elif kind == "parallel":
            result = env.step({"person": actions[0], "assistant": actions[1]})
        else:
            result = env.last()
            env.step(None if result[2] or result[3] else actions[0])
        results.append(keep((result, env.state(), env.labels())))
    return results


def under_way(kind: str, scenario: str) -> Any:
    env = MAKERS[kind](scenario, shaped=True)
    env.reset(seed=1)
    play(kind, env, 3)
    return env


@pytest.mark.parametrize("scenario", SCENARIOS)
@pytest.mark.parametrize("kind", MAKERS)
def test_copies_go_on_as_the_original_does(kind: str, scenario: str) -> None:
    env = under_way(kind, scenario)
    twins = copy.deepcopy(env), pickle.loads(pickle.dumps(env))
    expected = play(kind, env, 130)
    assert np.min(env.labels()["seed"]) >= 1_000_000
    for twin in twins:
        assert data_equivalence(play(kind, twin, 130), expected, exact=True)


@pytest.mark.parametrize("scenario", SCENARIOS)
@pytest.mark.parametrize("kind", MAKERS)
def test_later_steps_overwrite_nothing(kind: str, scenario: str) -> None:
    kept = play(kind, under_way(kind, scenario), 40)
    assert data_equivalence(kept, play(kind, under_way(kind, scenario), 40, copy.deepcopy), exact=True)


@pytest.mark.parametrize(
    ("kind", "scenario"),
    [*((kind, "construction/gather,limit=7") for kind in MAKERS), ("vector", "household/chores,limit=7")],
)
def test_copies_of_wrapped_environments_go_on_alike_and_overwrite_nothing(kind: str, scenario: str) -> None:
    env = with_errands(with_tom(MAKERS[kind](scenario), "bayes,particles=8"))
    env.reset(seed=1)
    play(kind, env, 3)
    twins = copy.deepcopy(env), pickle.loads(pickle.dumps(env))
    kept = play(kind, env, 18)
    for twin in twins:
        assert data_equivalence(play(kind, twin, 18, copy.deepcopy), kept, exact=True)


def test_a_threaded_batch_goes_on_in_another_process() -> None:
    env, actions = otherminds.vector_env(SCENARIOS[0], 256, threads=2), np.ones(256, int)
    env.reset(seed=0)
    env.step(actions)
    script = (
        "import pickle, sys\n"
        "env, actions = pickle.load(sys.stdin.buffer)\n"
        "pickle.dump(env.step(actions), sys.stdout.buffer)\n"
    )
    sent = pickle.dumps((env, actions))
    reply = subprocess.run([sys.executable, "-c", script], input=sent, capture_output=True, check=True).stdout
    assert data_equivalence(pickle.loads(reply), env.step(actions), exact=True)
