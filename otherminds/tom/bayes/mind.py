"""`bayes`: the posterior over goal, rationality and belief, exact where it can be and else by particles."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from otherminds.errors import InputError
from otherminds.lm import LanguageModel, Lm, load
from otherminds.sim.agent import Briefing
from otherminds.sim.solver import Belief
from otherminds.sim.unseen import SamplingSolver
from otherminds.sim.view import State, View
from otherminds.tom.bayes.branches import Branches
from otherminds.tom.bayes.memory import recall, remember
from otherminds.tom.bayes.particles import Particles
from otherminds.tom.bayes.stand_in import MODELS_OWN, StandIn
from otherminds.tom.bayes.tuning import check_tuning
from otherminds.tom.denials import likelihood_of
from otherminds.tom.mind import Estimate
from otherminds.tom.person_model import (
    LAPSE,
    RATIONALITIES,
    SWITCH,
    GoalHypotheses,
    PersonModel,
    Situation,
    sharing,
    usual_rationality,
)
from otherminds.tom.perspectives import Perspectives

_MOST_GOALS_FOR_LM = 1000


class Bayes:
    """Inverse planning over goal, rationality and belief, with lapses and changes of goal."""

    heeds_denials = True

    def __init__(
        self,
        rationality: Annotated[float, Field(gt=0, le=100)] | None = None,
        lapse: Annotated[float, Field(gt=0, lt=1)] = LAPSE,
        switch: Annotated[float, Field(ge=0, lt=1)] = SWITCH,
        beliefs: bool = True,
        branches: Annotated[int, Field(ge=1, le=100_000)] = 256,
        particles: Annotated[int, Field(ge=8, le=200_000)] = 2304,
        policy: Literal["exact", "lm"] = "exact",
        calls: Annotated[int, Field(ge=0, le=200_000)] = 32,
        lm: Lm = None,
    ) -> None:
        self._lm: LanguageModel | None = None
        if policy == "lm":
            self._lm, rationality = load(lm, user="bayes,policy=lm"), rationality or MODELS_OWN
            self._lm.require_scores("bayes,policy=lm")
            check_tuning(self._lm)
        self._rationalities = np.array(RATIONALITIES if rationality is None else (rationality,), float)
        self._lapse, self._switch, self._tracks_beliefs = lapse, switch, beliefs
        self._branches, self._particles, self._calls = branches, particles, calls

    def reset(self, briefing: Briefing, rng: np.random.Generator) -> None:
        recalled, prior = recall(briefing, self._rationalities, usual_rationality(self._rationalities))
        stand_in = self._stand_in(briefing)
        costs = stand_in.costs_toward_all if stand_in else None
        model = PersonModel(recalled, self._rationalities.tolist(), self._lapse, self._switch, prior, costs)
        solver = briefing.world.solver
        self._filter: Branches | Particles
        if isinstance(solver, SamplingSolver):
            self._filter = Particles(briefing, solver, model, self._particles, rng, stand_in, self._calls)
        else:
            self._filter = Branches(briefing, model, self._branches, rng)
        self._briefing, self._tick, self._perspectives = briefing, 0, Perspectives()
        self._own_belief: Belief | None = None

    def observe(self, view: View) -> None:
        if self._tracks_beliefs:
            self._perspectives.note(self._briefing.world.sightings(view))
        else:
            self._own_belief = self._briefing.world.solver.believe(self._own_belief, view)
        self._filter.observe(view)
        if view.denied:
            self._filter.weigh(likelihood_of(view.denied, self._briefing.goals))
        self._tick = view.tick

    def estimate(self) -> Estimate:
        goals, frozen = self._filter.posterior().sum(axis=1), self._filter.snapshot()
        source = (
            frozen
            if self._tracks_beliefs
            else _Naive(self._briefing, self._own_belief, self._tick, frozen.situation)
        )
        hypotheses = GoalHypotheses(self._briefing, self._tick, source.situation, source.likeliest_belief)
        attitudes = self._filter.attitudes()
        if not self._tracks_beliefs:  # The library predicts for a person who shares the observer's knowledge.
            return Estimate(goals=goals, hypotheses=hypotheses, weights=goals, attitudes=attitudes)
        return Estimate(
            goals=goals,
            next_action=self._filter.next_action(),
            hypotheses=hypotheses,
            weights=goals,
            perspectives=self._perspectives.copy(),
            attitudes=attitudes,
        )

    def memory(self) -> dict[str, Any]:
        return remember(self._briefing, self._rationalities, self._filter.posterior())

    def _stand_in(self, briefing: Briefing) -> StandIn | None:
        if self._lm is not None and len(briefing.goals) > _MOST_GOALS_FOR_LM:
            raise InputError(
                f"bayes,policy=lm asks the model about each goal at every step, and there are "
                f"{len(briefing.goals):,}. Give at most {_MOST_GOALS_FOR_LM:,}, or use policy=exact."
            )
        return None if self._lm is None else StandIn(briefing, self._lm)


@dataclass(frozen=True)
class _Naive:
    """With belief tracking off, hypotheses take the person to know what the observer does."""

    briefing: Briefing
    belief: Belief
    tick: int
    tracked: Situation

    def situation(self, goal: int, rng: np.random.Generator) -> tuple[State, Belief, float]:
        state, _, rationality = self.tracked(goal, rng)
        state, belief = sharing(self.briefing, self.belief, state, self.tick)
        return state, belief, rationality

    def likeliest_belief(self, goal: int) -> Belief:
        return self.situation(goal, np.random.default_rng(0))[1]
