"""The filter: P(g, β, s, b | history), one factor a tick, in log space.

A *thread* is one account of what the observer can't see: the state s and the person's belief b. It
carries a table over goal g and rationality β, which are enumerated. Where everything is in view there
is one thread. Elsewhere threads branch over what went unseen, and merge when they meet again.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

import numpy as np
from pydantic import Field

from otherminds.sim.agent import Briefing
from otherminds.sim.jit import Array
from otherminds.sim.solver import Belief
from otherminds.sim.streams import weighted_index
from otherminds.sim.view import State, View
from otherminds.tom.bayes.memory import recall, remember
from otherminds.tom.mind import Estimate
from otherminds.tom.person_model import (
    LAPSE,
    RATIONALITIES,
    SWITCH,
    GoalHypotheses,
    PersonModel,
    usual_rationality,
)
from otherminds.tom.resampling import thin


class Thread(NamedTuple):
    state: State
    belief: Belief


class Bayes:
    """Inverse planning over goal and rationality, with lapses and changes of goal."""

    def __init__(
        self,
        rationality: Annotated[float, Field(gt=0, le=100)] | None = None,
        lapse: Annotated[float, Field(gt=0, lt=1)] = LAPSE,
        switch: Annotated[float, Field(ge=0, lt=1)] = SWITCH,
        threads: Annotated[int, Field(ge=1, le=100_000)] = 256,
    ) -> None:
        self._rationalities = np.array(RATIONALITIES if rationality is None else (rationality,), float)
        self._lapse, self._switch, self._most_threads = lapse, switch, threads

    def reset(self, briefing: Briefing, rng: np.random.Generator) -> None:
        recalled, prior = recall(briefing, self._rationalities, usual_rationality(self._rationalities))
        self._model = PersonModel(recalled, self._rationalities.tolist(), self._lapse, self._switch, prior)
        self._briefing, self._rng = briefing, rng
        self._threads: dict[Thread, Array] = {}
        self._policies: dict[Thread, Array] = {}
        self._own_belief: Belief | None = None
        self._tick = 0

    def observe(self, view: View) -> None:
        self._own_belief = self._briefing.world.solver.believe(self._own_belief, view)
        threads = self._advance(view) or self._start(view)
        masses = np.array([_log_sum(table) for table in threads.values()])
        kept, log_weights = thin(masses - _log_sum(masses), self._most_threads, self._rng)
        entries = list(threads.items())
        self._threads = {
            entries[i][0]: entries[i][1] + (log_weight - masses[i])
            for i, log_weight in zip(kept, log_weights, strict=True)
        }
        self._policies, self._tick = {}, view.tick

    def estimate(self) -> Estimate:
        joint = np.exp(list(self._threads.values()))
        goals = joint.sum(axis=(0, 2))
        next_action = np.einsum("tagr,tgr->a", np.array(list(map(self._policy, self._threads))), joint)
        posterior = _Posterior(list(self._threads), joint, self._model.rationalities)
        hypotheses = GoalHypotheses(
            self._briefing, self._tick, posterior.situation, posterior.likeliest_belief
        )
        return Estimate(goals, next_action, hypotheses, goals)

    def memory(self) -> dict[str, Any]:
        return remember(self._briefing, self._rationalities, np.exp(list(self._threads.values())).sum(axis=0))

    def _advance(self, view: View) -> dict[Thread, Array]:
        """Propose what may have happened, weight it by the person's choice, and merge."""
        world, person = self._briefing.world, self._briefing.person
        after: dict[Thread, Array] = {}
        for thread, before in self._threads.items():
            choosing = world.busy(thread.state, person) is None
            for events, state, chance in world.solver.explain(thread.state, view, person):
                table = before + np.log(self._policy(thread)[events[person].action] * chance)
                if choosing:
                    table = self._model.drift(table)
                seen = world.view(state, person, view.tick, events)
                heir = Thread(state, world.solver.believe(thread.belief, seen))
                after[heir] = np.logaddexp(after[heir], table) if heir in after else table
        return after

    def _start(self, view: View) -> dict[Thread, Array]:
        """A thread for each state that the observer thinks possible.

        This serves again if thinning has lost every thread that fits. What was learnt of the goal
        is kept, and the person is taken to know what the observer does, besides what they see.
        """
        world, solver, person = self._briefing.world, self._briefing.world.solver, self._briefing.person
        lost = list(self._threads.values())
        table = np.logaddexp.reduce(lost) if lost else self._model.log_prior
        threads = {}
        for state, chance in solver.possibilities(self._own_belief):
            seen = world.view(state, person, view.tick)
            belief = solver.glimpse(self._own_belief, seen) if lost else solver.believe(None, seen)
            threads[Thread(state, belief)] = table + np.log(chance)
        return threads

    def _policy(self, thread: Thread) -> Array:
        """It serves both to predict the next action and, a tick later, to weigh it."""
        if thread not in self._policies:
            world = self._briefing.world
            if (action := world.busy(thread.state, self._briefing.person)) is None:
                self._policies[thread] = self._model.policy(thread.belief)
            else:  # Carrying on is no choice, and giving up is a lapse: neither tells goals apart.
                chances = np.full(len(world.actions), self._model.lapse / len(world.actions))
                chances[action] += 1 - self._model.lapse
                self._policies[thread] = chances[:, None, None] * np.ones_like(self._model.log_prior)
        return self._policies[thread]


@dataclass(frozen=True)
class _Posterior:
    threads: Sequence[Thread]
    joint: Array
    """Threads × goals × rationalities."""
    rationalities: Array

    def situation(self, goal: int, rng: np.random.Generator) -> tuple[State, Belief, float]:
        drawn = max(0, weighted_index(self.joint[:, goal].flatten(), -1, rng.random()))
        thread, rationality = divmod(drawn, len(self.rationalities))
        return *self.threads[thread], float(self.rationalities[rationality])

    def likeliest_belief(self, goal: int) -> Belief:
        return self.threads[self.joint[:, goal].sum(axis=1).argmax()].belief


def _log_sum(logs: Array) -> float:
    peak = logs.max()
    return peak + np.log(np.exp(logs - peak).sum())
