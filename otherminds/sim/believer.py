"""A person whose mind can be read."""

from typing import TYPE_CHECKING

import numpy as np

from otherminds.sim.agent import Briefing
from otherminds.sim.view import View

if TYPE_CHECKING:
    from otherminds.sim.solver import Belief


class Believer:
    """Keeps a belief in the solver's own form, which the oracle and the labels for training can read."""

    def reset(self, briefing: Briefing, rng: np.random.Generator) -> None:
        assert briefing.agent is not None
        self.belief: Belief | None = None
        self._briefing, self._agent, self._rng = briefing, briefing.agent, rng
        self._tick = -1

    def assume(self, belief: "Belief", tick: int) -> None:
        """Hold this belief, as if the view of that tick had been taken in."""
        self.belief, self._tick = belief, tick

    def perceive(self, view: View) -> None:
        if view.tick != self._tick:
            self.assume(self._briefing.world.solver.believe(self.belief, view), view.tick)
