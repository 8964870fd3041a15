"""The filter by particles, for worlds in which what goes unseen can't be listed.

Each goal is a *stratum* with its own share of the particles, so that none is lost to chance, and its
probability is carried beside them. With a bystander, it is one for each of their attitudes to it. A
particle has a rationality, a state, and the person's belief in it.
"""

import copy
from functools import cache
from typing import cast

import numpy as np

from otherminds.sim.agent import Briefing
from otherminds.sim.attitudes import ATTITUDES
from otherminds.sim.jit import Array
from otherminds.sim.solver import Belief
from otherminds.sim.unseen import SamplingSolver, Swarm
from otherminds.sim.view import IDLE, State, View
from otherminds.tom.bayes.grouping import GuidedSwarm, thinned
from otherminds.tom.bayes.stand_in import StandIn
from otherminds.tom.mind import Attitudes
from otherminds.tom.person_model import PersonModel
from otherminds.tom.resampling import systematic

_VOTERS = 24
"""Particles that are asked for the next action."""


class Particles:
    def __init__(
        self,
        briefing: Briefing,
        solver: SamplingSolver,
        model: PersonModel,
        count: int,
        rng: np.random.Generator,
        stand_in: StandIn | None = None,
        calls: int = 0,
    ) -> None:
        """With a `stand_in`, a tick makes a call for each goal, and at most so many `calls` more."""
        self._stand_in, self._calls = stand_in, calls
        self._briefing, self._solver, self._model, self._rng = briefing, solver, model, rng
        self._count, self._prior = count, np.exp(model.log_prior).sum(axis=1)
        self._swarm: Swarm | None = None
        self._bystander: int | None = None
        self._kinds: Array = np.empty(0, int)
        """Each particle's rationality, as an index."""
        self._masses = self._prior[:, None]
        """Goals × the bystander's attitudes, or × 1 if there is none."""

    def observe(self, view: View) -> None:
        if self._swarm is None:
            self._start(view)
            return
        # Propose and weight.
        rationalities, chooses = self._model.rationalities[self._kinds], view.tick > self._briefing.opening
        minds, weights = (self._goals, rationalities, self._attitudes), self._weights()
        if self._stand_in is None or not chooses:
            log_likelihoods = self._swarm.advance(view, *minds, chooses)
        else:
            costs, weights = self._asked(self._stand_in, self._swarm, weights)
            log_likelihoods = cast(GuidedSwarm, self._swarm).advance(view, *minds, chooses, costs)
            log_likelihoods[weights == 0] = log_likelihoods.min()
        weights = weights * np.exp(log_likelihoods - log_likelihoods.max()) + 1e-300
        weights /= weights.sum()

        # The person may take up any goal, even while they walk. That also rejuvenates the unlikely ones.
        leaving = self._model.switch * weights * chooses
        staying = (weights - leaving).reshape(-1, self._each)
        arriving = np.outer(self._prior, np.bincount(self._attitudes, leaving))
        self._masses = staying.sum(axis=1).reshape(arriving.shape) + arriving

        # Resample within each stratum, from its own particles and from those who arrive.
        marks = (np.arange(self._each) + self._rng.random((len(staying), 1))) / self._each
        marks *= self._masses.reshape(-1, 1)
        own = np.array(
            [np.searchsorted(totals, row) for totals, row in zip(staying.cumsum(axis=1), marks, strict=True)]
        )
        ancestors = (own + self._each * np.arange(len(own))[:, None]).ravel()
        newcomers = own.ravel() == self._each
        for attitude in np.unique(self._attitudes[newcomers]):
            alike = self._attitudes == attitude
            chances = weights * alike / (weights @ alike)
            ancestors[newcomers & alike] = self._rng.choice(
                len(weights), (newcomers & alike).sum(), p=chances
            )
        self._swarm.select(ancestors)
        self._kinds = self._kinds[ancestors]

    def weigh(self, likelihoods: Array) -> None:
        """Take in evidence that bears on the goal alone."""
        masses = self._masses * likelihoods[:, None]
        self._masses = masses / masses.sum()

    def posterior(self) -> Array:
        if self._swarm is None:
            return np.exp(self._model.log_prior)
        counts = np.zeros(self._model.log_prior.shape)
        np.add.at(counts, (self._goals, self._kinds), self._weights())
        return counts

    def attitudes(self) -> Attitudes:
        if self._bystander is None:
            return {}
        return {self._bystander: dict(zip(ATTITUDES, self._masses.sum(axis=0).tolist(), strict=True))}

    def next_action(self) -> Array:
        assert self._swarm is not None
        world, person = self._briefing.world, self._briefing.person
        chances, choosers, rationalities = np.zeros(len(world.actions)), [], []
        for particle in systematic(self._weights(), _VOTERS, np.random.default_rng(0)).tolist():
            state, belief = self._swarm.situation(particle)
            if (action := world.busy(state, person)) is not None:
                chances[action] += 1
            else:
                choosers.append((belief, self._goals[particle]))
                rationalities.append(self._model.rationalities[self._kinds[particle]])
        for costs, rationality in zip(self._costs(choosers), rationalities, strict=True):
            weights = np.exp((costs.min() - costs) * rationality)
            chances += weights / weights.sum()
        return (1 - self._model.lapse) * chances / _VOTERS + self._model.lapse / len(chances)

    def situation(self, goal: int, rng: np.random.Generator) -> tuple[State, Belief, float]:
        assert self._swarm is not None
        [particle] = self._sample(goal, 1, rng).tolist()
        state, belief = self._swarm.situation(particle)
        return state, belief, float(self._model.rationalities[self._kinds[particle]])

    def likeliest_belief(self, goal: int) -> Belief:
        assert self._swarm is not None
        particles = self._sample(goal, min(self._each, 64), np.random.default_rng(0))
        return self._swarm.situation(self._swarm.typical(particles, self._briefing.goals[goal]))[1]

    def snapshot(self) -> "Particles":
        """Updates replace arrays and never change them, so this stays as it is."""
        twin = copy.copy(self)
        twin._swarm = copy.copy(self._swarm)
        return twin

    def _costs(self, choosers: list[tuple[Belief, int]]) -> list[Array]:
        if self._stand_in is not None:
            return list(self._stand_in.costs([self._stand_in.choice(*chooser) for chooser in choosers]))
        pilot = self._solver.pilot(self._briefing.person)
        return [pilot.costs(belief, self._briefing.goals[goal]) for belief, goal in choosers]

    def _asked(self, stand_in: StandIn, swarm: Swarm, weights: Array) -> tuple[Array, Array]:
        """Each particle's costs, and its weight once those that aren't asked about have lost theirs."""
        world, choices, worded = self._briefing.world, {}, cache(stand_in.choice)
        for particle, goal in enumerate(self._goals.tolist()):
            state, belief = swarm.situation(particle)
            if world.busy(state, self._briefing.person) is None:
                choices[particle] = worded(belief, goal)
        new = {particle: choice for particle, choice in choices.items() if stand_in.is_new(choice)}
        asked, weights = thinned(new, self._goals, weights, self._calls, self._rng)
        asked |= {particle: choice for particle, choice in choices.items() if particle not in new}
        costs = np.full((len(weights), len(world.actions)), np.inf)
        costs[:, IDLE] = 0
        costs[list(asked)] = stand_in.costs(list(asked.values()))
        return costs, weights

    def _start(self, view: View) -> None:
        self._bystander = self._solver.bystander(view)
        goals, attitudes = len(self._prior), 1 if self._bystander is None else len(ATTITUDES)
        self._each = each = max(self._count // (goals * attitudes), 8)
        self._masses = np.outer(self._prior, np.full(attitudes, 1 / attitudes))
        self._goals, self._attitudes = np.divmod(np.arange(goals * attitudes * each) // each, attitudes)
        kinds = np.exp(self._model.log_prior).sum(axis=0)
        self._kinds = np.concatenate([systematic(kinds, each, self._rng) for _ in range(self._masses.size)])
        size, lapse = len(self._goals), self._model.lapse
        self._swarm = self._solver.swarm(self._briefing.goals, view, size, lapse, self._rng)

    def _weights(self) -> Array:
        return np.repeat(self._masses.ravel() / self._each, self._each)

    def _sample(self, goal: int, count: int, rng: np.random.Generator) -> Array:
        weights = np.repeat(self._masses[goal] + 1e-300, self._each)
        return goal * len(weights) + systematic(weights, count, rng)
