"""An agent model at work in a simulated world: the filter that it stands for, and how well it predicts."""

import copy
from collections import deque
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from otherminds.sim.agent import Briefing
from otherminds.sim.jit import Array
from otherminds.sim.view import View
from otherminds.tom.auto.discovery import entropy
from otherminds.tom.auto.models import BELIEF, CHANGE_OF_GOAL, RATIONALITY, AgentModel
from otherminds.tom.bayes import Bayes
from otherminds.tom.person_model import SWITCH
from otherminds.tom.watcher import Watcher

ADDABLE = (BELIEF, RATIONALITY, CHANGE_OF_GOAL)
SCORED = 6
"""Models are compared on this many of the person's latest choices."""

_USUAL_RATIONALITY = 2.0
_SURPRISING = 2.0
"""Nats by which an action must be less likely than the model expects its actions to be."""
_CONTRADICTED = 10.0
"""The surprise, in nats, of finding that the person hasn't seen what a model takes them to know."""


class Tick(NamedTuple):
    view: View
    choice: int | None
    """What the person was seen to choose. To carry on with an action, or to follow a script, is no choice."""
    goals: Array
    """The posterior before the view. It stands in for all that came before a window."""


class Run:
    def __init__(self, model: AgentModel, briefing: Briefing, rng: np.random.Generator) -> None:
        rationality = None if RATIONALITY in model else _USUAL_RATIONALITY
        self.bayes = Bayes(rationality, switch=SWITCH * (CHANGE_OF_GOAL in model), beliefs=BELIEF in model)
        self.model, self._watcher = model, Watcher(self.bayes)
        self._watcher.reset(briefing, rng)
        self.surprises = deque[float](maxlen=SCORED)
        self.startled = False
        """Whether the last choice was a surprise."""

    def observe(self, view: View, choice: int | None) -> None:
        self.startled = False
        if choice is not None:
            expected = self._watcher.next_action()
            self.surprises.append(-np.log(expected[choice] + 1e-12))
            self.startled = self.surprises[-1] > entropy(expected) + _SURPRISING
        self._watcher.observe(view)


@dataclass(frozen=True)
class Trial:
    run: Run
    contradicted: bool

    @property
    def doubt(self) -> float:
        return float(np.mean(self.run.surprises or [0.0])) + _CONTRADICTED * self.contradicted

    @property
    def settled(self) -> bool:
        return not (self.run.startled or self.contradicted)


@dataclass(frozen=True)
class Replays:
    """The models that could take over from the running one. Each is tried on the latest ticks."""

    running: Run
    briefing: Briefing
    ticks: list[Tick]
    apart: bool
    """Whether the person's view of where things are is known to differ from the observer's."""
    rng: np.random.Generator

    def additions(self, model: AgentModel) -> list[AgentModel]:
        grown = replace(model, window=len(self.ticks))
        # No other variable can account for a difference of views, so none other is worth a replay.
        wanted = (BELIEF,) if self.apart and BELIEF not in model else ADDABLE
        return [grown.adding(variable) for variable in wanted if variable not in model]

    def earlier(self, model: AgentModel) -> None:
        """A filter has taken in every earlier tick already."""

    def fit(self, model: AgentModel) -> Trial:
        run = self.running if model.variables == self.running.model.variables else self._replay(model)
        return Trial(run, self.apart and BELIEF not in model)

    def _replay(self, model: AgentModel) -> Run:
        briefing, first = self.briefing, self.ticks[0]
        if first.view.tick > 0:
            briefing = replace(briefing, prior=0.999 * first.goals + 0.001 * briefing.prior, memory=None)
        # Every model meets the same draws, so that luck doesn't choose among them.
        run = Run(model, briefing, copy.deepcopy(self.rng))
        scored = [tick.view.tick for tick in self.ticks[1:] if tick.choice is not None][-SCORED:]
        for view, choice, _ in self.ticks:
            run.observe(view, choice if view.tick in scored else None)
        return run
