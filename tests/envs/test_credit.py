import numpy as np
import pytest

import otherminds
from otherminds.envs import with_errands
from otherminds.envs.wrappers.credit import Credited
from otherminds.errors import InputError
from otherminds.sim.agenda import FIRST_GOAL


def credited(scenario, count, person="default", errands=False):
    envs = otherminds.vector_env(scenario, count, person)
    envs = Credited(with_errands(envs) if errands else envs, team=0, own=1)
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


def test_credit_is_refused_where_no_kernel_gives_it(pantry):
    with pytest.raises(InputError, match="only in a compiled batch"):
        credited(pantry, 1)
