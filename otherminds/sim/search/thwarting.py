"""How to hold a person up in a small world, and how to let them go again."""

import numpy as np

from otherminds.sim.jit import Array
from otherminds.sim.search.beliefs import Spread
from otherminds.sim.search.graph import Graph
from otherminds.sim.search.values import HOPELESS, Costs, action_values
from otherminds.sim.view import PERSON

_DISCOUNT, _SWEEPS = 0.95, 150
_DAWDLING = 0.3
"""How often the person is taken to waste a tick. Without it, a race that looks lost wouldn't be run."""


class Thwarting:
    """The costs of one agent's actions against one goal, which holds in the states that are `done`."""

    def __init__(self, graph: Graph, done: Array, agent: int) -> None:
        self._legal, self._delays = graph.legal[:, agent], _delays(graph, done, agent)
        alone = action_values(graph, done, PERSON, favour=HOPELESS).min(axis=1)
        self.relenting = Costs(graph, done | (alone < HOPELESS), agent)
        """Toward a state from which the person can finish without anyone's help."""

    def __call__(self, belief: Spread) -> Array:
        delays = belief.chances @ self._delays[belief.states]
        return np.where(self._legal[belief.states[0]], np.round(delays.max() - delays, 6), np.inf)


def _delays(graph: Graph, done: Array, agent: int) -> Array:
    """States × actions: the discounted ticks for which the person can be kept from the goal.

    They head for it and know where everything is. Putting it out of reach for good counts as a loss.
    """
    steps, source, usual = action_values(graph, done, PERSON), graph.source, graph.default[graph.source]
    theirs = graph.actions[:, PERSON]
    odds = graph.chance * (
        (1 - _DAWDLING) * (theirs == steps.argmin(axis=1)[source]) + _DAWDLING * (theirs == usual[:, PERSON])
    )
    odds *= np.delete(graph.actions == usual, [PERSON, agent], axis=1).all(axis=1)
    going = ~done & (steps.min(axis=1) < HOPELESS)
    cells, values = source * steps.shape[1] + graph.actions[:, agent], np.zeros(len(done))
    for _ in range(_SWEEPS):
        table = np.bincount(cells, odds * values[graph.target], steps.size).reshape(steps.shape)
        values = going * (1 + _DISCOUNT * table.max(axis=1))
    return table
