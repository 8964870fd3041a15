"""The ceiling for any ToM module: the same planner, told the person's true mind."""

from dataclasses import dataclass

import numpy as np

from otherminds.agents.helper import Budget, Helper
from otherminds.agents.manners import Talk
from otherminds.sim.agent import Agent, Briefing, fork
from otherminds.sim.believer import Believer
from otherminds.sim.solver import Belief, Solver
from otherminds.sim.view import PERSON, Goal, State, View
from otherminds.tom.mind import Estimate


class Oracle(Helper):
    """The helper's planner, handed a copy of the true person at every tick."""

    def __init__(self, budget: Budget = None, talk: Talk = "when useful") -> None:
        self.telepath = _Telepath()
        super().__init__(self.telepath, budget, talk)


class _Telepath:
    """It gets the person's goal, traits and beliefs, but not the state, nor any future draw."""

    heeds_denials = True  # It knows better than any correction.

    def reset(self, briefing: Briefing, rng: np.random.Generator) -> None:
        self._solver = briefing.world.solver
        self._belief: Belief | None = None

    def confide(self, person: Agent, goal: Goal) -> None:
        self._person, self._goal = person, goal

    def observe(self, view: View) -> None:
        self._belief = self._solver.believe(self._belief, view)

    def estimate(self) -> Estimate:
        theirs = self._person.belief if isinstance(self._person, Believer) else None
        pooled = self._belief if theirs is None else self._solver.pool(self._belief, theirs)
        return Estimate(hypotheses=[_Truth(self._goal, theirs, self._person, pooled, self._solver)])


@dataclass(frozen=True)
class _Truth:
    goal: Goal
    belief: Belief | None
    person: Agent
    pooled: Belief
    solver: Solver

    @property
    def description(self) -> str:
        return f"wants {self.goal}"

    def sample(self, rng: np.random.Generator) -> tuple[State, Agent]:
        state = self.solver.imagine(self.pooled, rng)
        if self.belief is not None:
            state = self.solver.implant(state, PERSON, self.belief)
        return state, fork(self.person, rng)
