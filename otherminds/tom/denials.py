"""Corrections ("that's not my goal"): as evidence, and as a mask over a module that takes no notice."""

from collections.abc import Collection, Iterable
from dataclasses import replace

import numpy as np

from otherminds.sim.agent import Briefing
from otherminds.sim.jit import Array
from otherminds.sim.view import Goal
from otherminds.tom.mind import Estimate

_MISTAKEN = 1e-100
"""The chance of denying one's own goal. It outweighs any actions, yet denying all leaves a posterior."""


def allowed(denied: Collection[Goal], goals: Iterable[Goal | None]) -> Array:
    return np.array([goal not in denied for goal in goals])


def likelihood_of(denied: Collection[Goal], goals: Iterable[Goal]) -> Array:
    """P(the person says so | g). It speaks of the present goal, which they may change later."""
    return np.where(allowed(denied, goals), 1.0, _MISTAKEN)


def standing(denied: tuple[Goal, ...], briefing: Briefing) -> tuple[Goal, ...]:
    """Someone who has denied every goal must have changed their mind, so the oldest denials lapse."""
    while not briefing.prior @ allowed(denied, briefing.goals):
        denied = denied[1:]
    return denied


def without(denied: Collection[Goal], estimate: Estimate, briefing: Briefing) -> Estimate | None:
    """A normalised estimate with those goals taken out, or None if that leaves nothing."""
    weights = estimate.weights * allowed(denied, (hypothesis.goal for hypothesis in estimate.hypotheses))
    if not (left := weights.sum()):
        return None
    goals = None if estimate.goals is None else estimate.goals * allowed(denied, briefing.goals)
    return replace(
        estimate,
        goals=goals / goals.sum() if goals is not None and goals.any() else None,
        next_action=estimate.next_action if left > 0.5 else None,  # Or else it rested on what was denied.
        weights=weights / left,
    )
