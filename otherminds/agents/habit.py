"""A creature of habit, who repeats a routine that the scenario deals."""

import copy
from typing import Protocol, Self

import numpy as np

from otherminds.agents.people import Chance
from otherminds.errors import InputError
from otherminds.sim.agent import Briefing
from otherminds.sim.believer import Believer
from otherminds.sim.solver import Belief
from otherminds.sim.view import View


class Rounds(Protocol):
    """Someone's progress through a routine. A goal that carries one has a method `rounds(briefing)`."""

    def act(self, belief: Belief) -> int:
        """Called once a tick. A slip may replace the action, so go by what is seen to have happened."""

    def copy(self) -> Self: ...


class Habit(Believer):
    """Repeats the routine of a `routine` scenario. Slips with chance epsilon."""

    deterministic = True
    """It draws no random numbers, so one rollout says as much as many."""

    def __init__(self, epsilon: Chance = 0.0) -> None:
        self._epsilon, self.deterministic = epsilon, epsilon == 0

    def reset(self, briefing: Briefing, rng: np.random.Generator) -> None:
        super().reset(briefing, rng)
        if (begin := getattr(briefing.goal, "rounds", None)) is None:
            raise InputError(
                "The person 'habit' needs a routine, and this scenario deals none. "
                "Use 'construction/routine' or 'household/routine', or another person."
            )
        self._rounds: Rounds = begin(briefing)

    def act(self, view: View) -> int:
        self.perceive(view)
        action = self._rounds.act(self.belief)
        if not self.deterministic:
            quirk, pick = self._rng.random(2).tolist()  # Both on every tick, to keep paired episodes in step.
            if quirk < self._epsilon and (slips := self._slips()):
                return slips[int(pick * len(slips))]
        return action

    def fork(self, rng: np.random.Generator) -> Self:
        twin = copy.copy(self)
        twin._rounds, twin._rng = self._rounds.copy(), rng
        return twin

    def _slips(self) -> list[int]:
        """Any legal action but speech. There are none in the middle of another."""
        world = self._briefing.world
        state = world.solver.sketch(self.belief)
        if world.busy(state, self._agent) is not None:
            return []
        legal = np.flatnonzero(world.legal(state, self._agent)).tolist()
        return [action for action in legal if not world.speaks(action)]
