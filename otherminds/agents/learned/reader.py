"""A ToM module's estimate as part of an observation."""

from typing import Any

import numpy as np

from otherminds.agents.learned.layout import Observation
from otherminds.sim.agent import Briefing, duplicate
from otherminds.sim.jit import Array
from otherminds.sim.view import View
from otherminds.tom.making import make_mind
from otherminds.tom.watcher import Watcher

GOALS, NEXT_ACTION = "tom_goal", "tom_next_action"
"""The estimate's keys, in an observation that is a dictionary."""


class Reader:
    """Runs a module of its own on one agent's views."""

    numbers: Array
    """The probability of each candidate goal, and then of each next action of the person."""

    def __init__(self, tom: Any) -> None:
        mind = make_mind(tom)
        self.watcher = Watcher(duplicate(mind) if mind is tom else mind)

    def reset(self, briefing: Briefing, rng: np.random.Generator) -> None:
        self.watcher.reset(briefing, rng)

    def observe(self, view: View) -> None:
        self.watcher.observe(view)
        estimate = self.watcher.estimate()
        parts = np.asarray(estimate.goals), np.asarray(estimate.next_action)
        self.numbers = np.concatenate(parts, dtype=np.float32)


def extended(observation: Observation, numbers: Array, goals: int) -> Observation:
    """The observation with a reader's numbers. Both may have leading axes."""
    if not isinstance(observation, dict):
        return np.concatenate((observation, numbers), axis=-1)
    return observation | {GOALS: numbers[..., :goals].copy(), NEXT_ACTION: numbers[..., goals:].copy()}
