"""A ToM module of your own: favour the goals toward which the person has made the fewest wasted moves.

It uses only the world's costs, so it runs in any world, and the helper plans with it as it is:

    otherminds run construction/gather --tom examples/tally.py:Tally,patience=0.5 --episodes 5
"""

import numpy as np

from otherminds import Briefing, Estimate, View


class Tally:
    def __init__(self, patience: float = 0.3) -> None:
        self.patience = patience  # What is left of a goal's weight after a step that did nothing for it.

    def reset(self, briefing: Briefing, rng: np.random.Generator) -> None:
        self.solver, self.person, self.prior = briefing.world.solver, briefing.person, briefing.prior
        self.costs = self.solver.costs_toward(briefing.goals, briefing.person)
        self.wasted, self.belief = np.zeros(len(briefing.goals)), None

    def observe(self, view: View) -> None:
        if (action := view.action_of(self.person)) is not None:
            costs = self.costs(self.belief)  # Goals × actions, as things stood when they chose.
            self.wasted += costs[:, action] > costs.min(axis=1)
        self.belief = self.solver.believe(self.belief, view)

    def estimate(self) -> Estimate:
        return Estimate(goals=self.prior * self.patience ** (self.wasted - self.wasted.min()))
