"""The ToM module itself."""

import copy
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from otherminds import plugins
from otherminds.sim.agent import Briefing
from otherminds.sim.jit import Array
from otherminds.sim.programs.code import DEED, HEADER, LENGTH, MOST_CLAUSES
from otherminds.sim.view import View
from otherminds.tom.mind import Estimate
from otherminds.tom.programs.filter import Filter
from otherminds.tom.programs.guesses import Guess, Standing
from otherminds.tom.programs.memory import recall, remember
from otherminds.tom.programs.trace import Trace

MOST_GUESSES, BUDGET = 24, 1_200_000
_MOVED_ON = 0.7
"""The chance that a person who is out of sight is no longer where the programs have them."""
_PROVEN = 0.02
"""The least weight in memory at which a program is taken at its word."""
Budget = Annotated[int, Field(ge=1000, le=1_000_000_000)]
"""Steps of the machine to search for, at each choice that is seen."""


class Programs:
    """Takes the person to follow a short program, and infers which (ROTE)."""

    def __init__(self, budget: Budget = BUDGET, proposer: str = "trace") -> None:
        """Several proposers are joined with a plus sign."""
        self._budget = budget
        self._proposers = [plugins.make(plugins.PROPOSER, name) for name in proposer.split("+")]

    @property
    def trace(self) -> Trace:
        return self._filter.trace

    def reset(self, briefing: Briefing, rng: np.random.Generator) -> None:
        known = recall(briefing.memory, briefing.world)
        self._filter = Filter(Trace(briefing), known, self._proposers, self._budget, rng)
        self._proven = frozenset(deeds.tobytes() for deeds in _deeds(known.codes[known.weights > _PROVEN]))
        self._frozen = False

    def observe(self, view: View) -> None:
        rows, choice = self.trace.observe(view), self.trace.choice
        if self._frozen:
            self._filter.follow(rows)
        elif rows:
            self._filter.update(rows, 0.0 if choice is None else float(self._next_action @ choice))
        codes, self._weights = self._filter.posterior()
        self._standing = Standing.of(codes, self._filter.model, self.trace)
        self._next_action: Array = self._standing.next_action(self._weights, self.trace)

    def estimate(self) -> Estimate:
        """Programs with the same deeds count as one hypothesis, for which the best of them stands."""
        deeds, moment = _deeds(self._standing.codes), copy.deepcopy(self.trace)
        _, best, groups = np.unique(deeds, axis=0, return_index=True, return_inverse=True)
        weights = np.bincount(groups.ravel(), self._weights)
        kept = np.argsort(-weights, kind="stable")[:MOST_GUESSES]
        guesses = [
            Guess(self._standing, index, moment, deeds[index].tobytes() in self._proven)
            for index in best[kept].tolist()
        ]
        chances = self._next_action if moment.busy is None else np.arange(len(moment.legal)) == moment.busy
        if not moment.in_sight:
            chances = (1 - _MOVED_ON) * chances + _MOVED_ON / len(chances)
        return Estimate(next_action=chances, hypotheses=guesses, weights=weights[kept])

    def freeze(self) -> None:
        """Until the next reset, follow the person with the programs and weights as they are."""
        self._frozen = True

    def memory(self) -> dict[str, Any]:
        return remember(self._standing.codes, self._weights, self._standing.manners, self.trace.briefing)


def _deeds(codes: Array) -> Array:
    """Each program's, sorted."""
    return np.sort(np.where(np.arange(MOST_CLAUSES) < codes[:, HEADER, [LENGTH]], codes[:, 1:, DEED], -1))
