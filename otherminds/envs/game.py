"""One episode after another, with observations, rewards and labels. Every adapter is a skin on this."""

import operator
from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded

from otherminds.agents.learned.layout import NO_GOAL, Observation
from otherminds.agents.lineup import Lineup
from otherminds.envs import rendering, seeds
from otherminds.envs.followers import Follower, brief
from otherminds.envs.observer import Observer, require_full_view
from otherminds.errors import InputError
from otherminds.sim.batch import reward
from otherminds.sim.believer import Believer
from otherminds.sim.episode import Episode
from otherminds.sim.jit import Array
from otherminds.sim.task import Scenario
from otherminds.sim.view import PERSON, State

NAMES = ("person", "assistant")
"""Of agents 0 and 1."""


def make_observer(scenario: Scenario, form: str, driven: tuple[int, ...]) -> Observer:
    task = scenario.task(0)
    if form == "pixels":
        require_full_view(task.world, task.start, driven)
    return Observer(task, form)


def checked_action(agent: int, action: Any, count: int) -> int:
    try:
        if 0 <= (index := operator.index(action)) < count:
            return index
    except TypeError:
        pass
    raise InputError(f"The {NAMES[agent]}'s action is {action!r}. Give a whole number from 0 to {count - 1}.")


class Game:
    def __init__(self, lineup: Lineup, observer: Observer, shaped: bool) -> None:
        self.observer, self.lineup, self._shaped = observer, lineup, shaped
        self.goal, self.over = NO_GOAL, True
        self._episode: Episode | None = None
        self._work_left = 0.0
        self._followers: list[tuple[Follower, int]] = []

    def attach(self, follower: Follower, agent: int) -> None:
        """It follows from the start of an episode, so one that is under way is dropped."""
        self._followers.append((follower, agent))
        self.over = True

    @property
    def episode(self) -> Episode:
        if self._episode is None:
            raise ResetNeeded("No episode has started. Call `reset()` first.")
        return self._episode

    def reset(self, seed: int | None) -> None:
        if seed is None:
            seed = seeds.unforeseen() if self._episode is None else seeds.after(self._episode.seed)
        episode = self.lineup.episode(seeds.checked(seed))
        self.observer.admit(episode.task, seed)
        self._episode, self.over = episode, False
        self._take_up_goal(episode.state)
        for follower, agent in self._followers:
            brief(follower, episode.task, episode.seed, agent)
            follower.observe(episode.view(agent))

    def running(self) -> Episode:
        episode = self.episode
        if self.over:
            raise ResetNeeded("The episode is over. Call `reset()` before the next step.")
        return episode

    def checked(self, agent: int, action: Any) -> int:
        """Called before a step, so that a bad action doesn't use up the simulated agents' draws."""
        return checked_action(agent, action, self.observer.actions)

    def step(self, actions: Mapping[int, int]) -> tuple[float, bool, bool]:
        """The reward, and whether the episode has terminated or been truncated."""
        episode = self.running()
        state, goal, progress = episode.state, episode.goal, 0.0
        if (body := episode.body) and body.moves and episode.tick >= len(episode.task.opening):
            actions = {agent: body.steer(state, agent, move) for agent, move in actions.items()}
        episode.step(actions)
        for follower, agent in self._followers:
            follower.observe(episode.view(agent))
        if episode.goal is not goal:
            self._take_up_goal(state)
        if self._shaped:
            left = float(episode.world.solver.steps_left(episode.state, episode.goal))
            progress, self._work_left = self._work_left - left, left
        success, self.over = bool(episode.success), bool(episode.over)
        if success:
            progress -= episode.world.shortfall(episode.state, episode.goal)
        return reward(success, progress), success, self.over and not success

    def flat(self, agent: int) -> Array:
        episode = self.episode
        return self.observer.flat(episode.world, episode.view(agent), self.goal)

    def observe(self, agent: int) -> Observation:
        if (body := self.episode.body) and body.size:
            numbers = self.observer.addressed(np.zeros(self.observer.size, np.float32), agent, self.goal)
            return body.frames(agent) | self.observer.parts(numbers)
        flat = self.flat(agent)
        if self.observer.form == "flat":
            return flat
        parts = self.observer.parts(flat)
        if self.observer.form == "pixels":
            parts["pixels"] = self.observer.pixels(self.episode.world, self.episode.state, (agent,))
        return parts

    def mask(self, agent: int) -> Array:
        episode = self.episode
        if episode.body and episode.body.moves:
            return episode.body.legal_moves(episode.state, agent)
        return np.array(episode.world.legal(episode.state, agent), np.int8)

    def state(self) -> Array:
        return self.observer.state(self.episode.world, self.episode.view(None))

    def belief(self) -> Array | None:
        """The state that a simulated person expects, encoded. Only a believer's mind can be read."""
        episode, world, person = self.episode, self.episode.world, self.lineup.person
        if not isinstance(person, Believer):
            return None
        person.perceive(episode.view(PERSON))
        expected = np.zeros(self.observer.state_size)
        for state, chance in world.solver.possibilities(person.belief):
            expected += chance * self.observer.state(world, world.view(state, None, episode.tick))
        return expected.clip(0, 1).astype(np.float32)

    def labels(self) -> dict[str, Any]:
        labels: dict[str, Any] = {"goal": self.goal, "seed": self.episode.seed}
        if (belief := self.belief()) is not None:
            labels["belief"] = belief
        return labels

    def render(self, mode: str | None) -> Array | str | None:
        return None if mode is None else rendering.frame(mode, self.episode.world, self.episode.state)

    def _take_up_goal(self, state: State) -> None:
        """Progress counts from the state in which the goal was taken up: wanting less isn't progress."""
        episode, goals = self.episode, self.episode.task.goals
        self.goal = goals.index(episode.goal) if episode.goal in goals else NO_GOAL
        if self._shaped:
            self._work_left = float(episode.world.solver.steps_left(state, episode.goal))
