"""When the assistant may speak, when it must, and what it may not do on a guess."""

from collections.abc import Hashable, Sequence
from typing import Literal

from otherminds.sim.solver import Errand

Talk = Literal["when useful", "never", "ask first", "tell all"]
"""The last two are baselines: it finds the person and asks before anything else, or tells all that it can."""

_SURE = 0.9
_BEYOND_DOUBT = 0.05
"""A wrong guess costs about ten steps and an answer one, so with less doubt than this no question pays."""
_ASKS_AGAIN_AFTER = 30


class Manners:
    def __init__(self, talk: Talk) -> None:
        self._talk = talk

    def reset(self) -> None:
        self._asked_at: int | None = None
        self._told: set[Hashable] = set()

    def allow(self, errand: Errand, support: float, doubt: float, tick: int) -> bool:
        """An errand that is costly to undo waits until the assistant is sure, which it can be by asking."""
        if errand.asks:
            due = self._asked_at is None or tick - self._asked_at > _ASKS_AGAIN_AFTER
            return self._must_ask() or (self._talk != "never" and due and doubt > _BEYOND_DOUBT)
        if errand.tells:
            return self._talk != "never" and not (self._talk == "tell all" and errand.target in self._told)
        return support >= _SURE or not errand.irreversible

    def obligations(self, errands: Sequence[Errand]) -> list[int]:
        """The errands among which it must choose, if any."""
        if self._must_ask():
            return [i for i, errand in enumerate(errands) if errand.asks]
        return [i for i, errand in enumerate(errands) if errand.tells and self._talk == "tell all"]

    def spoke(self, errand: Errand, tick: int) -> None:
        if errand.asks:
            self._asked_at = tick
        else:
            self._told.add(errand.target)

    def _must_ask(self) -> bool:
        return self._talk == "ask first" and self._asked_at is None
