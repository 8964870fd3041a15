"""Cutting work into chunks."""

import heapq
import math
from collections import deque
from collections.abc import Hashable, Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from otherminds.experiments.workers.job import Chunk

_SHORTEST, _LONGEST = 0.05, 1.0
"""The seconds that a chunk should take: enough to be worth sending, and little to lose or to wait for."""
_ROUNDS, _MOST_ITEMS = 20, 500


class Pile(NamedTuple):
    """All the items of one kind."""

    kind: Hashable
    items: Iterable[Any]
    size: int
    gpus: float = 0.0


class Schedule:
    """Keeps all piles about equally far along.

    So the time left can be told from the share done, and a run that is cut short has some of everything.
    """

    def __init__(self, piles: Iterable[Pile]) -> None:
        self._piles = list(piles)
        self._items: list[Iterator[Any]] = [iter(pile.items) for pile in self._piles]
        self._turns = [(0.0, number, 0) for number in range(len(self._piles))]
        """A heap of each pile's share handed out, its number, and the same as a count."""
        self._seconds: dict[Hashable, float] = {}
        self._again: deque[Chunk] = deque()
        self.left = sum(pile.size for pile in self._piles)
        """The items that are still to be handed out."""

    def __bool__(self) -> bool:
        return self.left > 0

    def take(self) -> Chunk:
        chunk = self._again.popleft() if self._again else self._cut()
        self.left -= len(chunk.items)
        return chunk

    def _cut(self) -> Chunk:
        _, number, given = heapq.heappop(self._turns)
        pile = self._piles[number]
        items = list(islice(self._items[number], self._size(pile, given)))
        if (given := given + len(items)) < pile.size:
            heapq.heappush(self._turns, (given / pile.size, number, given))
        return Chunk(pile.kind, items)

    def put_back(self, chunk: Chunk) -> None:
        self._again.append(chunk)
        self.left += len(chunk.items)

    def lasts(self, chunk: Chunk) -> float:
        """The seconds that it is expected to take."""
        return len(chunk.items) * self._seconds.get(chunk.kind, math.inf)

    def timed(self, chunk: Chunk, seconds: float) -> None:
        """Note what an item of this kind takes."""
        self._seconds[chunk.kind] = max(seconds, 1e-6)

    def _size(self, pile: Pile, given: int) -> int:
        if (seconds := self._seconds.get(pile.kind)) is None:
            return 1
        even = max(pile.size / _ROUNDS, _SHORTEST / seconds)
        # A few quick items prove little, so chunks grow by steps.
        return max(1, int(min(even, _LONGEST / seconds, 4 * given, _MOST_ITEMS)))
