"""An assistant for a learner to watch beside: busy as a helper is, yet with no clue to the goal in it."""

import numpy as np

from otherminds.agents.helper import WAIT
from otherminds.sim.agent import Briefing
from otherminds.sim.believer import Believer
from otherminds.sim.solver import Errand
from otherminds.sim.view import IDLE, View

_WHIM, _RESTLESS = 0.03, 0.15
"""The chances on each tick that it takes up another goal, and that it tires of keeping watch."""
_WATCHFUL = 0.4


class Meddler(Believer):
    """Runs errands for goals that it picks at random, and keeps watch between them."""

    def reset(self, briefing: Briefing, rng: np.random.Generator) -> None:
        super().reset(briefing, rng)
        self._pilot, self._watching = briefing.world.solver.pilot(self._agent), False
        self._errand: Errand | None = None
        self._take_up_a_goal()

    def act(self, view: View) -> int:
        self.perceive(view)
        if self._rng.random() < _WHIM:
            self._take_up_a_goal()
        if self._errand is None or (self._watching and self._rng.random() < _RESTLESS):
            self._errand = self._choose()
        costs = self._pilot.errand_costs(self.belief, self._errand)
        action = IDLE if costs is None else int(np.argmin(costs))
        if costs is None or self._briefing.world.speaks(action):
            self._errand = None
        return action

    def _take_up_a_goal(self) -> None:
        goals = self._briefing.goals
        self._goal, self._errand = goals[self._rng.choice(len(goals), p=self._briefing.prior)], None

    def _choose(self) -> Errand:
        solver = self._briefing.world.solver
        errands = solver.errands(self.belief, self._agent, [self._goal])
        work = [errand for errand in errands[WAIT + 1 :] if self._goal in errand.serves]
        self._watching = not work or self._rng.random() < _WATCHFUL
        if not self._watching:
            return work[self._rng.integers(len(work))]
        idling = [*errands[: WAIT + 1], solver.vigil(self.belief) or errands[WAIT]]
        return idling[self._rng.integers(len(idling))]
