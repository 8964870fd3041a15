"""The observer's model of a person: noisily optimal toward a goal, with lapses and changes of mind.

It is deliberately simpler than any simulated person. It has no memory of stand-offs or dead ends,
never rests, and doesn't know the person's rationality.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from otherminds.sim.agent import Agent, Briefing
from otherminds.sim.jit import Array
from otherminds.sim.seeker import Seeker, Traits
from otherminds.sim.solver import Belief
from otherminds.sim.view import Goal, State
from otherminds.tom.mind import Hypothesis, OnDemand
from otherminds.tom.softmax import noisily_optimal

RATIONALITIES = (0.5, 1.0, 2.0, 4.0)
LAPSE, SWITCH = 0.02, 0.005
STEADY = 8.0
"""The least rationality with which a person is rolled forward. Dithering adds more noise than knowledge."""


def usual_rationality(rationalities: Array) -> Array:
    """The prior, in proportion to β: most people know what they are doing."""
    return rationalities / rationalities.sum()


class PersonModel:
    """Arrays over hypotheses are goals × rationalities, and hold logarithms."""

    def __init__(
        self,
        briefing: Briefing,
        rationalities: Sequence[float] = RATIONALITIES,
        lapse: float = LAPSE,
        switch: float = SWITCH,
        rationality_prior: Array | None = None,
        costs: Callable[[Belief], Array] | None = None,
    ) -> None:
        """`costs` gives goals × actions, in place of the world's own."""
        self.rationalities, self.lapse, self.switch = np.array(rationalities, float), lapse, switch
        if rationality_prior is None:
            rationality_prior = usual_rationality(self.rationalities)
        self._costs = costs or briefing.world.solver.costs_toward(briefing.goals, briefing.person)
        with np.errstate(divide="ignore"):
            self._log_goal_prior = np.log(briefing.prior)[:, None]
        self.log_prior = self._log_goal_prior + np.log(rationality_prior)

    def policy(self, belief: Belief) -> Array:
        """π(a | g, β, b) as actions × goals × rationalities."""
        return self.chances(self._costs(belief))

    def chances(self, costs: Array) -> Array:
        """Actions × rows × rationalities: a softmax over each row of costs, or else a lapse."""
        costs = np.ascontiguousarray(costs.T)
        return noisily_optimal(costs, self.rationalities, self.lapse)

    def drift(self, log_weights: Array) -> Array:
        """After each choice the person may draw a fresh goal from the prior. Their rationality stays."""
        if self.switch == 0:
            return log_weights
        redrawn = np.logaddexp.reduce(log_weights, axis=0) + self._log_goal_prior
        return np.logaddexp(np.log1p(-self.switch) + log_weights, np.log(self.switch) + redrawn)


def sharing(briefing: Briefing, belief: Belief, state: State, tick: int) -> tuple[State, Belief]:
    """The state and the person's belief in it, if they know what the observer does, besides what they see."""
    world, person = briefing.world, briefing.person
    theirs = world.solver.glimpse(belief, world.view(state, person, tick))
    return world.solver.implant(state, person, theirs), theirs


Situation = Callable[[int, np.random.Generator], tuple[State, Belief, float]]
"""Given a goal's index, draws a state, the person's belief in it, and their rationality."""


@dataclass(frozen=True, eq=False)
class GoalHypotheses(OnDemand):
    """One hypothesis for each candidate goal. There may be thousands, so each is made when asked for."""

    briefing: Briefing
    tick: int
    situation: Situation
    likeliest_belief: Callable[[int], Belief | None]

    def __len__(self) -> int:
        return len(self.briefing.goals)

    def make(self, index: int) -> Hypothesis:
        return _Wants(self, index)


@dataclass(frozen=True)
class _Wants:
    family: GoalHypotheses
    index: int

    @property
    def goal(self) -> Goal:
        return self.family.briefing.goals[self.index]

    @property
    def description(self) -> str:
        return f"wants {self.goal}"

    @property
    def belief(self) -> Belief | None:
        return self.family.likeliest_belief(self.index)

    def sample(self, rng: np.random.Generator) -> tuple[State, Agent]:
        state, belief, rationality = self.family.situation(self.index, rng)
        briefing, person = self.family.briefing, Seeker(Traits(max(rationality, STEADY)))
        person.reset(replace(briefing, agent=briefing.person, goal=self.goal), rng)
        person.assume(belief, self.family.tick)
        return state, person
