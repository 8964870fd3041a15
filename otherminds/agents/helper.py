"""The assistant: one planner for every world and every ToM module.

At each tick it draws hypotheses from the estimate, rolls each forward under each errand, and takes
the first step of the errand that is expected to leave the person the fewest steps.
"""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from pydantic import Field

from otherminds.sim.agent import Briefing
from otherminds.sim.jit import Array
from otherminds.sim.solver import Errand, Helping, Trial
from otherminds.sim.streams import MAX_SEED
from otherminds.sim.view import IDLE, View
from otherminds.tom.mind import Estimate, Mind
from otherminds.tom.resampling import systematic
from otherminds.tom.watcher import Watcher

Budget = Annotated[int, Field(ge=16, le=100_000)]
BUDGET = 96
"""Rollouts for each decision."""

MOST_ERRANDS = 8
PATIENCE = 5
LOYALTY = 0.5
DILIGENCE = 0.5


@dataclass(frozen=True)
class Decision:
    errand: Errand
    saving: float
    """Steps that it is expected to save, over keeping out of it."""
    support: float
    """The share of the drawn hypotheses that call for it."""
    estimate: Estimate

    def __str__(self) -> str:
        return self.errand.description


class Helper:
    """Infers the person's mind with a ToM module, and runs the errand expected to save most steps."""

    def __init__(self, mind: Mind, budget: Budget = BUDGET) -> None:
        self.watcher, self._budget = Watcher(mind), budget

    def reset(self, briefing: Briefing, rng: np.random.Generator) -> None:
        assert briefing.agent is not None
        self.watcher.reset(briefing, rng)
        self.decision: Decision | None = None
        self._world, self._agent, self._rng = briefing.world, briefing.agent, rng
        self._pilot = briefing.world.solver.pilot(briefing.agent)

    def act(self, view: View) -> int:
        self.watcher.observe(view)
        self.decision = self._decide(self.watcher.hypotheses(), view.tick)
        costs = self._pilot.errand_costs(self.watcher.belief, self.decision.errand)
        return IDLE if costs is None else int(np.argmin(costs))

    def _decide(self, estimate: Estimate, tick: int) -> Decision:
        solver, belief = self._world.solver, self.watcher.belief
        weights = np.asarray(estimate.weights)
        scouts = [estimate.hypotheses[i].goal for i in systematic(weights, 32, self._rng).tolist()]
        errands = solver.errands(belief, self._agent, list(dict.fromkeys(scouts)))
        support = np.array([sum(g in e.serves for g in scouts) / len(scouts) for e in errands])
        support[:2] = 0
        rank = support.copy()
        rank[:2] = 3
        if self.decision and self.decision.errand in errands:
            rank[errands.index(self.decision.errand)] += 1
        keep = np.argsort(-rank, kind="stable")[:MOST_ERRANDS]
        keep.sort()
        errands, support = [errands[i] for i in keep], support[keep]
        trials = self._trials(estimate, min(32, self._budget // len(errands)))
        helping = Helping(self._agent, tick, belief, self._pilot, PATIENCE)
        steps = np.mean([solver.forecast(trial, helping, errands) for trial in trials], axis=0)
        score = steps - DILIGENCE * support
        if self.decision and self.decision.errand in errands[2:]:
            score[errands.index(self.decision.errand)] -= LOYALTY
        best = int(np.argmin(score))
        return Decision(errands[best], steps[0] - steps[best], support[best], estimate)

    def _trials(self, estimate: Estimate, count: int) -> list[Trial]:
        trials = []
        seeds = self._rng.integers(MAX_SEED, size=count).tolist()
        for i, seed in zip(systematic(np.asarray(estimate.weights), count, self._rng).tolist(), seeds):
            hypothesis = estimate.hypotheses[i]
            trials.append(Trial(*hypothesis.sample(self._rng), hypothesis.goal, seed))
        return trials
