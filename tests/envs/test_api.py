"""The checks that Gymnasium and PettingZoo ship, and the package's own front door."""

import subprocess
import sys
from functools import partial

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, seed_test, state_test

import otherminds
from otherminds.envs import with_errands, with_tom

PANTRY = "examples/pantry.py:Breakfast"
CASES = [
    ("construction/pair", "flat"),
    ("construction/gather", "flat"),
    ("construction/blueprint", "flat"),
    ("construction/gather", "structured"),
    ("construction/pair,limit=10", "pixels"),
    (PANTRY, "flat"),
    (PANTRY, "structured"),
]
STRICT = pytest.mark.filterwarnings("error")
STRICT_BUT_FOR_NAMES = pytest.mark.filterwarnings("error", "ignore:We recommend agents to be named")


@STRICT
@pytest.mark.parametrize(("scenario", "form"), CASES)
def test_pettingzoo_accepts_the_parallel_environment(scenario: str, form: str) -> None:
    make = partial(otherminds.parallel_env, scenario, observation=form)
    parallel_api_test(make())
    parallel_seed_test(make)


@STRICT_BUT_FOR_NAMES
@pytest.mark.parametrize(("scenario", "form"), CASES)
def test_pettingzoo_accepts_the_aec_environment(scenario: str, form: str) -> None:
    make = partial(otherminds.env, scenario, observation=form)
    api_test(make())
    seed_test(make)
    state_test(make(), otherminds.parallel_env(scenario, observation=form))


@STRICT
@pytest.mark.parametrize(("scenario", "form"), CASES)
def test_gymnasium_accepts_the_environment(scenario: str, form: str) -> None:
    check_env(
        gymnasium.make("otherminds/construction-pair-v0", scenario=scenario, observation=form).unwrapped
    )


@pytest.mark.filterwarnings(
    "error", "ignore:We recommend agents to be named", "ignore:.*is different from the unwrapped version"
)
@pytest.mark.parametrize(
    ("scenario", "form"),
    [("construction/gather,limit=20", "flat"), ("construction/pair,limit=20", "structured")],
)
def test_wrapped_environments_pass_the_same_checks(scenario: str, form: str) -> None:
    def make(maker):
        return with_tom(with_errands(maker(scenario=scenario, observation=form)))

    parallel_api_test(make(otherminds.parallel_env), 50)
    parallel_seed_test(partial(make, otherminds.parallel_env), 50)
    api_test(make(otherminds.env), 50)
    seed_test(partial(make, otherminds.env), 50)
    check_env(make(partial(gymnasium.make, "otherminds/construction-pair-v0")))


@STRICT
@pytest.mark.parametrize(("name", "goals"), [("pair", 28), ("gather", 16), ("blueprint", 528)])
def test_each_id_makes_its_scenario_with_no_time_limit_wrapper(name: str, goals: int) -> None:
    env = gymnasium.make(f"otherminds/construction-{name}-v0", observation="structured")
    assert env.reset(seed=0)[0]["goal"].shape == (goals,)
    assert "TimeLimit" not in str(env)


@STRICT
def test_make_vec_gives_the_compiled_batch_and_gymnasiums_wrappers_take_it() -> None:
    envs = gymnasium.make_vec("otherminds/construction-gather-v0", num_envs=3, limit=2)
    assert envs.compiled
    envs = gymnasium.wrappers.vector.DictInfoToList(gymnasium.wrappers.vector.RecordEpisodeStatistics(envs))
    envs.reset(seed=0)
    envs.step(envs.action_space.sample())
    infos = envs.step(envs.action_space.sample())[-1]
    assert [info["episode"]["l"] for info in infos] == [2, 2, 2]
    assert infos[0]["action_mask"].shape == (6,)


def test_importing_the_package_is_light_and_training_loads_no_pygame() -> None:
    script = (
        "import sys, otherminds\n"
        "assert not {'numba', 'pygame'} & set(sys.modules)\n"
        "otherminds.parallel_env('construction/pair').reset()\n"
        "assert 'pygame' not in sys.modules\n"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_every_export_resolves_and_a_wrong_name_does_not() -> None:
    assert all(callable(getattr(otherminds, name)) for name in otherminds.__all__)
    assert otherminds.__version__[0].isdigit()
    assert not hasattr(otherminds, "paralel_env")
