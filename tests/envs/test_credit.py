import numpy as np
import pytest

import otherminds
from otherminds.agents.people import noisy
from otherminds.envs import with_credit, with_errands
from otherminds.errors import InputError
from otherminds.sim.agenda import FIRST_GOAL


def credited(scenario, count, person="default", errands=False, **options):
    envs = otherminds.vector_env(scenario, count, person=person, **options)
    envs = with_credit(with_errands(envs) if errands else envs)
    envs.reset(seed=0)
    return envs


def test_each_move_earns_by_whether_it_brings_a_needed_block_nearer_to_its_zone():
    """On seed 0 the assistant is at (4, 4), the nearest green block at (3, 7), and the zone at (1, 5)."""
    envs = credited("construction/gather", 1, person=None)
    assert str(envs.unwrapped.scenario.task(0).goal) == "green blocks in the west zone"
    script = (
        "up -1, down 1, stay 0, down 1, down 1, down 1, left 1, interact 1, right -1, left 1, interact -1"
    )
    for name, credit in map(str.split, script.split(",")):
        rewards = envs.step([[0, envs.unwrapped.action_names.index(name)]])[1]
        assert rewards.tolist() == [[0, int(credit)]], name


@pytest.mark.parametrize("scenario", ["construction/gather", "household/chores"])
def test_work_for_the_true_goal_earns_and_work_for_another_or_none_does_not(scenario):
    def earned(errand_for):
        envs = credited(scenario, 32, errands=True)
        return np.mean([envs.step(errand_for(envs.unwrapped.labels()["goal"]))[1] for _ in range(20)])

    assert earned(lambda goals: FIRST_GOAL + goals) > 0.3
    assert earned(lambda goals: FIRST_GOAL + (goals + 8) % 16) < 0.2
    assert earned(lambda goals: 0 * goals) == 0


class InPython:
    """The built-in person, where no kernel can know it."""

    def __init__(self):
        self._person = noisy()

    def reset(self, briefing, rng):
        self._person.reset(briefing, rng)

    def act(self, view):
        return self._person.act(view)


def working(envs):
    return envs.step(FIRST_GOAL + envs.labels()["goal"])


@pytest.mark.parametrize("scenario", ["construction/gather,limit=30", "household/chores,limit=30"])
@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_credit_beside_a_person_in_python_is_what_the_kernel_gives(scenario, mode):
    fast, slow = (credited(scenario, 2, person, True, autoreset_mode=mode) for person in ("noisy", InPython))
    assert fast.compiled
    assert not slow.compiled
    earned = [[working(envs)[1].tolist() for _ in range(70)] for envs in (fast, slow)]
    assert earned[0] == earned[1]
    assert np.sum(earned[0][35:]) > 10


def test_the_last_step_keeps_its_credit_where_the_next_episode_starts_in_the_same_step():
    lasts = []
    for mode in ("NextStep", "SameStep"):
        envs = credited("construction/gather,limit=2", 8, errands=True, autoreset_mode=mode)
        lasts.append([working(envs)[1].tolist() for _ in range(2)][-1])
    assert lasts[0] == lasts[1]
    assert sum(lasts[0]) > 0


def test_credit_is_refused_where_no_kernel_gives_it(pantry):
    with pytest.raises(InputError, match="has a compiled batch"):
        credited(pantry, 1)
    with pytest.raises(InputError, match="what vector_env returned"):
        with_credit(otherminds.gym_env("construction/gather"))
