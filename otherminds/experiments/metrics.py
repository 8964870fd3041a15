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
    draws = np.random.default_rng(0).integers(len(alone), size=(_RESAMPLES, len(alone)))

    def figure(statistic: Callable[[Array, Array, Array], Array]) -> Figure:
        low, high = np.percentile(statistic(*steps[:, draws]), [2.5, 97.5])
        return Figure(float(statistic(*steps)), float(low), float(high))

    return Assistance(figure(_steps), figure(_speed_up), figure(_share), figure(_harm))


def _steps(alone: Array, helped: Array, oracle: Array) -> Array:
    return helped.mean(axis=-1)


def _speed_up(alone: Array, helped: Array, oracle: Array) -> Array:
    return (np.maximum(alone, 1) / np.maximum(helped, 1) - 1).mean(axis=-1)


def _share(alone: Array, helped: Array, oracle: Array) -> Array:
    most = (alone - oracle).mean(axis=-1)
    return (alone - helped).mean(axis=-1) / np.where(most > 0, most, np.nan)


def _harm(alone: Array, helped: Array, oracle: Array) -> Array:
    return (10 * helped > 11 * alone).mean(axis=-1)
