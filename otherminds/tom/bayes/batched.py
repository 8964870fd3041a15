"""`bayes` for a whole batch in one kernel, where everything is in view and so there is one thread.

It is the filter of `threads`, with probabilities in place of their logarithms.
"""

import math
from typing import NamedTuple

import numpy as np

from otherminds.sim.agent import Briefing
from otherminds.sim.batch import Appraiser
from otherminds.sim.jit import Array, kernel
from otherminds.tom.bayes.mind import Bayes
from otherminds.tom.mind import Mind
from otherminds.tom.person_model import PersonModel

_AT_ONCE = 64
"""Environments whose costs are worked out together. They are then still in the processor's cache."""
_TABULATED = 256
"""Regrets below this have their weights looked up."""
_LEAST = 1e-300
"""No hypothesis falls to zero, from which it could never return."""


class Model(NamedTuple):
    prior: Array
    """Rationalities × goals."""
    goal_prior: Array
    rationalities: Array
    weights: Array
    """exp(−β · regret), as rationalities × regrets."""
    lapse: float
    switch: float


class BatchedBayes:
    compiled = True

    def __init__(self, model: PersonModel, briefing: Briefing, appraiser: Appraiser, count: int) -> None:
        weights = np.exp(-np.outer(model.rationalities, np.arange(_TABULATED)))
        prior = np.ascontiguousarray(np.exp(model.log_prior).T)
        self._model = Model(prior, briefing.prior, model.rationalities, weights, model.lapse, model.switch)
        self._appraiser, actions = appraiser, len(briefing.world.actions)
        self._posteriors = np.zeros((count, *prior.shape))
        self._policies = np.zeros((count, actions, *prior.shape))
        self.numbers = np.zeros((count, len(briefing.goals) + actions), np.float32)
        """For each environment, the probability of each goal, and then of each next action."""

    def follow(self, envs: Array, fresh: Array) -> None:
        costs = np.empty((_AT_ONCE, self._policies.shape[1], self._policies.shape[3]), np.float32)
        choices = np.empty(_AT_ONCE, np.int64)
        for first in range(0, len(envs), _AT_ONCE):
            some = envs[first : first + _AT_ONCE]
            self._appraiser.appraise(some, fresh, choices, costs)
            _update(self._model, some, fresh, choices, costs, self._posteriors, self._policies, self.numbers)


def plain_model(mind: Mind, briefing: Briefing) -> PersonModel | None:
    """The module's model of the person, if it is `bayes` and the kernel knows all that its options ask."""
    if type(mind) is not Bayes or not mind._tracks_beliefs:
        return None
    twin = Bayes()
    known = {"_rationalities", "_lapse", "_switch", "_threads", "_particles"}
    if any(value != vars(twin).get(name) for name, value in vars(mind).items() if name not in known):
        return None
    return PersonModel(briefing, mind._rationalities.tolist(), mind._lapse, mind._switch)


@kernel
def _update(
    model: Model,
    envs: Array,
    fresh: Array,
    choices: Array,
    costs: Array,
    posteriors: Array,
    policies: Array,
    numbers: Array,
) -> None:
    kinds, goals = model.prior.shape
    for i, env in enumerate(envs):
        posterior, policy = posteriors[env], policies[env]
        if fresh[env]:
            for kind in range(kinds):
                for goal in range(goals):
                    posterior[kind, goal] = model.prior[kind, goal]
        else:
            _weigh(model, policy[choices[i]], posterior)
        _choose(model, costs[i], policy)
        for goal in range(goals):
            total = 0.0
            for kind in range(kinds):
                total += posterior[kind, goal]
            numbers[env, goal] = total
        for action in range(len(policy)):
            total = 0.0
            for kind in range(kinds):
                for goal in range(goals):
                    total += posterior[kind, goal] * policy[action, kind, goal]
            numbers[env, goals + action] = total


@kernel
def _weigh(model: Model, likelihood: Array, posterior: Array) -> None:
    (kinds, goals), evidence = posterior.shape, 0.0
    for kind in range(kinds):
        mass = 0.0
        for goal in range(goals):
            posterior[kind, goal] *= likelihood[kind, goal]
            mass += posterior[kind, goal]
        for goal in range(goals):
            redrawn = model.switch * mass * model.goal_prior[goal]
            posterior[kind, goal] = (1 - model.switch) * posterior[kind, goal] + redrawn
        evidence += mass
    for kind in range(kinds):
        for goal in range(goals):
            posterior[kind, goal] = max(posterior[kind, goal] / evidence, _LEAST * model.prior[kind, goal])


@kernel
def _choose(model: Model, costs: Array, policy: Array) -> None:
    actions, kinds, goals = policy.shape
    for goal in range(goals):
        least = np.inf
        for action in range(actions):
            least = min(least, costs[action, goal])
        for kind in range(kinds):
            total = 0.0
            for action in range(actions):
                regret, weight = costs[action, goal] - least, 0.0
                if regret < _TABULATED:
                    weight = model.weights[kind, int(regret)]
                elif regret < np.inf:
                    weight = math.exp(-model.rationalities[kind] * regret)
                policy[action, kind, goal] = weight
                total += weight
            scale = (1 - model.lapse) / total
            for action in range(actions):
                policy[action, kind, goal] = policy[action, kind, goal] * scale + model.lapse / actions
