"""What `speed.py` times. Each function sets up a workload, and returns a short burst of it.

Actions are random and drawn beforehand, so that no library is timed on its sampler.
"""

import copy
import itertools
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import perf_counter
from typing import Any

import gymnasium
import numpy as np

import otherminds
from otherminds.agents.lineup import Lineup
from otherminds.scenarios import load_scenario
from otherminds.sim.construction import rules
from otherminds.sim.view import ASSISTANT
from otherminds.tom.bayes import Bayes

Burst = Callable[[], float]
"""Returns the seconds that one step took."""

GATHER, CHORES = "construction/gather", "household/chores"
BATCH, STEPS = 1024, 250
UNDER_WAY, LISTENING = -3, -2
"""Columns of a household's `agents`."""


def minigrid() -> Burst:
    return _single("minigrid:MiniGrid-DoorKey-8x8-v0")


def foraging() -> Burst:
    return _single("lbforaging:Foraging-8x8-2p-2f-v3")


def spread() -> Burst:
    from mpe2.simple_spread.simple_spread import parallel_env

    return _parallel(parallel_env())


def parallel(scenario: str = GATHER) -> Burst:
    return _parallel(otherminds.parallel_env(scenario))


def batched_rules() -> Burst:
    scenario = load_scenario(GATHER)
    starts = np.stack([scenario.task(seed).start.array for seed in range(BATCH)])
    actions = np.random.default_rng(0).integers(len(rules.ACTIONS), size=(STEPS, BATCH, 2))

    def burst() -> float:
        began, boards = perf_counter(), starts.copy()
        for joint in actions:
            rules.step_all(boards, joint)
        return (perf_counter() - began) / (STEPS * BATCH)

    return burst


def vector(threads: int, scenario: str = GATHER, wrap: Callable[[Any], Any] = lambda env: env) -> Burst:
    env = wrap(otherminds.vector_env(scenario, BATCH, threads=threads))
    assert env.compiled and env.threads == threads
    env.reset(seed=0)
    actions = np.random.default_rng(0).integers(env.single_action_space.n, size=(STEPS, BATCH))
    for row in actions:  # Until the episodes' ends are spread out, and the threads have started.
        env.step(row)

    def burst() -> float:
        began = perf_counter()
        for row in actions[:50]:
            env.step(row)
        return (perf_counter() - began) / (50 * BATCH)

    return burst


def chores_with_bayes() -> Burst:
    """A module for each environment, so the size of the batch makes no difference."""
    env = otherminds.with_tom(otherminds.vector_env(CHORES, 4))
    env.reset(seed=0)
    rng = np.random.default_rng(0)

    def burst() -> float:
        actions = rng.integers(env.single_action_space.n, size=env.num_envs)
        began = perf_counter()
        env.step(actions)
        return (perf_counter() - began) / env.num_envs

    return burst


def chores_in_earnest() -> tuple[Burst, float]:
    """Assistants who pick legal actions and see them through, and the share of ticks on which they pick.

    Most of a household's actions are illegal at any moment, so a blind assistant mostly stands still.
    """
    env, rng = (
        otherminds.vector_env(CHORES, BATCH, threads=1, observation="structured"),
        np.random.default_rng(0),
    )
    (seen, info), actions = env.reset(seed=0), np.zeros(BATCH, int)
    script, shares = [], []
    for tick in range(STEPS + 50):
        if tick == STEPS:  # The episodes' ends are spread out by now.
            start = copy.deepcopy(env)
        free = ~seen["agents"][:, ASSISTANT, [UNDER_WAY, LISTENING]].any(axis=1)
        legal = np.argmax(info["action_mask"] * rng.random(info["action_mask"].shape), axis=1)
        script.append(actions := np.where(free, legal, actions))
        seen, _, terminated, truncated, info = env.step(actions)
        shares.append(np.mean(free) - np.mean(terminated | truncated))  # A restart ignores its action.

    def burst() -> float:
        twin = copy.deepcopy(start)
        began = perf_counter()
        for row in script[STEPS:]:
            twin.step(row)
        return (perf_counter() - began) / (50 * BATCH)

    return burst, float(np.mean(shares[STEPS:]))


def bayes_update(tick: int) -> Burst:
    """Ten updates from that tick on, in an episode that is kept going past its end."""
    episode = Lineup(load_scenario(GATHER), "noisy", "random").episode(0)
    mind, views = Bayes(), []
    mind.reset(episode.task.briefing(ASSISTANT), np.random.default_rng(0))
    while episode.tick < tick + 10:
        if episode.tick < tick:
            mind.observe(episode.view(ASSISTANT))
        else:
            views.append(episode.view(ASSISTANT))
        episode.step()
    mind.estimate()

    def burst() -> float:
        twin = copy.deepcopy(mind)
        began = perf_counter()
        for view in views:
            twin.observe(view)
            twin.estimate()
        return (perf_counter() - began) / len(views)

    return burst


def decisions(name: str) -> Iterator[float]:
    """The seconds that each `Helper.act` takes, over one episode after another."""
    scenario = load_scenario(name)
    lineup, helper = Lineup(scenario, driven=(ASSISTANT,)), Lineup(scenario, assistant="helper").assistant
    assert helper is not None
    for seed in itertools.count():
        episode = lineup.episode(seed)
        helper.reset(episode.task.briefing(ASSISTANT), np.random.default_rng(seed))
        while not episode.over:
            view = episode.view(ASSISTANT)
            began = perf_counter()
            action = helper.act(view)
            yield perf_counter() - began
            episode.step({ASSISTANT: action})


@contextmanager
def cores(count: int) -> Iterator[None]:
    """Keep this thread, and those that it starts, to so many cores. Only Linux offers that."""
    if not hasattr(os, "sched_setaffinity"):
        yield
        return
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(allowed)[:count])
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)


def _single(name: str) -> Burst:
    env = gymnasium.make(name, disable_env_checker=True).unwrapped
    env.reset(seed=0)
    env.action_space.seed(0)
    actions = [env.action_space.sample() for _ in range(STEPS)]

    def burst() -> float:
        began = perf_counter()
        for action in actions:
            _, _, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                env.reset()
        return (perf_counter() - began) / STEPS

    return burst


def _parallel(env: Any) -> Burst:
    env.reset(seed=0)
    rng = np.random.default_rng(0)
    actions = [
        {agent: int(rng.integers(env.action_space(agent).n)) for agent in env.agents} for _ in range(STEPS)
    ]

    def burst() -> float:
        began = perf_counter()
        for joint in actions:
            env.step(joint)
            if not env.agents:
                env.reset()
        return (perf_counter() - began) / STEPS

    return burst
