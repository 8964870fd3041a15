"""`bayes` for a whole batch in one kernel, where everything is in view and so there is one branch.

It is the filter of `branches`, with probabilities in place of their logarithms.
"""

from typing import NamedTuple

import numpy as np

from otherminds.sim.agent import Briefing
from otherminds.sim.batch import ILLEGAL, Appraiser
from otherminds.sim.jit import Array, copy_into, kernel
from otherminds.tom.bayes.mind import Bayes
from otherminds.tom.mind import Mind
from otherminds.tom.person_model import PersonModel

_LEAST = 1e-300
"""No hypothesis falls to zero, from which it could never return."""


class Model(NamedTuple):
    prior: Array
    """Rationalities × goals."""
    goal_prior: Array
    weights: Array
    """exp(−β · regret), as rationalities × regrets."""
    lapse: float
    switch: float
    actions: tuple[int, ...]
    rationalities: tuple[float, ...]
    """As tuples, these have lengths that the compiler knows, and so it unrolls the loops over them."""


class Filters(NamedTuple):
    """A row for each environment."""

    posteriors: Array
    regrets: Array
    """Of the choice that is to come, as actions × goals."""
    scales: Array
    """What turns the weights of that choice into probabilities, as rationalities × goals."""
    numbers: Array


class BatchedBayes:
    compiled = True

    def __init__(self, model: PersonModel, briefing: Briefing, appraiser: Appraiser, count: int) -> None:
        weights = np.exp(-np.outer(model.rationalities, np.arange(ILLEGAL + 1)))
        weights[:, ILLEGAL] = 0
        prior, self._appraiser = np.exp(model.log_prior).T.copy(), appraiser
        goals, actions = len(briefing.goals), len(briefing.world.actions)
        unrolled = tuple(range(actions)), tuple(model.rationalities.tolist())
        self._model = Model(prior, briefing.prior, weights, model.lapse, model.switch, *unrolled)
        self.numbers = np.zeros((count, goals + actions), np.float32)
        """For each environment, the probability of each goal, and then of each next action."""
        tables = (count, *prior.shape)
        self._filters = Filters(
            np.zeros(tables), np.zeros((count, actions, goals), np.uint8), np.zeros(tables), self.numbers
        )

    def follow(self, envs: Array, fresh: Array) -> None:
        choices = np.empty(len(envs), np.int64)
        regrets = np.empty((len(envs), *self._filters.regrets.shape[1:]), np.uint8)
        self._appraiser.appraise(envs, fresh, choices, regrets)
        _update(self._model, self._filters, envs, fresh, choices, regrets, np.empty_like(self._model.prior))


def plain_model(mind: Mind, briefing: Briefing) -> PersonModel | None:
    """The module's model of the person, if it is `bayes` and the kernel knows all that its options ask."""
    if type(mind) is not Bayes or not mind._tracks_beliefs or mind._lm is not None:
        return None
    return PersonModel(briefing, mind._rationalities.tolist(), mind._lapse, mind._switch)


@kernel
def _update(
    model: Model, filters: Filters, envs: Array, fresh: Array, choices: Array, regrets: Array, work: Array
) -> None:
    for i, env in enumerate(envs):
        posterior, scales, before = filters.posteriors[env], filters.scales[env], filters.regrets[env]
        if fresh[env]:
            for kind in range(len(posterior)):
                copy_into(model.prior[kind], posterior[kind])
        else:
            _weigh(model, before, choices[i], scales, posterior)
        for action in range(len(before)):
            copy_into(regrets[i, action], before[action])
        _predict(model, regrets[i], posterior, scales, work, filters.numbers[env])


@kernel
def _weigh(model: Model, regrets: Array, choice: int, scales: Array, posterior: Array) -> None:
    """One factor of the likelihood, and then the chance of a change of goal."""
    (kinds, goals), lapse, evidence = posterior.shape, model.lapse / len(regrets), 0.0
    for kind in range(kinds):
        row, mass = posterior[kind], 0.0
        for goal in range(goals):
            row[goal] *= model.weights[kind, regrets[choice, goal]] * scales[kind, goal] + lapse
            mass += row[goal]
        for goal in range(goals):
            row[goal] = (1 - model.switch) * row[goal] + model.switch * mass * model.goal_prior[goal]
        evidence += mass
    scale = 1 / evidence
    for kind in range(kinds):
        for goal in range(goals):
            posterior[kind, goal] = max(posterior[kind, goal] * scale, _LEAST * model.prior[kind, goal])


@kernel
def _predict(
    model: Model, regrets: Array, posterior: Array, scales: Array, work: Array, numbers: Array
) -> None:
    actions, kinds, goals = len(model.actions), len(model.rationalities), posterior.shape[1]
    for goal in range(goals):
        mass = 0.0
        for kind in range(kinds):
            mass += posterior[kind, goal]
        numbers[goal] = mass
    for kind in range(kinds):
        weights, scale = model.weights[kind], scales[kind]
        for goal in range(goals):
            total = 0.0
            for action in range(actions):
                total += weights[regrets[action, goal]]
            scale[goal] = (1 - model.lapse) / total
            work[kind, goal] = posterior[kind, goal] * scale[goal]
    for action in range(actions):
        chance = model.lapse / actions
        for goal in range(0 if regrets[action, 0] == ILLEGAL else goals):
            regret, part = regrets[action, goal], 0.0
            for kind in range(kinds):
                part += work[kind, goal] * model.weights[kind, regret]
            chance += part
        numbers[goals + action] = chance
