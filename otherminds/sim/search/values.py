"""The steps to a goal from every state of a small world, by value iteration."""

import numpy as np

from otherminds.sim.jit import Array
from otherminds.sim.search.beliefs import Spread
from otherminds.sim.search.graph import Graph

HOPELESS = 10_000.0
_FAVOUR = 100.0
"""The price of counting on someone else to take a step: one does it alone wherever that is possible."""
_WRONG_GUESS = 2.0
"""Roughly the steps that are lost by acting on a guess that turns out wrong."""


def action_values(graph: Graph, done: Array, agent: int, favour: float = _FAVOUR) -> Array:
    """States × actions: the expected steps until a state that is `done`."""
    fresh = np.ones(len(graph.source), bool)
    fresh[1:] = (np.diff(graph.source) != 0) | np.diff(graph.actions, axis=0).any(axis=1)
    choice, firsts = np.cumsum(fresh) - 1, np.flatnonzero(fresh)
    source, actions = graph.source[firsts], graph.actions[firsts]
    price = 1 + favour * np.delete(actions != graph.default[source], agent, axis=1).sum(axis=1)
    values = np.where(done, 0, HOPELESS)
    while True:
        table = np.full(graph.legal[:, agent].shape, np.inf)
        after = np.bincount(choice, graph.chance * values[graph.target])
        np.minimum.at(table, (source, actions[:, agent]), np.minimum(price + after, HOPELESS))
        values, before = np.where(done, 0, table.min(axis=1)), values
        if np.allclose(values, before, rtol=0, atol=1e-9):
            return table


class Costs:
    """The cost of each action toward one goal, for an agent who may be unsure of the state."""

    def __init__(self, graph: Graph, done: Array, agent: int) -> None:
        self.done = done
        self._legal = graph.legal[:, agent]
        self._cases, case = np.unique(action_values(graph, done, agent), axis=0, return_inverse=True)
        self._case = case.ravel()

    def __call__(self, belief: Spread) -> Array:
        """Bet on the most promising case, as a searcher does. An average would dither between two.

        A case of probability p is worth trying at the price of the (1 − p) / p wrong guesses that it takes.
        """
        open_ = ~self.done[belief.states]
        if not open_.any():
            return resting(self._legal[belief.states[0]])
        chances = np.bincount(self._case[belief.states[open_]], belief.chances[open_])
        cases = np.flatnonzero(chances)
        wrong_guesses = np.minimum(chances.sum() / chances[cases] - 1, HOPELESS)
        return (self._cases[cases] + _WRONG_GUESS * wrong_guesses[:, None]).min(axis=0)


def resting(legal: Array) -> Array:
    """Costs for one who has nothing to do."""
    costs = np.where(legal, 1.0, np.inf)
    costs[0] = 0
    return costs
