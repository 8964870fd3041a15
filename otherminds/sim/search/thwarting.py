"""How to hold a person up in a small world, and how to let them go again."""

import numpy as np

from otherminds.sim.jit import Array
from otherminds.sim.search.beliefs import Spread
from otherminds.sim.search.graph import Graph
from otherminds.sim.search.values import HOPELESS, Costs, action_values
from otherminds.sim.view import IDLE, PERSON

_DISCOUNT, _SWEEPS = 0.95, 150
_STUCK = 100.0
"""How far from the goal one counts as being who can't get there alone."""
_DAWDLING = 0.3
"""How often the person is taken to waste a tick. Without it, a race that looks lost wouldn't be run."""


class Thwarting:
    """The costs of one agent's actions against one goal, which holds in the states that are `done`."""

    def __init__(self, graph: Graph, done: Array, agent: int) -> None:
        self._legal, delays = graph.legal[:, agent], _delays(graph, done, agent)
        self._gains = np.maximum(delays - delays[:, [IDLE]], 0)
        alone = action_values(graph, done, PERSON, favour=HOPELESS).min(axis=1)
        self.relenting = Costs(graph, done | (alone < HOPELESS), agent)
        """Toward a state from which the person can finish without anyone's help."""

    def __call__(self, belief: Spread) -> Array:
        """Bet on what may pay. An average would have it wait for knowledge that only looking brings."""
        gains = belief.chances @ self._gains[belief.states]
        return np.where(self._legal[belief.states[0]], np.round(gains.max() - gains, 2), np.inf)


def _delays(graph: Graph, done: Array, agent: int) -> Array:
    """States × actions: how far the person can be kept from the goal, summed over discounted ticks.

    They head for it and know where everything is. Putting it out of reach for good counts as a loss.
    """
    steps, source, usual = action_values(graph, done, PERSON), graph.source, graph.default[graph.source]
    theirs = graph.actions[:, PERSON]
    odds = graph.chance * (
        (1 - _DAWDLING) * (theirs == steps.argmin(axis=1)[source]) + _DAWDLING * (theirs == usual[:, PERSON])
    )
    odds *= np.delete(graph.actions == usual, [PERSON, agent], axis=1).all(axis=1)
    going, left = ~done & (steps.min(axis=1) < HOPELESS), np.minimum(steps.min(axis=1), _STUCK)
    cells, values = source * steps.shape[1] + graph.actions[:, agent], np.zeros(len(done))
    for _ in range(_SWEEPS):
        table = np.bincount(cells, odds * values[graph.target], steps.size).reshape(steps.shape)
        values = going * (left + _DISCOUNT * table.max(axis=1))
    return table
