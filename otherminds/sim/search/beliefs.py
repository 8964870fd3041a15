"""Exact filtering over the states of a small world. Anyone out of sight is taken to act at random."""

from typing import Any, Self

import numpy as np

from otherminds.errors import InputError
from otherminds.sim.jit import Array
from otherminds.sim.search.graph import Graph
from otherminds.sim.view import IDLE, View

_CARRIES_ON = 0.98
"""The chance that someone out of sight finishes the action that they began."""


class Spread:
    """A distribution over the graph's states. Two that agree to seven digits are equal."""

    __slots__ = ("_key", "chances", "states")

    def __init__(self, states: Array, weights: Array) -> None:
        self.states, merged = np.unique(states, return_inverse=True)
        self.chances = np.bincount(merged, weights) / weights.sum()
        self._key = self.states.tobytes() + self.chances.astype(np.float32).tobytes()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Spread) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self


def restricted(graph: Graph, states: Array, weights: Array, view: View) -> Spread:
    """The states that look like the view. If none does, the believer starts afresh from what they see."""
    alike = looks_like(graph, view)
    kept = alike[states] & (weights > 0)
    if kept.any():
        return Spread(states[kept], weights[kept])
    return Spread(np.flatnonzero(alike), np.ones(alike.sum()))


def looks_like(graph: Graph, view: View) -> Array:
    if view.percept not in graph.percepts[view.agent]:
        raise InputError(
            f"Search never came to a state that looks like {view.percept!r}. Add the task's start to the "
            "world's `starts`, let illegal actions act as the first action does, and in `step` draw only "
            "from its `rng`, with no very rare outcome."
        )
    return graph.perceived[view.agent] == graph.percepts[view.agent][view.percept]


def odds(graph: Graph, rows: Array, view: View, free: int | None = None) -> Array:
    """How likely each tick is to be the one whose events the view holds. Agent `free` may do anything."""
    source, weights = graph.source[rows], graph.chance[rows].copy()
    witnessed = {event.agent: event for event in view.events}
    for actor in graph.agents:
        action, legal = graph.actions[rows, actor], graph.legal[source, actor]
        if event := witnessed.get(actor):
            weights *= action == np.where(legal[:, event.action], event.action, IDLE)
            for other in graph.agents:
                weights *= graph.sees[source, other, actor] == (other in event.witnesses)
            continue
        weights *= False if view.agent is None else ~graph.sees[source, view.agent, actor]
        if actor != free:
            usual, any_legal = graph.default[source, actor], 1 / legal.sum(axis=1)
            carrying_on = _CARRIES_ON * (action == usual) + (1 - _CARRIES_ON) * any_legal
            weights *= np.where(usual == IDLE, any_legal, carrying_on)
    return weights
