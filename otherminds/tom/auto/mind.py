"""`auto`: inverse planning in the smallest agent model that the person hasn't yet surprised."""

import copy
from collections import deque
from dataclasses import replace
from typing import Annotated, Any, NamedTuple, Self

import numpy as np
from pydantic import Field

from otherminds.sim.agent import Briefing
from otherminds.sim.solver import Belief
from otherminds.sim.view import View
from otherminds.tom.auto.discovery import discover
from otherminds.tom.auto.models import ACTION, BELIEF, AgentModel
from otherminds.tom.auto.runs import ADDABLE, Replays, Run, Tick
from otherminds.tom.bayes.memory import remember
from otherminds.tom.mind import Estimate
from otherminds.tom.perspectives import Perspectives

_FIRST_REST = 4
"""Ticks for which it stops searching, after a search that finds nothing better. They double each time."""


class Growth(NamedTuple):
    tick: int
    surprise: str
    model: AgentModel


class Auto:
    """At first the person is fairly rational, keeps to one goal, and knows what the observer does."""

    heeds_denials = True

    def __init__(self, window: Annotated[int, Field(ge=2, le=10_000)] = 64) -> None:
        """`window` is how many of the latest ticks a larger model is tried on."""
        self._window = window

    def reset(self, briefing: Briefing, rng: np.random.Generator) -> None:
        self.growth: list[Growth] = []
        """Each time that the model grew, and why."""
        self._briefing, self._rng = briefing, np.random.default_rng(rng.integers(2**63))
        self._run = Run(AgentModel().adding(ACTION), briefing, copy.deepcopy(self._rng))
        self._ticks, self._perspectives = deque[Tick](maxlen=self._window), Perspectives()
        self._belief: Belief | None = None
        self._estimate: Estimate | None = None
        self._rest, self._resting_until = _FIRST_REST, 0

    @property
    def model(self) -> AgentModel:
        return self._run.model

    def observe(self, view: View) -> None:
        self._perspectives.note(self._briefing.world.sightings(view))
        if all(variable in self.model for variable in ADDABLE):
            self._run.observe(view, None)
        else:
            self._watch(view)
        self._estimate = None

    def estimate(self) -> Estimate:
        if self._estimate is None:
            self._estimate = replace(self._run.bayes.estimate(), perspectives=self._perspectives.copy())
        return self._estimate

    def memory(self) -> dict[str, Any]:
        """In the form of `bayes`, with only the goals added to."""
        goals = np.asarray(self.estimate().goals)[:, None]
        memory = remember(self._briefing, np.ones(1), goals)
        return memory | {"rationality": dict((self._briefing.memory or {}).get("rationality", {}))}

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        """Views and estimates never change, so they can be shared."""
        twin = copy.copy(self)
        twin._run, twin._rng = copy.deepcopy((self._run, self._rng), memo)
        twin._ticks, twin._perspectives = self._ticks.copy(), self._perspectives.copy()
        twin.growth = list(self.growth)
        return twin

    def _watch(self, view: View) -> None:
        world, person = self._briefing.world, self._briefing.person
        goals = np.asarray(self.estimate().goals) if self._ticks else self._briefing.prior
        self._ticks.append(tick := Tick(view, self._choice(view), goals))
        self._run.observe(view, tick.choice)
        self._belief = world.solver.believe(self._belief, view)
        apart = BELIEF not in self.model and self._perspectives.seen_by() != self._perspectives.seen_by(
            person
        )
        if not (apart or (self._run.startled and view.tick >= self._resting_until)):
            return
        space = Replays(self._run, self._briefing, list(self._ticks), apart, self._rng)
        model, trial = discover(space, self.model)[-1]
        if model == self.model:
            self._resting_until, self._rest = view.tick + self._rest, 2 * self._rest
            return
        surprise = (
            "they haven't seen what I have" if apart else f"they chose {world.actions[tick.choice or 0]}"
        )
        self._run = trial.run
        self.growth.append(Growth(view.tick, surprise, model))

    def _choice(self, view: View) -> int | None:
        world, person = self._briefing.world, self._briefing.person
        action = view.action_of(person)
        if action is None or self._belief is None or view.tick <= self._briefing.opening:
            return None
        before = world.solver.imagine(self._belief, np.random.default_rng(0))
        return None if world.busy(before, person) == action else action
