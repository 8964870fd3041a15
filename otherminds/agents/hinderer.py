"""The opponent: the helper's planner with its sign reversed.

Unchecked, it would win by picking up one needed thing and keeping it. So it works in bouts. After each
it lets go and keeps out of the way, and every rest is longer than the last.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from pydantic import Field

from otherminds.agents.helper import KEEP_OUT, Budget, Decision, Helper
from otherminds.sim.agent import Briefing
from otherminds.sim.jit import Array
from otherminds.sim.rollout import Helping
from otherminds.sim.solver import Errand
from otherminds.sim.view import Goal
from otherminds.tom.mind import Estimate, Hypothesis, Mind

Ticks = Annotated[int | None, Field(ge=1, le=1_000_000)]
"""The world has a default."""


@dataclass(frozen=True)
class Obstruction(Decision):
    """A hinderer's decision, whose `saving` is below zero when it goes well."""

    resting: int
    """For how many ticks, this one included, it must keep out of the way."""

    @property
    def reason(self) -> str:
        if self.resting:
            return f"out of breath for {self.resting} more {'steps' if self.resting > 1 else 'step'}"
        costs = f"{-self.saving:.0f} steps" if self.saving <= -1.5 else "a step at most"
        if self.support > 0:
            return f"expected to cost the person {costs}; it thwarts {self.support:.0%} of its guesses"
        return f"expected to cost the person {costs}" if self.saving < 0 else "no errand would hold them up"


class Hinderer(Helper):
    """Infers the person's goal with a ToM module, and gets in the way, resting between bouts."""

    sign = -1

    def __init__(self, mind: Mind, budget: Budget = None, bout: Ticks = None, rest: Ticks = None) -> None:
        super().__init__(mind, budget, talk="never")
        self._asked_for = bout, rest

    def reset(self, briefing: Briefing, rng: np.random.Generator) -> None:
        super().reset(briefing, rng)
        self._bout, self._rest = (ticks or self._solver.bout for ticks in self._asked_for)
        self._stamina, self._resting, self._rests = self._bout, 0, 0

    def _errands(self, goals: Sequence[Goal]) -> list[Errand]:
        return self._solver.obstructions(self.watcher.belief, self._agent, goals)

    def _helping(self, tick: int) -> Helping:
        return super()._helping(tick)._replace(hinders_for=self._stamina)

    def _shortlist(
        self, drawn: list[Hypothesis], doubt: float, tick: int, at_large: bool
    ) -> tuple[list[Errand], Array]:
        errands, support = super()._shortlist(drawn, doubt, tick, at_large)
        self._keep_out = errands[KEEP_OUT]
        return ([self._keep_out], support[:1]) if self._resting else (errands, support)

    def _decide(self, estimate: Estimate, tick: int) -> Obstruction:
        made = super()._decide(estimate, tick)
        decision = Obstruction(made.errand, made.saving, made.support, estimate, self._resting)
        self._resting = max(self._resting - 1, 0)
        self._stamina -= made.errand is not self._keep_out
        if self._stamina == 0:
            self._rests += 1
            self._stamina, self._resting = self._bout, self._rests * self._rest
        return decision
