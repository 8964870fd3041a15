"""Sequential Monte Carlo over programs: weight, then replace the poor ones. They may be of any language."""

import copy
import math
from collections.abc import Sequence
from typing import Any, Self

import numpy as np

from otherminds.sim.jit import Array
from otherminds.tom.programs.population import Outlook, Population
from otherminds.tom.programs.posterior import CHANGE
from otherminds.tom.programs.trace import FORGOTTEN, MOST_ROWS, Choice, Trace


class Filter:
    """One posterior, over the particles of a population for each language."""

    def __init__(self, trace: Trace, populations: Sequence[Population], rng: np.random.Generator) -> None:
        self.trace, self.populations, self._rng = trace, populations, rng
        self._evidence: Array = np.zeros(1)
        """By row: the log chance of the rows before it, and of a routine's beginning there."""

    def update(self, choices: Sequence[Choice], expected: float) -> None:
        """Take in new rows of the trace. The last estimate gave them that chance."""
        for choice in choices:
            if len(self.trace.rows.steps) == MOST_ROWS:
                self._forget()
                self._make_up_for_forgetting()
            if len(self.trace.rows.steps):
                self._evidence = np.append(self._evidence, self._total() + math.log(CHANGE))
            self._append(choice)
            self._weigh()
        for population in self.populations:
            population.renew(self.trace, expected, self._rng)

    def follow(self, choices: Sequence[Choice]) -> None:
        """Keep up with the trace, but leave the programs and their weights as they are."""
        for choice in choices:
            if len(self.trace.rows.steps) == MOST_ROWS:
                self._forget()
            self._append(choice)

    def posterior(self) -> list[tuple[Outlook, Array]]:
        """Each population as it stands, with the probabilities of its programs."""
        outlooks = [population.outlook(self.trace) for population in self.populations]
        total = self._total()
        return [(outlook, np.exp(outlook.scores - total)) for outlook in outlooks]

    def _append(self, choice: Choice) -> None:
        self.trace.append(choice)
        for population in self.populations:
            population.follow(self.trace, choice)

    def _weigh(self) -> None:
        for population in self.populations:
            population.weigh(self.trace, self._evidence)

    def _forget(self) -> None:
        self.trace.forget()
        for population in self.populations:
            population.forget()

    def _make_up_for_forgetting(self) -> None:
        """The best of the programs that have lost their oldest rows keeps its weight."""
        self._evidence = self._evidence[FORGOTTEN:].copy()
        before, after = np.max([each.eldest(self.trace, self._evidence) for each in self.populations], axis=0)
        if np.isfinite(before):
            self._evidence[0] += before - after
        self._weigh()

    def _total(self) -> float:
        return float(np.logaddexp.reduce([population.total for population in self.populations]))

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = copy.copy(self)
        twin.trace, twin._rng = copy.deepcopy((self.trace, self._rng), memo)
        twin.populations = [copy.copy(population) for population in self.populations]
        for population in twin.populations:
            population.proposers = copy.deepcopy(population.proposers, memo)
        return twin
