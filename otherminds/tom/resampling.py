"""Choosing which weighted guesses to keep."""

from typing import Any

import numpy as np

from otherminds.sim.jit import Array


def normalised(weights: Any) -> Array:
    array = np.asarray(weights, float)
    return array / array.sum()


def systematic(weights: Array, count: int, rng: np.random.Generator) -> Array:
    """Draw indices in proportion to the weights, evenly spaced so that each gets close to its share."""
    totals = np.cumsum(weights)
    marks = (np.arange(count) + rng.random()) * (totals[-1] / count)
    return np.minimum(np.searchsorted(totals, marks, side="right"), len(totals) - 1)


def thin(log_weights: Array, most: int, rng: np.random.Generator) -> tuple[Array, Array]:
    """Keep at most so many distinct particles, without bias (Fearnhead and Clifford, 2003).

    The heavy ones stay as they are. The rest are resampled, and the survivors share their weight.
    Returns the indices kept and their new log weights.
    """
    if len(log_weights) <= most:
        return np.arange(len(log_weights)), log_weights
    order = np.argsort(-log_weights, kind="stable")
    tails = np.logaddexp.accumulate(log_weights[order][::-1])[::-1]
    shares = tails[:most] - np.log(most - np.arange(most))
    heavy = int(np.argmax(log_weights[order[:most]] <= shares))
    light = order[heavy:]
    drawn = light[np.unique(systematic(np.exp(log_weights[light] - tails[heavy]), most - heavy, rng))]
    share = np.full(len(drawn), tails[heavy] - np.log(len(drawn)))
    return np.concatenate([order[:heavy], drawn]), np.concatenate([log_weights[order[:heavy]], share])
