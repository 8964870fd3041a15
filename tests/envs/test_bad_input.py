"""Each mistake gets a message with the fix, and leaves the environment as it was."""

import copy
from collections.abc import Callable
from typing import Any

import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import data_equivalence

import otherminds
from otherminds import InputError
from otherminds.scenarios import load_scenario

PAIR, PANTRY = "construction/pair", "examples/pantry.py:Breakfast"
MAKERS = [otherminds.parallel_env, otherminds.env, otherminds.gym_env, otherminds.vector_env]
STAY = {"person": 0, "assistant": 0}


class Growing:
    """Each seed has a world of its own, which is larger from seed 2 up."""

    def task(self, seed: int) -> otherminds.Task:
        return load_scenario(PAIR, size=10 if seed < 2 else 12).task(seed)


@pytest.mark.parametrize("make", MAKERS)
@pytest.mark.parametrize(
    ("scenario", "options", "message"),
    [
        ("gahter", {}, "Did you mean 'construction/gather'"),
        (PAIR, {"observation": "pixel"}, "Did you mean 'pixels'"),
        (PAIR, {"render_mode": "human"}, "rgb_array, ansi"),
        (PAIR, {"sise": 12}, "Did you mean 'size'"),
        (PANTRY, {"observation": "pixels"}, "sees only part of Pantry"),
    ],
)
def test_bad_options(make: Callable[..., Any], scenario: str, options: dict[str, Any], message: str) -> None:
    with pytest.raises(InputError, match=message):
        make(scenario, **options)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"num_envs": 0}, "num_envs is 0"),
        ({"threads": 1.5}, "threads is 1.5"),
        ({"person": []}, "at least one kind"),
        ({"person": ["slow", None]}, "at least one kind"),
        ({"person": ["slow", "fikle"]}, "Did you mean 'fickle'"),
        ({"autoreset_mode": "Disabled"}, "NextStep, SameStep"),
    ],
)
def test_bad_options_of_a_batch(options: dict[str, Any], message: str) -> None:
    with pytest.raises(InputError, match=message):
        otherminds.vector_env(PAIR, **options)


@pytest.mark.parametrize("make", MAKERS)
@pytest.mark.parametrize("seed", [-1, 2**70, 1.5, "3", [1, 2]])
def test_bad_seeds(make: Callable[..., Any], seed: Any) -> None:
    with pytest.raises(InputError, match="seed"):
        make(PAIR).reset(seed=seed)


def test_a_batch_refuses_a_partial_reset() -> None:
    with pytest.raises(InputError, match="reset_mask"):
        otherminds.vector_env(PAIR, 2).reset(options={"reset_mask": np.array([True, False])})


@pytest.mark.parametrize("make", MAKERS)
def test_worlds_may_differ_between_seeds_but_spaces_may_not(make: Callable[..., Any]) -> None:
    env = make(Growing)
    env.reset(seed=1)
    assert env.state() in env.state_space
    with pytest.raises(InputError, match="spaces are fixed"):
        env.reset(seed=2)


@pytest.mark.parametrize(
    ("make", "good", "bad"),
    [
        (otherminds.gym_env, 1, [6, -1, 1.0, None, "up"]),
        (otherminds.env, 1, [6, None]),
        (
            otherminds.parallel_env,
            STAY,
            [STAY | {"person": 6}, {"person": 0}, STAY | {"robot": 0}, [0, 0], 0],
        ),
        (otherminds.vector_env, [1], [[6], [-1], [1.0], [1, 1], 1, [[1], 1], None, [2**64 - 1]]),
    ],
)
def test_a_bad_action_changes_nothing(make: Callable[..., Any], good: Any, bad: list[Any]) -> None:
    env = make(PAIR)
    env.reset(seed=0)
    twin = copy.deepcopy(env)
    for action in bad:
        with pytest.raises(InputError, match="action"):
            env.step(action)
    for _ in range(4):
        assert data_equivalence((env.step(good), env.state()), (twin.step(good), twin.state()), exact=True)


@pytest.mark.parametrize(("make", "action"), list(zip(MAKERS, [STAY, 0, 0, [0]], strict=True)))
def test_nothing_works_before_a_reset(make: Callable[..., Any], action: Any) -> None:
    env = make(PAIR, render_mode="ansi")
    for call in (lambda: env.step(action), env.state, env.labels, env.render):
        with pytest.raises(ResetNeeded, match="No episode has started"):
            call()


@pytest.mark.parametrize(
    ("make", "actions", "extra"),
    [
        (otherminds.gym_env, [0], 0),
        (otherminds.parallel_env, [STAY], STAY),
        (otherminds.parallel_env, [STAY], {}),
        (otherminds.env, [0, 0, None, None], None),
    ],
)
def test_there_is_no_step_after_the_end(make: Callable[..., Any], actions: list[Any], extra: Any) -> None:
    env = make(PAIR, limit=1)
    env.reset(seed=0)
    for action in actions:
        env.step(action)
    with pytest.raises(ResetNeeded, match="is over"):
        env.step(extra)
