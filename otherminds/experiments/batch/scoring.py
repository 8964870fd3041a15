"""Literal ToM: how well an estimate matches the person's goal, beliefs and next action."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from otherminds.experiments.results.schema import BINS, LEAST_CHANCE, TENTHS
from otherminds.experiments.rote.measures import credit
from otherminds.sim.agent import Briefing
from otherminds.sim.jit import Array
from otherminds.sim.solver import Belief
from otherminds.sim.view import Goal, View
from otherminds.tom.mind import Estimate
from otherminds.tom.resampling import systematic
from otherminds.tom.watcher import Watcher

_VOTERS = 16
"""The modelled people who are drawn from an estimate and asked what they believe."""


class _Echo:
    """A module that repeats what another has said, for a `Watcher` to complete."""

    heard: Estimate

    def reset(self, briefing: Briefing, rng: np.random.Generator) -> None:
        pass

    def observe(self, view: View) -> None:
        pass

    def estimate(self) -> Estimate:
        return self.heard


class Judge:
    """Scores one episode's estimates. It never calls the module, and its random draws are its own."""

    def __init__(self, briefing: Briefing) -> None:
        self._briefing, self._solver, self._echo = briefing, briefing.world.solver, _Echo()
        self._numbers = {goal: number for number, goal in enumerate(briefing.goals)}
        self._watcher, self._rng = Watcher(self._echo), np.random.default_rng(0)
        self._watcher.reset(briefing, self._rng)
        self._belief: Belief | None = None

    def follow(self, observers: View, persons: View) -> None:
        """Take in one tick's views."""
        self._watcher.observe(observers)
        self._belief = self._solver.believe(self._belief, persons)

    def score(self, heard: Estimate, goal: Goal | None, action: int) -> dict[str, float]:
        """The literal columns of a step on which the person, wanting `goal`, chose `action`."""
        self._echo.heard = heard
        estimate = self._watcher.estimate()
        scores = _scores("action", np.asarray(estimate.next_action), action)
        if goal in self._numbers:
            scores |= _scores("goal", np.asarray(estimate.goals), self._numbers[goal])
            scores |= self._belief_scores(estimate, goal)
        return scores

    def _belief_scores(self, estimate: Estimate, goal: Goal) -> dict[str, float]:
        if not (truths := self._solver.suppositions(self._belief, goal)):
            return {}
        votes = []
        for index in systematic(np.asarray(estimate.weights), _VOTERS, self._rng).tolist():
            hypothesis = estimate.hypotheses[index]
            belief = getattr(hypothesis.sample(self._rng)[1], "belief", None)
            if (belief := hypothesis.belief if belief is None else belief) is not None:
                votes.append(self._solver.suppositions(belief, goal))
        if not votes:
            return {}
        right = loss = 0.0
        for truth, answers in zip(truths, zip(*votes, strict=True), strict=True):
            counts = Counter(answers)
            right += credit([counts[truth], *(n for answer, n in counts.items() if answer != truth)], 0)
            loss -= math.log((counts[truth] + 0.5) / (len(votes) + 1))  # So few votes can't make it certain.
        return {"belief_accuracy": right / len(truths), "belief_log_loss": loss / len(truths)}


def _scores(what: str, chances: Array, truth: int) -> dict[str, float]:
    chance = float(chances[truth])
    return {
        f"{what}_accuracy": credit(chances, truth) if chance else 0.0,
        f"{what}_log_loss": -math.log(max(chance, LEAST_CHANCE)),
        f"{what}_confidence": float(chances.max()),
    }


def summary(steps: Sequence[dict[str, Any]], opening: int) -> dict[str, Any]:
    """An episode's costs and literal columns, from those of its steps."""
    columns: dict[str, Any] = {}
    for cost in ("update_ms", "decision_ms"):
        if times := [step[cost] for step in steps[opening:] if cost in step]:
            columns[cost] = sum(times) / len(times)
    for what in ("goal", "belief", "action"):
        if not (scored := [step for step in steps if f"{what}_accuracy" in step]):
            continue
        tenths = [(step["tick"] - opening) * TENTHS // (len(steps) - opening) for step in scored]
        counts = np.bincount(tenths, minlength=TENTHS).tolist()
        for name in (f"{what}_accuracy", f"{what}_log_loss"):
            sums = np.bincount(tenths, [step[name] for step in scored], TENTHS).tolist()
            columns[name] = [total / n if n else None for total, n in zip(sums, counts, strict=True)]
        if what == "action":
            columns["choices"] = counts
        if what != "belief":
            confidences = [step[f"{what}_confidence"] for step in scored]
            bins = [min(int(confidence * BINS), BINS - 1) for confidence in confidences]
            rights = [step[f"{what}_accuracy"] for step in scored]
            for name, weights in (("count", None), ("confidence", confidences), ("right", rights)):
                columns[f"{what}_bin_{name}"] = np.bincount(bins, weights, BINS).tolist()
    return columns
