"""Timing an assistant and its ToM module, and overhearing the estimates, without asking anything of them."""

from time import perf_counter
from typing import Any

import numpy as np

from otherminds.sim.agent import Agent, Briefing
from otherminds.sim.view import View
from otherminds.tom.mind import Estimate, Mind


class MeteredMind:
    """Stands in for a module. A second call of its `estimate` could draw numbers, and change the episode."""

    def __init__(self, mind: Mind) -> None:
        self._mind, self._seconds = mind, 0.0
        self._heard: Estimate | None = None

    def reset(self, briefing: Briefing, rng: np.random.Generator) -> None:
        self._mind.reset(briefing, rng)

    def observe(self, view: View) -> None:
        began = perf_counter()
        self._mind.observe(view)
        self._seconds += perf_counter() - began

    def estimate(self) -> Estimate:
        began = perf_counter()
        self._heard = self._mind.estimate()
        self._seconds += perf_counter() - began
        return self._heard

    def reading(self) -> tuple[Estimate | None, float]:
        """The latest estimate and the milliseconds spent, since the last reading."""
        reading, self._heard, self._seconds = (self._heard, 1000 * self._seconds), None, 0.0
        return reading

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):  # Copying looks for its hooks before there is a module to ask.
            raise AttributeError(name)
        return getattr(self._mind, name)


def metered(mind: Mind) -> MeteredMind:
    """It goes by the module's own name, which messages about a bad estimate give."""
    return type(type(mind).__name__, (MeteredMind,), {})(mind)


class MeteredAgent:
    def __init__(self, agent: Agent) -> None:
        self.reset, self._agent = agent.reset, agent
        self.milliseconds = 0.0
        """Of the latest decision."""

    def act(self, view: View) -> int:
        began = perf_counter()
        action = self._agent.act(view)
        self.milliseconds = 1000 * (perf_counter() - began)
        return action
