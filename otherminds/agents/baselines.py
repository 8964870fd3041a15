"""Assistants to compare with. `nearest` and `prior` are the real planner with a poorer mind."""

import numpy as np

from otherminds.agents.helper import Budget, Helper
from otherminds.agents.manners import Talk
from otherminds.sim.agent import Briefing, Idle
from otherminds.sim.solver import Belief
from otherminds.sim.view import View
from otherminds.tom.mind import Estimate


class Absent(Idle):
    """No assistant: it is taken out of the world."""


class Random:
    """Takes a legal action at random."""

    def reset(self, briefing: Briefing, rng: np.random.Generator) -> None:
        assert briefing.agent is not None
        self._world, self._agent, self._rng = briefing.world, briefing.agent, rng
        self._belief: Belief | None = None

    def act(self, view: View) -> int:
        self._belief = self._world.solver.believe(self._belief, view)
        state = self._world.solver.imagine(self._belief, self._rng)
        if (action := self._world.busy(state, self._agent)) is not None:
            return action
        return int(self._rng.choice(np.flatnonzero(self._world.legal(state, self._agent))))


def prior(budget: Budget = None, talk: Talk = "when useful") -> Helper:
    """The helper's planner, with a belief that never updates."""
    return Helper(PriorMind(), budget, talk)


def nearest(budget: Budget = None, talk: Talk = "when useful") -> Helper:
    """The helper's planner, guessing from what the person is closest to."""
    return Helper(_Nearest(), budget, talk)


class PriorMind:
    """A ToM module that takes no notice of what the person does."""

    def reset(self, briefing: Briefing, rng: np.random.Generator) -> None:
        self._prior = briefing.prior

    def observe(self, view: View) -> None:
        pass

    def estimate(self) -> Estimate:
        return Estimate(goals=self._prior)


class _Nearest:
    """Backs the goals whose next thing is nearest the person, and among those, the ones most nearly done."""

    def reset(self, briefing: Briefing, rng: np.random.Generator) -> None:
        self._briefing = briefing
        self._belief: Belief | None = None

    def observe(self, view: View) -> None:
        self._belief = self._briefing.world.solver.believe(self._belief, view)

    def estimate(self) -> Estimate:
        solver, goals, prior = self._briefing.world.solver, self._briefing.goals, self._briefing.prior
        possible = np.flatnonzero(prior)
        away = solver.nearness(self._belief, self._briefing.person, [goals[i] for i in possible])
        near, states = possible[away == away.min()], solver.possibilities(self._belief)
        left = np.array([sum(p * solver.steps_left(state, goals[i]) for state, p in states) for i in near])
        backed, weights = near[left == left.min()], np.zeros(len(goals))
        weights[backed] = prior[backed]
        return Estimate(goals=weights)
