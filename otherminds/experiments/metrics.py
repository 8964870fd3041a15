"""How much an assistant helps, from the steps of paired episodes. A failed episode counts at its limit."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np

from otherminds.sim.jit import Array

Values: TypeAlias = Sequence[float] | Array

LEAST_ORACLE_SPEED_UP, LEAST_SUCCESS_ALONE = 0.2, 0.99
"""A share counts only from here up. A weak oracle inflates it, and so does a person who fails alone."""
_RESAMPLES = 2000
_MOST_GROUPS = 1000
"""More seeds than this are resampled in groups, so that time and memory stop growing."""
_Z = 1.959964


class Figure(NamedTuple):
    """A value with its 95% interval."""

    value: float
    low: float
    high: float


UNDEFINED = Figure(math.nan, math.nan, math.nan)


class Assistance(NamedTuple):
    steps: Figure
    speed_up: Figure
    """The mean of alone / helped − 1."""
    share: Figure
    """The mean steps saved, over the mean that the oracle saves. NaN where the oracle saves none."""
    harm: Figure
    """The fraction of episodes more than 10% longer than alone."""


def assistance(alone: Values, helped: Values, oracle: Values) -> Assistance:
    """Each argument has the steps on the same seeds, in the same order."""
    alone, helped, oracle = np.array([alone, helped, oracle], float)
    return Assistance(
        steps=mean_of(helped),
        speed_up=mean_of(speed_ups(alone, helped)),
        share=ratio_of(alone - helped, alone - oracle),
        harm=rate_of(harmed(alone, helped)),
    )


def speed_ups(alone: Array, helped: Array) -> Array:
    return np.maximum(alone, 1) / np.maximum(helped, 1) - 1


def harmed(alone: Array, helped: Array) -> Array:
    return 10 * helped > 11 * alone


def mean_of(values: Values) -> Figure:
    return ratio_of(values, np.ones(len(values)))


def ratio_of(tops: Values, bottoms: Values) -> Figure:
    """One sum over another, each with a term for every seed. Resampling seeds keeps the terms paired.

    The bootstrap is studentised, since plain percentiles cover too seldom when steps are skewed or few.
    There is no interval where the lower sum may well be zero.
    """
    top, bottom = _grouped(tops), _grouped(bottoms)
    if bottom.sum() <= 0:
        return UNDEFINED
    value = float(top.sum() / bottom.sum())
    miss = top - value * bottom
    error = np.linalg.norm(miss) / bottom.sum()
    terms = np.array([bottom, miss, miss**2, miss * bottom, bottom**2])
    sums = np.einsum("rs,ts->rt", _resamples(len(top)), terms)  # BLAS's threads stall on a busy machine.
    if np.mean(sums[:, 0] <= 0) > 0.025:
        return Figure(value, math.nan, math.nan)
    if error == 0:
        return Figure(value, value, value)
    total, missed, squares, products, bottom_squares = sums[sums[:, 0] > 0].T
    shift = missed / total
    errors = np.sqrt(np.maximum(squares - 2 * shift * products + shift**2 * bottom_squares, 0)) / total
    # A resample that leaves out the one odd seed has no spread at all. With this floor, one event
    # has an upper bound of five, near the Poisson's 5.6.
    ends = value - error * np.percentile(shift / np.maximum(errors, error / 4), [97.5, 2.5])
    if (bottom > 0).all():
        ends = ends.clip((top / bottom).min(), (top / bottom).max())
    return Figure(value, *ends.tolist())


def rate_of(happened: Sequence[bool] | Array) -> Figure:
    """With Wilson's interval, since a bootstrap is certain that what it never saw can't happen."""
    if not len(happened):
        return UNDEFINED
    rate, slack = float(np.mean(happened)), _Z**2 / len(happened)
    reach = math.sqrt(slack * rate * (1 - rate) + slack**2 / 4)
    low, high = ((rate + slack / 2 + sign * reach) / (1 + slack) for sign in (-1, 1))
    return Figure(rate, min(max(low, 0.0), rate), max(min(high, 1.0), rate))


def _grouped(values: Values) -> Array:
    return np.bincount(np.arange(len(values)) % _MOST_GROUPS, np.asarray(values, float))


@lru_cache(maxsize=4)
def _resamples(size: int) -> Array:
    """How often each resample draws each seed."""
    rng = np.random.default_rng(0)
    return rng.multinomial(size, np.full(size, 1 / size), _RESAMPLES).astype(float)
