"""Inverse planning beside people's judgments of desires and beliefs, on the food-truck task.

The model is that of `bayes`, enumerated over 64 tastes and three first guesses, all equally likely. Two
parameters are fitted by grid search: the person's rationality, and what a meal is worth in steps.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from otherminds.experiments.workers.cargo import Cargo, Site
from otherminds.experiments.workers.gathering import gather
from otherminds.experiments.workers.pool import Pool
from otherminds.experiments.workers.schedule import Pile
from otherminds.scenarios.household.trucks import AT_B, Town
from otherminds.sim.episode import Episode
from otherminds.sim.jit import Array
from otherminds.sim.view import PERSON
from otherminds.tom.person_model import PersonModel


class Trial(NamedTuple):
    number: int
    at_b: str
    path: str
    desires: tuple[float, float, float]
    """How much the person likes Korean, Lebanese and Mexican food, from 1 to 7."""
    beliefs: tuple[float, float, float]
    """That they first expected nothing at B, the Lebanese truck, or the Mexican."""


TRIALS = (
    Trial(1, "lebanese", "looks, then A", (4.653, 2.306, 5.505), (0.215, 0.317, 0.468)),
    Trial(2, "lebanese", "looks, then B", (2.518, 6.187, 3.755), (0.197, 0.459, 0.344)),
    Trial(5, "lebanese", "straight to A", (6.257, 3.059, 3.15), (0.338, 0.34, 0.322)),
    Trial(16, "none", "looks, then A", (4.165, 4.679, 4.686), (0.23, 0.385, 0.385)),
    Trial(18, "none", "straight to A", (6.306, 3.167, 3.195), (0.378, 0.309, 0.313)),
    Trial(55, "lebanese", "looks, and stops", (2.319, 3.136, 5.293), (0.196, 0.367, 0.438)),
    Trial(56, "none", "looks, and stops", (2.144, 4.459, 4.477), (0.235, 0.383, 0.382)),
)
"""Mean judgments of the participants in Baker, Jara-Ettinger, Saxe and Tenenbaum (2017)."""

AUTOTOM = (0.875, 0.733)
"""Its published r for desires and for beliefs on these trials (arXiv 2502.15676)."""

SCALES = (4, 6, 8, 12, 16, 24, 32, 48, 64)
RATIONALITIES = (0.05, 0.1, 0.2, 0.4, 0.8, 1.6, 3.2)


class Fit(NamedTuple):
    scale: int
    rationality: float
    r: Array
    """Pearson's, for desires and for beliefs."""
    held_out: Array
    """The same, with each trial predicted by the parameters that best fit the other six."""


def fit(pool: Pool, progress: Callable[[int, int], None]) -> Fit:
    people = np.array([(trial.desires, trial.beliefs) for trial in TRIALS])
    grid = [(scale, rationality) for scale in SCALES for rationality in RATIONALITIES]
    judgments = gather(pool, _judgments, [Pile("bayes", SCALES, len(SCALES))], Cargo(), progress)
    models = np.concatenate([judgments["bayes", scale] for scale in SCALES])

    def best(trials: Array) -> int:
        return int(np.argmax([correlations(model[trials], people[trials]).sum() for model in models]))

    trials = np.arange(len(TRIALS))
    held_out = np.array([models[best(np.delete(trials, left)), left] for left in trials])
    fitted = best(trials)
    return Fit(*grid[fitted], correlations(models[fitted], people), correlations(held_out, people))


def correlations(model: Array, people: Array) -> Array:
    """Each is trials × (desires, beliefs) × 3."""
    return np.array([np.corrcoef(model[:, kind].ravel(), people[:, kind].ravel())[0, 1] for kind in range(2)])


def likelihoods(town: Town, trial: Trial, guess: str) -> Array:
    """The chance of the trial's path for one who had that guess, as tastes × rationalities."""
    task, actions = town.walk(trial.at_b, guess, trial.path)
    episode, model = Episode(task, 0, {}), PersonModel(task.briefing(None), RATIONALITIES)
    chances = np.ones(model.log_prior.shape)
    for joint in actions:
        if task.world.busy(episode.state, PERSON) is None:
            chances *= model.policy(episode.view(PERSON).percept)[joint[PERSON]]
        episode.step(dict(enumerate(joint)))
    return chances


def _judgments(site: Site, model: str, scale: int) -> Array:
    """Rationalities × trials × (desires, beliefs) × 3: mean likings, and the chance of each guess."""
    town = Town(scale)
    joint = np.array([[likelihoods(town, trial, guess) for guess in AT_B] for trial in TRIALS])
    joint /= joint.sum(axis=(1, 2), keepdims=True)
    desires, beliefs = np.einsum("tbgr,gk->rtk", joint, town.worths / scale), np.einsum("tbgr->rtb", joint)
    return np.stack([desires, beliefs], axis=2)
