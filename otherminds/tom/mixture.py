"""`mixture`: Bayesian model averaging of `bayes` and `programs`."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any, Self

import numpy as np
from pydantic import Field

from otherminds.errors import InputError
from otherminds.lm import Lm
from otherminds.sim.agent import Briefing
from otherminds.sim.jit import Array
from otherminds.sim.view import View
from otherminds.tom.bayes import Bayes
from otherminds.tom.memories import of_version
from otherminds.tom.mind import Estimate, Hypothesis, OnDemand
from otherminds.tom.programs.mind import BUDGET, Budget, Programs
from otherminds.tom.resampling import normalised

VERSION = 1
"""Of its memory, which holds the parts of both modules' first versions, and the chance of a habit."""
_HABIT, _OPEN_MINDEDNESS = 0.5, 0.1


class Mixture:
    """Weighs a planner against a creature of habit, by how well each has predicted the person."""

    def __init__(
        self,
        switch: Annotated[float, Field(gt=0, lt=0.5)] = 0.002,
        budget: Budget = BUDGET,
        proposer: str = "trace",
        lm: Lm = None,
        **options: Any,
    ) -> None:
        """`switch` is the chance, at any choice, that the one kind of person turns into the other.

        The rest are the options of `programs`.
        """
        self._bayes, self._programs, self._switch = Bayes(), Programs(budget, proposer, lm, **options), switch

    def reset(self, briefing: Briefing, rng: np.random.Generator) -> None:
        habit = _recalled(briefing)
        self.weights: Array = np.array([1 - habit, habit])
        """The posterior over the two modules."""
        self._parts: tuple[Estimate, Estimate] | None = None
        for mind in (self._bayes, self._programs):
            mind.reset(briefing, np.random.default_rng(rng.integers(2**63)))

    def observe(self, view: View) -> None:
        self._bayes.observe(view)
        self._programs.observe(view)
        if self._parts is not None and (alike := self._programs.trace.choice) is not None:
            self.weights = self.weights * [
                normalised(part.next_action) @ alike + 1e-12 for part in self._parts
            ]
            self.weights = (1 - 2 * self._switch) * normalised(self.weights) + self._switch
        self._parts = self._bayes.estimate(), self._programs.estimate()

    def estimate(self) -> Estimate:
        """Its `goals` are those of `bayes`, which alone speaks of the candidates."""
        assert self._parts is not None
        (planner, habit), pairs = self._parts, list(zip(self.weights, self._parts, strict=True))
        return replace(
            planner,
            next_action=self.weights @ [normalised(part.next_action) for part in self._parts],
            hypotheses=_Joined(planner.hypotheses, habit.hypotheses),
            weights=np.concatenate([weight * normalised(part.weights) for weight, part in pairs]),
        )

    def memory(self) -> dict[str, Any]:
        parts = self._bayes.memory() | self._programs.memory()
        return parts | {"version": VERSION, "habit": round(float(self.weights[1]), 3)}

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        """Estimates never change, so they can be shared."""
        twin = copy.copy(self)
        twin._bayes, twin._programs = copy.deepcopy((self._bayes, self._programs), memo)
        return twin


@dataclass(frozen=True, eq=False)
class _Joined(OnDemand):
    """Two sequences end to end, whose hypotheses are still made only when asked for."""

    first: Sequence[Hypothesis]
    second: Sequence[Hypothesis]

    def __len__(self) -> int:
        return len(self.first) + len(self.second)

    def make(self, index: int) -> Hypothesis:
        return self.first[index] if index < len(self.first) else self.second[index - len(self.first)]


def _recalled(briefing: Briefing) -> float:
    habit = of_version(briefing.memory, VERSION).get("habit", _HABIT)
    if not isinstance(habit, int | float) or not 0 <= habit <= 1:
        raise InputError(
            "This memory's 'habit' isn't a chance from 0 to 1. Mend it with `otherminds memory`."
        )
    return (1 - _OPEN_MINDEDNESS) * habit + _OPEN_MINDEDNESS * _HABIT
