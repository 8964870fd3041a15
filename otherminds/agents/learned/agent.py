"""Any policy as an agent, in either seat."""

import copy
import operator
from collections.abc import Callable
from typing import Any, Protocol

import numpy as np

from otherminds.agents.learned.layout import NO_GOAL, Observation
from otherminds.agents.learned.reader import Reader, extended
from otherminds.agents.learned.runner import Runner
from otherminds.agents.learned.senses import Senses
from otherminds.errors import InputError
from otherminds.sim.agent import Briefing
from otherminds.sim.batch import SEATS
from otherminds.sim.jit import Array
from otherminds.sim.solver import Belief
from otherminds.sim.view import ASSISTANT, Goal, State, View
from otherminds.sim.world import World


class Policy(Protocol):
    """One that has a state may have a method `reset()`, which is called before each episode."""

    def __call__(self, observation: Any, mask: Array, /) -> Any:
        """An action, or a weight for each, from which a legal one is drawn by the episode's seed."""


class PolicyAgent:
    """Gives the policy, on every tick, the observation and the mask that an environment would.

    `picture` draws a state, for a policy that was trained on pixels.
    """

    def __init__(
        self, policy: Policy, senses: Senses, picture: Callable[[World, State], Array] | None = None
    ) -> None:
        self.policy, self.senses, self._picture, self._layout = policy, senses, picture, senses.layout
        self._reader = None if senses.tom is None else Reader(senses.tom)
        self._runner = Runner(senses.errands) if senses.errands else None

    def reset(self, briefing: Briefing, rng: np.random.Generator) -> None:
        if briefing.agent is None or briefing.agent >= SEATS:
            raise InputError("A policy can only be the person or the assistant. Give the others other kinds.")
        self._briefing, self._agent = briefing, briefing.agent
        self._goal = briefing.goals.index(briefing.goal) if briefing.goal in briefing.goals else NO_GOAL
        self._belief: Belief | None = None
        # The module has the stream to itself, as it does in an environment.
        self._rng = np.random.default_rng(copy.deepcopy(rng).integers(2**63))
        if self._reader is not None and self._agent == ASSISTANT:
            self._reader.reset(briefing, rng)
        if hasattr(self.policy, "reset"):
            self.policy.reset()

    def act(self, view: View) -> int:
        world, first = self._briefing.world, self._belief is None
        self._belief = world.solver.believe(self._belief, view)
        state = world.solver.sketch(self._belief)
        if first:
            self._check_fit(world, state, self._briefing.goals)
            self._shapes = world.shapes(state)
        if self._runner is None:
            return self._ask(view, np.array(world.legal(state, self._agent), np.int8))
        if first:  # Only now, so that a task that doesn't fit is refused for the plainest reason.
            self._runner.reset(self._briefing, self._rng)
        self._runner.observe(view)
        return self._runner.act(self._ask(view, self._runner.mask))

    def _check_fit(self, world: World, state: State, goals: tuple[Goal, ...]) -> None:
        self.senses.admit(world, state, goals)

    def _observation(self, view: View) -> Observation:
        world = self._briefing.world
        flat = self._layout.padded(world, view, self._goal, self._shapes)
        observation: Observation = flat if self.senses.form == "flat" else self._layout.parts(flat)
        if self._picture is not None and isinstance(observation, dict):
            observation["pixels"] = self._picture(world, view.percept)
        if self._reader is None:
            return observation
        if self._agent != ASSISTANT:
            blank = np.zeros(self.senses.goals + self.senses.moves, np.float32)
            return extended(observation, blank, self.senses.goals)
        self._reader.observe(view)
        return extended(observation, self._reader.numbers, self.senses.goals)

    def _ask(self, view: View, mask: Array) -> int:
        reply = self.policy(self._observation(view), mask.copy())
        try:
            given = np.asarray(reply).ravel()
            if given.dtype.kind in "iu" and given.size == 1:
                if 0 <= (action := operator.index(given[0])) < len(mask):
                    return action
            elif given.shape == mask.shape and given.min() >= 0 and 0 < given @ mask < np.inf:
                weights = given.astype(float) * mask
                return int(self._rng.choice(len(mask), p=weights / weights.sum()))
        except (TypeError, ValueError):
            pass
        raise InputError(
            f"The policy returned {reply!r:.80}. Return an action from 0 to {len(mask) - 1}, "
            f"or {len(mask)} probabilities, not logits, that give some legal action a chance."
        )
