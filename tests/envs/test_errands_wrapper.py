"""`with_errands`: what each errand brings about, and a batch against single environments."""

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode, SyncVectorEnv

import otherminds
from otherminds.envs import with_errands, with_tom
from otherminds.sim.agent import Idle

GATHER, CHORES, PANTRY = "construction/gather", "household/chores", "examples/pantry.py:Breakfast"
MODES = AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP


def run(env, name, steps):
    """Choose an errand once, and carry on. Returns the last info, and the episode."""
    info = env.step(env.action_names.index(name))[-1]
    for _ in range(steps):
        info = env.step(0)[-1]
    offered = {name for name, legal in zip(env.action_names, info["action_mask"], strict=True) if legal}
    return offered, env.unwrapped._game.episode


def test_a_block_is_fetched_and_brought_to_a_zone():
    env = with_errands(otherminds.gym_env(GATHER, person=Idle))
    env.reset(seed=0)
    offered, episode = run(env, "bring the load to the east zone", 3)
    assert episode.state == episode.task.start
    assert "fetch a red block" in offered and "bring the load to the east zone" not in offered
    offered, episode = run(env, "fetch a red block", 30)
    assert episode.state.carrying == [None, "red"]
    assert "fetch a red block" not in offered and "bring the load to the east zone" in offered
    _, episode = run(env, "bring the load to the east zone", 30)
    assert [colour for x, y, colour in episode.state.blocks if x >= 9 and y in (5, 6)] == ["red"]


def test_a_thing_is_brought_and_the_person_is_asked_once():
    env = with_errands(otherminds.gym_env(CHORES))
    env.reset(seed=0)
    _, episode = run(env, "ask the person what they want", 0)
    while not episode.over:
        env.step(0)
    said = [episode.world.actions[action] for actions in episode.history for action in actions]
    assert said.count(f"answer {episode.goal.name}") == episode.messages == 1
    env = with_errands(otherminds.gym_env(f"{CHORES},mapped=1", person=Idle))
    env.reset(seed=0)
    offered, episode = run(env, "bring the plate to the dining table", 100)
    assert episode.world.summary(episode.state)["things"]["plate"] == "dining table"
    assert "bring the plate to the dining table" not in offered


def test_in_the_middle_of_an_action_one_can_only_carry_on():
    env = with_errands(otherminds.gym_env(CHORES))
    env.reset(seed=0)
    cases = set()
    for _ in range(30):
        offered, episode = run(env, "follow the person", 0)
        cases.add((episode.world.busy(episode.state, 1) is not None, offered == {"carry on"}))
    assert cases == {(True, True), (False, False)}


@pytest.mark.parametrize("scenario", [GATHER, "construction/pair", CHORES, "household/snack", PANTRY])
def test_the_person_reaches_their_goal_by_working_for_it(scenario):
    env = with_errands(otherminds.parallel_env(scenario))
    env.reset(seed=1)
    while env.agents:
        terminated = env.step({"person": 3 + env.labels()["goal"], "assistant": 1})[2]
    assert terminated["person"]


@pytest.mark.parametrize(
    ("scenario", "compiled", "mode"),
    [
        (f"{GATHER},limit=60", True, MODES[0]),
        (f"{CHORES},limit=60", True, MODES[1]),
        ("household/tidy,limit=60", True, MODES[0]),
        ("household/rival,limit=60", False, MODES[1]),
        (PANTRY, False, MODES[0]),
    ],
)
def test_a_batch_runs_the_errands_of_single_environments(scenario, compiled, mode):
    batch = with_errands(otherminds.vector_env(scenario, 3, autoreset_mode=mode))
    reference = SyncVectorEnv([lambda: with_errands(otherminds.gym_env(scenario))] * 3, autoreset_mode=mode)
    assert (batch.compiled, batch.action_space) == (compiled, reference.action_space)
    assert data_equivalence(batch.reset(seed=2), reference.reset(seed=2), exact=True)
    rng = np.random.default_rng(0)
    for _ in range(130):
        actions = rng.integers(batch.single_action_space.n, size=3) * (rng.random(3) < 0.3)
        assert data_equivalence(batch.step(actions), reference.step(actions), exact=True)


@pytest.mark.parametrize("scenario", [GATHER, CHORES])
def test_a_batch_gives_errands_to_both_seats(scenario):
    batch = with_errands(otherminds.vector_env(scenario, 2, person=None))
    single, rng = with_errands(otherminds.parallel_env(scenario)), np.random.default_rng(0)
    batch.reset(seed=0), single.reset(seed=0)
    for actions in rng.integers(len(batch.action_names), size=(40, 2, 2)):
        seen, *_, info = batch.step(actions)
        expected, *_, infos = single.step(dict(zip(single.agents, actions[0], strict=True)))
        assert (seen[0] == list(expected.values())).all()
        assert (info["action_mask"][0] == [one["action_mask"] for one in infos.values()]).all()


def test_an_action_outside_the_space_is_refused_and_changes_nothing():
    for make, shape in ((otherminds.gym_env, ()), (otherminds.vector_env, (1,))):
        env, twin = with_errands(make(GATHER)), with_errands(make(GATHER))
        env.reset(seed=0), twin.reset(seed=0)
        with pytest.raises(otherminds.InputError, match="from 0 to 26"):
            env.step(np.full(shape, 27))
        assert data_equivalence(env.step(np.full(shape, 5)), twin.step(np.full(shape, 5)), exact=True)


@pytest.mark.parametrize("make", [otherminds.gym_env, otherminds.env, otherminds.vector_env])
def test_wrappers_refuse_what_they_cannot_do(make):
    env = with_tom(with_errands(make(GATHER)))
    for attempt, message in (
        (lambda: with_errands(env), "Wrap it once"),
        (lambda: with_tom(env), "has a ToM module already"),
        (lambda: with_tom(make(GATHER), "bays"), "Did you mean 'bayes'"),
        (lambda: with_errands(GATHER), "no environment of otherminds"),
    ):
        with pytest.raises(otherminds.InputError, match=message):
            attempt()
