"""How much an assistant helps, from the steps of paired episodes. A failed episode counts at its limit."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from otherminds.sim.jit import Array

_RESAMPLES = 2000


class Figure(NamedTuple):
    """A value with its 95% bootstrap interval, resampled over seeds so that the pairing is kept."""

    value: float
    low: float
    high: float


class Assistance(NamedTuple):
    steps: Figure
    speed_up: Figure
    """The mean of alone / helped − 1."""
    share: Figure
    """The mean steps saved, over the mean that the oracle saves. NaN where the oracle saves none."""
    harm: Figure
    """The fraction of episodes more than 10% longer than alone."""


def assistance(alone: Sequence[int], helped: Sequence[int], oracle: Sequence[int]) -> Assistance:
    """Each argument has the steps on the same seeds, in the same order."""
    steps = np.array([alone, helped, oracle], float)
    return Assistance(*(_bootstrap(statistic, steps) for statistic in (_steps, _speed_up, _share, _harm)))


def mean_of(values: Sequence[float] | Array) -> Figure:
    return _bootstrap(lambda sample: sample.mean(axis=-1), np.array([values], float))


def calibration_error(confidences: Sequence[float], right: Sequence[bool], bins: int = 10) -> float:
    """The gap between confidence and accuracy within each bin of confidence, averaged over guesses."""
    places = np.minimum(np.multiply(confidences, bins).astype(int), bins - 1)
    return float(np.abs(np.bincount(places, np.subtract(confidences, right))).sum() / len(places))


def _bootstrap(statistic: Callable[..., Array], rows: Array) -> Figure:
    draws = np.random.default_rng(0).integers(rows.shape[1], size=(_RESAMPLES, rows.shape[1]))
    low, high = np.percentile(statistic(*rows[:, draws]), [2.5, 97.5])
    return Figure(float(statistic(*rows)), float(low), float(high))


def _steps(alone: Array, helped: Array, oracle: Array) -> Array:
    return helped.mean(axis=-1)


def _speed_up(alone: Array, helped: Array, oracle: Array) -> Array:
    return (np.maximum(alone, 1) / np.maximum(helped, 1) - 1).mean(axis=-1)


def _share(alone: Array, helped: Array, oracle: Array) -> Array:
    most = (alone - oracle).mean(axis=-1)
    return (alone - helped).mean(axis=-1) / np.where(most > 0, most, np.nan)


def _harm(alone: Array, helped: Array, oracle: Array) -> Array:
    return (10 * helped > 11 * alone).mean(axis=-1)
