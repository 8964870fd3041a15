"""An agent that pursues a goal, in any world.

Simulated people are seekers with quirks. A hypothesis rolls a plain one forward. The choices are
kernels, so that batches and compiled rollouts make the very same ones.
"""

import copy
import math
from typing import NamedTuple, Self

import numpy as np

from otherminds.sim.agent import Briefing
from otherminds.sim.believer import Believer
from otherminds.sim.jit import Array, kernel
from otherminds.sim.streams import weighted_index
from otherminds.sim.view import IDLE, View


class Traits(NamedTuple):
    rationality: float
    """β: an action's probability is proportional to exp(−β · cost)."""
    slip: float = 0.0
    """The chance of a legal action at random."""
    pause: float = 0.0
    """The chance of doing nothing for a tick."""
    plods: bool = False
    """Rests on every second tick while carrying."""
    myopic: bool = False
    """Judges distance as the crow flies."""
    fickle: bool = False
    """Changes goal once."""


RATIONALITY, SLIP, PAUSE, PLODS, MYOPIC, FICKLE = range(6)
"""Where each of a seeker's `Traits` lies in an array."""


class Seeker(Believer):
    """Makes three uniform draws on every tick, used or not, so that paired episodes stay in step."""

    def __init__(self, traits: Traits) -> None:
        self.traits = traits

    def reset(self, briefing: Briefing, rng: np.random.Generator) -> None:
        super().reset(briefing, rng)
        self.present_goal = briefing.goal
        self.pilot = briefing.world.solver.pilot(self._agent, self.traits.myopic)
        self._whim: tuple[int, int] | None = None

    def act(self, view: View) -> int:
        self.perceive(view)
        world = self._briefing.world
        state = world.solver.sketch(self.belief)
        whim, quirk, pick = self._rng.random(3).tolist()
        if self.traits.fickle:
            if view.tick == 0:
                guess, _ = world.solver.possibilities(self.belief)[0]
                self._whim = whim_window(world.solver.steps_left(guess, self.present_goal))
            self._reconsider(view.tick, whim)
        costs = self.pilot.costs(self.belief, self.present_goal)
        if (action := world.busy(state, self._agent)) is not None:
            return action
        rationality, slip, pause, plods, *_ = self.traits
        resting = plods and view.tick % 2 == 1 and world.burdened(state, self._agent)
        return choose(costs, rationality, slip, 1.0 if resting else pause, quirk, pick)

    def fork(self, rng: np.random.Generator) -> Self:
        """A copy to roll forward. It keeps to the present goal, since a later one is a future draw."""
        twin = copy.copy(self)
        twin.pilot, twin._rng = self.pilot.copy(), rng
        twin.traits = self.traits._replace(fickle=False)
        return twin

    def _reconsider(self, tick: int, draw: float) -> None:
        goals = self._briefing.goals
        if self._whim is not None and self.present_goal in goals:
            before = goals.index(self.present_goal)
            after = reconsider(self._briefing.prior, before, tick, *self._whim, draw)
            if after != before:
                self.present_goal, self._whim = goals[after], None


@kernel
def choose(costs: Array, rationality: float, slip: float, pause: float, quirk: float, pick: float) -> int:
    """A pause, a slip or a softmax choice, decided by the uniform draws `quirk` and `pick`."""
    if quirk < pause:
        return IDLE
    sharpness = 0.0 if quirk > 1 - slip else rationality
    least, total = np.inf, 0.0
    for cost in costs:
        least = min(least, cost)
    for cost in costs:
        total += _weight(cost - least, sharpness)
    left, chosen = pick * total, IDLE
    for action in range(len(costs)):
        if left >= 0 and costs[action] < np.inf:
            left -= _weight(costs[action] - least, sharpness)
            chosen = action
    return chosen


@kernel
def chance_of(costs: Array, rationality: float, action: int) -> float:
    """The softmax probability of one action."""
    least, total = costs[cheapest(costs)], 0.0
    for cost in costs:
        total += _weight(cost - least, rationality)
    return _weight(costs[action] - least, rationality) / total


@kernel
def cheapest(costs: Array) -> int:
    best = 0
    for action in range(1, len(costs)):
        if costs[action] < costs[best]:
            best = action
    return best


@kernel
def _weight(regret: float, sharpness: float) -> float:
    if regret == 0:
        return 1.0
    return math.exp(-sharpness * regret) if regret < np.inf else 0.0


@kernel
def whim_window(steps: float) -> tuple[int, int]:
    """The first and last tick on which a fickle person may change goal: 15% to 40% into the work."""
    return 1 + int(0.15 * steps), 1 + int(0.4 * steps)


@kernel
def reconsider(prior: Array, goal: int, tick: int, first: int, last: int, draw: float) -> int:
    """The goal after this tick. The change may come on any tick of the window, and isn't drawn ahead."""
    if not first <= tick <= last:
        return goal
    scaled = draw * (last - tick + 1)
    return weighted_index(prior, goal, scaled) if scaled < 1 else goal
