"""Seeds, observations, rewards and labels of the single environments."""

from dataclasses import replace
from typing import Any

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

import otherminds
from otherminds.agents.lineup import Lineup
from otherminds.scenarios import load_scenario

GATHER, PANTRY = "construction/gather", "examples/pantry.py:Breakfast"
STAY = {"person": 0, "assistant": 0}


class Wanting:
    """Another scenario's tasks, with the goal set by hand."""

    def __init__(self, scenario: str, goal: int) -> None:
        self.scenario, self.goal = load_scenario(scenario), goal

    def task(self, seed: int) -> otherminds.Task:
        task = self.scenario.task(seed)
        return replace(task, goal=task.goals[self.goal])


@pytest.mark.parametrize("scenario", [GATHER, PANTRY])
def test_a_seed_gives_the_episode_of_the_lineup(scenario: str) -> None:
    episode = Lineup(load_scenario(scenario), "noisy", "random").episode(7).run()
    env = otherminds.gym_env(scenario, person="noisy")
    env.reset(seed=7)
    steps = [env.step(assistant) for _, assistant in episode.history]
    assert [step[2] or step[3] for step in steps] == [False] * (episode.tick - 1) + [True]
    last = np.zeros_like(env.state())
    episode.world.encode(episode.view(None), last)
    assert np.array_equal(env.state(), last)
    assert episode.task.goals[env.labels()["goal"]] == episode.goal


def test_later_seeds_are_for_training_and_follow_from_the_first() -> None:
    def series(first: int | None) -> list[int]:
        env, seeds = otherminds.gym_env(GATHER), []
        for seed in [first, *[None] * 20]:
            env.reset(seed=seed)
            seeds.append(env.labels()["seed"])
        return seeds

    assert series(3) == series(3)
    assert len({*series(3), *series(4)}) == 42
    assert min(series(3)[1:] + series(None)) >= 1_000_000
    assert series(None) != series(None)


@pytest.mark.parametrize(
    ("scenario", "form"),
    [(GATHER, "flat"), (GATHER, "structured"), ("construction/pair,limit=15", "pixels"), (PANTRY, "flat")],
)
def test_the_goal_changes_nothing_that_the_assistant_gets(scenario: str, form: str) -> None:
    envs = [otherminds.parallel_env(Wanting(scenario, goal), observation=form) for goal in range(3)]
    rng = np.random.default_rng(0)
    for seed in range(3):
        results = [env.reset(seed=seed) for env in envs]
        while all(env.agents for env in envs):
            for env, result in zip(envs[1:], results[1:], strict=True):
                for own, first in zip(result, results[0], strict=True):
                    assert data_equivalence(own["assistant"], first["assistant"], exact=True)
                assert np.array_equal(env.state(), envs[0].state())
                assert not data_equivalence(result[0]["person"], results[0][0]["person"])
            actions = {"person": rng.integers(6), "assistant": rng.integers(6)}
            results = [env.step(actions) for env in envs]


@pytest.mark.parametrize("form", ["structured", "pixels"])
def test_only_the_person_is_shown_the_goal(form: str) -> None:
    seen, _ = otherminds.parallel_env(Wanting(GATHER, 5), observation=form).reset(seed=0)
    assert (seen["person"]["agent"].tolist(), seen["assistant"]["agent"].tolist()) == ([1, 0], [0, 1])
    assert np.flatnonzero(seen["person"]["goal"]).tolist() == [5]
    assert not seen["assistant"]["goal"].any()


def test_the_structured_form_flattens_to_the_flat_one() -> None:
    flat, structured = (otherminds.gym_env(GATHER, observation=form) for form in ("flat", "structured"))
    flattened = gymnasium.wrappers.FlattenObservation(structured)
    assert np.array_equal(flat.reset(seed=1)[0], flattened.reset(seed=1)[0])
    assert np.array_equal(flat.step(2)[0], flattened.step(2)[0])


def test_success_terminates_and_pays_and_the_limit_only_truncates() -> None:
    def play(limit: int) -> list[tuple[Any, ...]]:
        env = otherminds.gym_env(GATHER, limit=limit)
        env.reset(seed=0)
        steps = [env.step(0)[1:4]]
        while not any(steps[-1][1:]):
            steps.append(env.step(0)[1:4])
        return steps

    *walking, last = play(500)
    assert set(walking) == {(-0.01, False, False)} and last == (0.99, True, False)
    assert play(len(walking))[-1] == (-0.01, False, True)
    assert play(len(walking) + 1)[-1] == (0.99, True, False)


@pytest.mark.parametrize("scenario", [GATHER, PANTRY])
def test_shaping_pays_for_work_done_and_not_for_a_change_of_goal(scenario: str) -> None:
    env = otherminds.gym_env(scenario, person="fickle", shaped=True)
    env.reset(seed=2)
    episode = Lineup(load_scenario(scenario), "fickle", driven=[1]).episode(2)
    left, goals, paid = episode.world.solver.steps_left, set(), 0.0
    while not episode.over:
        before = episode.state
        episode.step({1: 0})
        progress = left(before, episode.goal) - left(episode.state, episode.goal)
        assert env.step(0)[1] == pytest.approx(episode.success - 0.01 + 0.01 * progress)
        goals.add(env.labels()["goal"])
        paid += progress
    assert len(goals | {episode.task.goals.index(episode.task.goal)}) == 2 and paid > 0


def test_a_masked_action_has_no_effect() -> None:
    env, tried = otherminds.parallel_env(GATHER, observation="structured"), 0
    for seed in range(10):
        before, infos = env.reset(seed=seed)
        assert infos["assistant"]["action_mask"].dtype == np.int8
        for action in np.flatnonzero(infos["assistant"]["action_mask"] == 0):
            after = env.step(STAY | {"assistant": action})[0]
            assert np.array_equal(after["assistant"]["grid"], before["assistant"]["grid"])
            tried += 1
    assert tried >= 10


def test_the_belief_label_is_unsure_until_the_person_has_looked() -> None:
    env = otherminds.gym_env(PANTRY)
    env.reset(seed=0)
    # Each of three things is in one of two rooms, and both agents' places are plain to see.
    assert sorted(env.labels()["belief"][env.labels()["belief"] % 1 > 0]) == [0.5] * 6
    while not env.step(0)[2]:
        belief = env.labels()["belief"]
        assert belief in env.state_space
    assert 0.5 not in belief[env.state() > 0]
    pair = otherminds.parallel_env(PANTRY)
    pair.reset(seed=0)
    assert pair.labels().keys() == {"goal", "seed"}


def test_taking_turns_gives_the_parallel_episode_and_hides_the_persons_choice() -> None:
    turns, together = otherminds.env(GATHER, limit=30), otherminds.parallel_env(GATHER, limit=30)
    turns.reset(seed=4)
    (seen, infos), rewards = together.reset(seed=4), {"person": 0.0, "assistant": 0.0}
    rng = np.random.default_rng(0)
    while together.agents:
        actions = {"person": rng.integers(6), "assistant": rng.integers(6)}
        for agent, action in actions.items():
            assert data_equivalence(turns.last(), (seen[agent], rewards[agent], False, False, infos[agent]))
            turns.step(action)
        seen, rewards, _, _, infos = together.step(actions)
    assert turns.truncations == {"person": True, "assistant": True}


@pytest.mark.parametrize("scenario", [GATHER, PANTRY])
def test_both_render_modes_follow_the_state(scenario: str) -> None:
    for mode, kind in (("ansi", str), ("rgb_array", np.ndarray)):
        env = otherminds.parallel_env(scenario, render_mode=mode)
        _, infos = env.reset(seed=0)
        first = env.render()
        env.step(STAY | {"person": 1 + np.argmax(infos["person"]["action_mask"][1:])})
        assert isinstance(first, kind) and not np.array_equal(first, env.render())
