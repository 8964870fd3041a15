"""How the modelled person chooses, in a simulated world and in a story alike."""

import numpy as np

from otherminds.sim.jit import Array


def noisily_optimal(costs: Array, rationalities: Array, lapse: float) -> Array:
    """From costs as actions × hypotheses, π as actions × hypotheses × rationalities."""
    weights = np.exp(-(costs - costs.min(axis=0))[:, :, None] * rationalities)
    return weights * ((1 - lapse) / weights.sum(axis=0)) + lapse / len(weights)
