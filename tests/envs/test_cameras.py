"""Cameras and low-level moves, through the same adapters."""

import copy
import math
import pickle
from types import SimpleNamespace

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, seed_test

import otherminds
from otherminds.sim.household.dynamics.scene import AGENTS, SPOT, TRUTH, at
from tests.homes import home, long_house

SMALL = "household/chores,rooms=3,limit=4,body=habitat"


def steered(**setting):
    task = home(**{"house": long_house(), **setting})
    scenario = SimpleNamespace(task=lambda seed: task)
    env = otherminds.parallel_env(scenario, body="habitat", actions="low-level", observation="cameras")
    env.reset(seed=0)
    return env


def make(env, agent, move, times=1):
    for _ in range(times):
        result = env.step({"person": 0, "assistant": 0, agent: env.action_names.index(move)})
    return result


def pose(env, agent):
    return env._game.episode.state.figures[env.possible_agents.index(agent)].pose


def go(env, agent, x, y, short=0.15):
    while math.dist((now := pose(env, agent))[:2], (x, y)) > short:
        turn = math.remainder(math.atan2(y - now.y, x - now.x) - now.heading, math.tau)
        make(env, agent, "forward" if abs(turn) < 0.1 else "turn right" if turn > 0 else "turn left")


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"observation": "cameras", "resolution": 32},
        {"observation": "cameras", "resolution": 32, "actions": "low-level"},
    ],
    ids=["tools", "tools and cameras", "low-level"],
)
def test_the_api_and_seed_tests_pass(simulator, options):
    parallel_api_test(otherminds.parallel_env(SMALL, **options), num_cycles=30)
    api_test(otherminds.env(SMALL, **options), num_cycles=30)
    parallel_seed_test(lambda: otherminds.parallel_env(SMALL, **options), num_cycles=4)
    seed_test(lambda: otherminds.env(SMALL, **options), num_cycles=4)
    check_env(otherminds.gym_env(SMALL, **options), skip_render_check=True)


def test_moves_are_a_quarter_of_a_metre_and_ten_degrees(simulator):
    env = steered()
    start = pose(env, "person")
    make(env, "person", "turn left", 9)
    make(env, "person", "look down")
    make(env, "person", "forward", 2)
    end = pose(env, "person")
    assert math.dist(start[:2], end[:2]) == pytest.approx(0.5, abs=0.01)
    assert math.degrees(math.remainder(start.heading - end.heading, math.tau)) == pytest.approx(90, abs=0.1)
    assert math.degrees(start.pitch - end.pitch) == pytest.approx(10, abs=0.1)


def test_a_task_can_be_done_by_low_level_moves_alone(simulator):
    env, interact = steered(), 6
    assert make(env, "person", "wait")[-1]["person"]["action_mask"][interact] == 0
    go(env, "person", 0.3, 2, short=1.2)
    make(env, "person", "interact")
    episode = env._game.episode
    assert episode.world.summary(episode.state)["open"] == ["cupboard"]
    x, y, height = episode.body._site.simulator.position(episode.world.roster.things.index("mug"))
    now = pose(env, "person")
    down = now.pitch - math.atan2(height - 1.5, math.dist(now[:2], (x, y)))
    make(env, "person", "look down", round(math.degrees(down) / 10))
    make(env, "person", "interact")
    assert episode.world.summary(episode.state)["things"]["mug"] == "person"
    go(env, "person", 10, 2)
    go(env, "person", 13.7, 2, short=1.2)
    _, rewards, terminations, *_ = make(env, "person", "interact")
    assert terminations["person"]
    assert rewards["person"] == pytest.approx(0.99)


def test_the_assistant_cannot_steer_into_a_private_room(simulator):
    env = steered(house=long_house(private_study=True))
    for agent in env.possible_agents:
        go(env, agent, 8, 2)
        go(env, agent, 9.5, 2)
        make(env, agent, "forward", 6)
    episode = env._game.episode
    assert pose(env, "assistant").x <= 10 < pose(env, "person").x
    assert not episode.world.tables.sight[*episode.state.array[TRUTH, AGENTS, [at(0, SPOT), at(1, SPOT)]]]


def test_depth_is_in_metres_and_frames_are_not_overwritten(habitat_sim):
    env = steered()
    go(env, "person", 5, 0.4, short=1)  # Straight at the wall.
    first = make(env, "person", "look up")[0]["person"]
    kept, now = copy.deepcopy(first), pose(env, "person")
    expected = now.y / -math.sin(now.heading) / math.cos(now.pitch)
    assert first["depth"][128, 128] == pytest.approx(expected, abs=0.12)  # The wall has a thickness.
    later = make(env, "person", "turn left", 9)[0]["person"]
    assert np.array_equal(first["rgb"], kept["rgb"])
    assert not np.array_equal(first["rgb"], later["rgb"])


@pytest.mark.parametrize("duplicate", [pickle.dumps, copy.deepcopy])
def test_a_running_environment_says_why_it_cannot_be_copied(habitat_sim, duplicate):
    env = otherminds.gym_env(SMALL)
    env.reset(seed=0)
    with pytest.raises(TypeError, match="Habitat's process can't be pickled"):
        duplicate(env)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"observation": "cameras"}, "Cameras need a body"),
        ({"actions": "low-level"}, "Low-level actions need a body"),
        ({"actions": "lowlevel"}, "Did you mean 'low-level'"),
        ({"resolution": 64}, "Add observation='cameras'"),
        ({"observation": "cameras", "resolution": 5}, "from 16 to 2048"),
    ],
)
def test_options_that_cannot_work_are_refused(options, message):
    with pytest.raises(otherminds.InputError, match=message):
        otherminds.gym_env("household/chores", **options)


def test_a_batch_says_how_to_have_cameras():
    with pytest.raises(otherminds.InputError, match="vectorization_mode='async'"):
        otherminds.vector_env("household/chores", 2, body="habitat", observation="cameras")
