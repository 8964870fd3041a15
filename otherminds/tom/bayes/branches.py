"""The exact filter: P(g, β, s, b | history), one factor a tick, in log space.

A *branch* is one account of what the observer can't see: the state s and the person's belief b. It
carries a table over goal g and rationality β, which are enumerated. Where everything is in view there
is one branch. Elsewhere they fork over what went unseen, and merge when they meet again.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, cast

import numpy as np

from otherminds.sim.agent import Briefing
from otherminds.sim.jit import Array
from otherminds.sim.solver import Belief
from otherminds.sim.streams import weighted_index
from otherminds.sim.unseen import ListingSolver
from otherminds.sim.view import State, View
from otherminds.tom.mind import Attitudes
from otherminds.tom.person_model import PersonModel
from otherminds.tom.resampling import thin


class Branch(NamedTuple):
    state: State
    belief: Belief


class Branches:
    def __init__(self, briefing: Briefing, model: PersonModel, most: int, rng: np.random.Generator) -> None:
        self._briefing, self._model, self._most, self._rng = briefing, model, most, rng
        self._branches: dict[Branch, Array] = {}
        self._policies: dict[Branch, Array] = {}
        self._own_belief: Belief | None = None

    def observe(self, view: View) -> None:
        self._own_belief = self._briefing.world.solver.believe(self._own_belief, view)
        branches = self._advance(view) or self._start(view)
        masses = np.array([_log_sum(table) for table in branches.values()])
        kept, log_weights = thin(masses - _log_sum(masses), self._most, self._rng)
        entries = list(branches.items())
        self._branches = {
            entries[i][0]: entries[i][1] + (log_weight - masses[i])
            for i, log_weight in zip(kept, log_weights, strict=True)
        }
        self._policies = {}

    def weigh(self, likelihoods: Array) -> None:
        """Take in evidence that bears on the goal alone."""
        tables = np.array(list(self._branches.values())) + np.log(likelihoods)[:, None]
        self._branches = dict(zip(self._branches, tables - _log_sum(tables), strict=True))

    def posterior(self) -> Array:
        """Goals × rationalities."""
        return self._joint().sum(axis=0)

    def attitudes(self) -> Attitudes:
        """Only particles model a bystander."""
        return {}

    def next_action(self) -> Array:
        return np.einsum("tagr,tgr->a", np.array(list(map(self._policy, self._branches))), self._joint())

    def snapshot(self) -> "_Posterior":
        return _Posterior(list(self._branches), self._joint(), self._model.rationalities)

    def _joint(self) -> Array:
        return np.exp(list(self._branches.values()))

    def _advance(self, view: View) -> dict[Branch, Array]:
        """Propose what may have happened, weight it by the person's choice, and merge."""
        world, person = self._briefing.world, self._briefing.person
        solver, scripted = cast(ListingSolver, world.solver), view.tick <= self._briefing.opening
        after: dict[Branch, Array] = {}
        for branch, before in self._branches.items():
            choosing = not scripted and world.busy(branch.state, person) is None
            for events, state, chance in solver.explain(branch.state, view, person):
                likelihood = 1.0 if scripted else self._policy(branch)[events[person].action]
                table = before + np.log(likelihood * chance)
                if choosing:
                    table = self._model.drift(table)
                seen = world.view(state, person, view.tick, events)
                heir = Branch(state, world.solver.believe(branch.belief, seen))
                after[heir] = np.logaddexp(after[heir], table) if heir in after else table
        return after

    def _start(self, view: View) -> dict[Branch, Array]:
        """A branch for each state that the observer thinks possible.

        This serves again if thinning has lost every branch that fits. What was learnt of the goal
        is kept, and the person is taken to know what the observer does, besides what they see.
        """
        world, solver, person = self._briefing.world, self._briefing.world.solver, self._briefing.person
        lost = list(self._branches.values())
        table = np.logaddexp.reduce(lost) if lost else self._model.log_prior
        branches = {}
        for state, chance in solver.possibilities(self._own_belief):
            seen = world.view(state, person, view.tick)
            belief = solver.glimpse(self._own_belief, seen) if lost else solver.believe(None, seen)
            branches[Branch(state, belief)] = table + np.log(chance)
        return branches

    def _policy(self, branch: Branch) -> Array:
        """It serves both to predict the next action and, a tick later, to weigh it."""
        if branch not in self._policies:
            world = self._briefing.world
            if (action := world.busy(branch.state, self._briefing.person)) is None:
                self._policies[branch] = self._model.policy(branch.belief)
            else:  # Carrying on is no choice, and giving up is a lapse: neither tells goals apart.
                chances = np.full(len(world.actions), self._model.lapse / len(world.actions))
                chances[action] += 1 - self._model.lapse
                self._policies[branch] = chances[:, None, None] * np.ones_like(self._model.log_prior)
        return self._policies[branch]


@dataclass(frozen=True)
class _Posterior:
    branches: Sequence[Branch]
    joint: Array
    """Branches × goals × rationalities."""
    rationalities: Array

    def situation(self, goal: int, rng: np.random.Generator) -> tuple[State, Belief, float]:
        drawn = max(0, weighted_index(self.joint[:, goal].flatten(), -1, rng.random()))
        branch, rationality = divmod(drawn, len(self.rationalities))
        return *self.branches[branch], float(self.rationalities[rationality])

    def likeliest_belief(self, goal: int) -> Belief:
        return self.branches[self.joint[:, goal].sum(axis=1).argmax()].belief


def _log_sum(logs: Array) -> float:
    peak = logs.max()
    return peak + np.log(np.exp(logs - peak).sum())
