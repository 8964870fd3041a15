"""The filter by particles, for worlds in which what goes unseen can't be listed.

Each goal keeps its own share of the particles, so that none is lost to chance, and its probability
is carried beside them. A particle has a rationality, a state, and the person's belief in it.
"""

import copy

import numpy as np

from otherminds.sim.agent import Briefing
from otherminds.sim.jit import Array
from otherminds.sim.solver import Belief, SamplingSolver, Swarm
from otherminds.sim.view import State, View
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
    ) -> None:
        self._briefing, self._solver, self._model, self._rng = briefing, solver, model, rng
        self._each = each = max(count // len(briefing.goals), 8)
        self._goals = np.repeat(np.arange(len(briefing.goals)), each)
        prior = np.exp(model.log_prior)
        self._prior = self._masses = prior.sum(axis=1)
        self._kinds = np.concatenate([systematic(prior.sum(axis=0), each, rng) for _ in briefing.goals])
        """Each particle's rationality, as an index."""
        self._swarm: Swarm | None = None

    def observe(self, view: View) -> None:
        if self._swarm is None:
            size = len(self._goals)
            self._swarm = self._solver.swarm(self._briefing.goals, view, size, self._model.lapse, self._rng)
            return
        # Propose and weight.
        rationalities, chooses = self._model.rationalities[self._kinds], view.tick > self._briefing.opening
        log_likelihoods, chose = self._swarm.advance(view, self._goals, rationalities, chooses)
        weights = self._masses[self._goals] * np.exp(log_likelihoods - log_likelihoods.max()) + 1e-300
        weights /= weights.sum()

        # A person who has just chosen may take up any goal, which also rejuvenates the unlikely ones.
        leaving = self._model.switch * weights * chose
        staying, arriving = (weights - leaving).reshape(-1, self._each), self._prior * leaving.sum()
        self._masses = staying.sum(axis=1) + arriving

        # Resample within each goal, from its own particles and from those who arrive.
        marks = (
            (np.arange(self._each) + self._rng.random((len(staying), 1))) / self._each * self._masses[:, None]
        )
        own = np.array(
            [np.searchsorted(totals, row) for totals, row in zip(staying.cumsum(axis=1), marks, strict=True)]
        )
        ancestors, newcomers = own.ravel() + self._goals * self._each, own.ravel() == self._each
        if newcomers.any():
            ancestors[newcomers] = self._rng.choice(len(weights), newcomers.sum(), p=weights)
        self._swarm.select(ancestors)
        self._kinds = self._kinds[ancestors]

    def weigh(self, likelihoods: Array) -> None:
        """Take in evidence that bears on the goal alone."""
        self._masses = self._masses * likelihoods / (self._masses @ likelihoods)

    def posterior(self) -> Array:
        counts = np.zeros(self._model.log_prior.shape)
        np.add.at(counts, (self._goals, self._kinds), 1 / self._each)
        return counts * self._masses[:, None]

    def next_action(self) -> Array:
        assert self._swarm is not None
        world, person, chances = (
            self._briefing.world,
            self._briefing.person,
            np.zeros(len(self._briefing.world.actions)),
        )
        pilot = self._solver.pilot(person)
        for particle in systematic(self._masses[self._goals], _VOTERS, np.random.default_rng(0)).tolist():
            state, belief = self._swarm.situation(particle)
            if (action := world.busy(state, person)) is not None:
                chances[action] += 1
            else:
                costs = pilot.costs(belief, self._briefing.goals[self._goals[particle]])
                weights = np.exp((costs.min() - costs) * self._model.rationalities[self._kinds[particle]])
                chances += weights / weights.sum()
        return (1 - self._model.lapse) * chances / _VOTERS + self._model.lapse / len(chances)

    def situation(self, goal: int, rng: np.random.Generator) -> tuple[State, Belief, float]:
        assert self._swarm is not None
        particle = goal * self._each + int(rng.integers(self._each))
        state, belief = self._swarm.situation(particle)
        return state, belief, float(self._model.rationalities[self._kinds[particle]])

    def likeliest_belief(self, goal: int) -> Belief:
        assert self._swarm is not None
        particles = np.linspace(goal * self._each, (goal + 1) * self._each - 1, min(self._each, 64)).astype(
            int
        )
        return self._swarm.situation(self._swarm.typical(particles, self._briefing.goals[goal]))[1]

    def snapshot(self) -> "Particles":
        """Updates replace arrays and never change them, so this stays as it is."""
        twin = copy.copy(self)
        twin._swarm = copy.copy(self._swarm)
        return twin
