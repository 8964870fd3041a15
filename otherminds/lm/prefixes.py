"""The tree of the token sequences that a model has read lately."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from otherminds.lm.vocabulary import Tokens

_ROOT = -1


class Prefixes:
    """A node is a number, which is used again once the node is dropped, so that the numbers stay small."""

    def __init__(self) -> None:
        self.token: dict[int, int] = {}
        self.depth: dict[int, int] = {}
        self._parent: dict[int, int] = {}
        self._child: dict[tuple[int, int], int] = {}
        self._used: dict[int, int] = {}
        self._free: list[int] = []
        self._clock = 0

    def add(self, contexts: Sequence[Tokens], room: int) -> tuple[list[int], list[int]]:
        """The node that ends each context, and the nodes to read: new ones and ends, parents first.

        Then the nodes that have lain longest are dropped, down to `room`, but none of these contexts'.
        """
        self._clock += 1
        ends, new = [], []
        for context in contexts:
            node = _ROOT
            for depth, token in enumerate(context):
                if (child := self._child.get((node, token))) is None:
                    child = self._child[node, token] = self._free.pop() if self._free else len(self.token)
                    self.token[child], self.depth[child], self._parent[child] = token, depth, node
                    new.append(child)
                self._used[node := child] = self._clock
            ends.append(node)
        self._trim(room)
        return ends, sorted(set(ends) - set(new)) + new

    def ancestry(self, nodes: Sequence[int]) -> tuple[list[int], NDArray[np.bool_]]:
        """The nodes with all their ancestors, and for each of the nodes which of those it descends from."""
        columns: dict[int, int] = {}
        for node in nodes:
            while node != _ROOT and node not in columns:
                columns[node] = len(columns)
                node = self._parent[node]
        sees = np.zeros((len(nodes), len(columns)), bool)
        rows: dict[int, int] = {}
        for row, start in enumerate(nodes):
            node, line = start, []
            while node != _ROOT and node not in rows:
                line.append(columns[node])
                node = self._parent[node]
            if node != _ROOT:
                sees[row] = sees[rows[node]]
            sees[row, line], rows[start] = True, row
        return list(columns), sees

    def _trim(self, room: int) -> None:
        """No node was used later than its parent, so leaves go first."""
        if (excess := len(self._used) - room) <= 0:
            return
        idle = [node for node, used in self._used.items() if used < self._clock]
        for node in sorted(idle, key=lambda node: (self._used[node], -self.depth[node]))[:excess]:
            del self._child[self._parent[node], self.token[node]], self._used[node]
            self._free.append(node)
