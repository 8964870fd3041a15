"""Errands as actions."""

import numpy as np

from otherminds.agents.learned.senses import misfit
from otherminds.sim.agenda import CARRY_ON
from otherminds.sim.agent import Briefing
from otherminds.sim.jit import Array
from otherminds.sim.solver import Belief
from otherminds.sim.view import View


class Runner:
    """Turns one agent's choices among `count` errands into the world's actions, by their views alone."""

    mask: Array
    """It is new on each tick, and the caller's to keep or change."""

    def __init__(self, count: int) -> None:
        self._count = count

    def reset(self, briefing: Briefing, rng: np.random.Generator) -> None:
        assert briefing.agent is not None
        self._solver, self._in_hand = briefing.world.solver, CARRY_ON
        self._agenda = self._solver.agenda(briefing.goals, briefing.agent)
        self._belief: Belief | None = None
        if len(self._agenda.names) != self._count:
            raise misfit("number of errands", self._count, len(self._agenda.names))

    def observe(self, view: View) -> None:
        self._belief = self._solver.believe(self._belief, view)
        self._offered = self._agenda.offer(self._belief)
        self.mask = self._offered.copy()

    def act(self, choice: int) -> int:
        """To choose an errand that isn't on offer is to carry on."""
        errand = choice if choice != CARRY_ON and self._offered[choice] else self._in_hand
        action, self._in_hand = self._agenda.pursue(self._belief, errand)
        return action
