"""What `bayes` carries from one episode to the next with the same person: usual goals, and rationality."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from otherminds.errors import InputError
from otherminds.sim.agent import Briefing
from otherminds.sim.jit import Array
from otherminds.tom.memories import of_version

VERSION = 1
_OPEN_MINDEDNESS = 3.0
"""The scenario's prior counts for as much as this many remembered episodes."""
_NEGLIGIBLE = 0.01


def remember(briefing: Briefing, rationalities: Array, posterior: Array) -> dict[str, Any]:
    """The briefing's memory, with this episode's posterior over goals × rationalities added as counts."""
    return {
        "version": VERSION,
        "goals": _added(_counts(briefing, "goals"), map(str, briefing.goals), posterior.sum(axis=1)),
        "rationality": _added(
            _counts(briefing, "rationality"), map(str, rationalities), posterior.sum(axis=0)
        ),
    }


def recall(briefing: Briefing, rationalities: Array, usual: Array) -> tuple[Briefing, Array]:
    """The briefing and the prior over rationalities, both leaning toward what is remembered."""
    if briefing.memory is None:
        return briefing, usual
    prior = _leaning(briefing.prior, _counts(briefing, "goals"), map(str, briefing.goals))
    return replace(briefing, prior=prior), _leaning(
        usual, _counts(briefing, "rationality"), map(str, rationalities)
    )


def _counts(briefing: Briefing, key: str) -> Mapping[str, float]:
    counts = of_version(briefing.memory, VERSION).get(key, {})
    if not isinstance(counts, Mapping) or not all(
        isinstance(count, int | float) and 0 <= count < 1e100 for count in counts.values()
    ):
        raise InputError(
            f"This memory's {key!r} aren't counts from 0 up. Delete it with `otherminds memory`."
        )
    return counts


def _added(counts: Mapping[str, float], names: Any, shares: Array) -> dict[str, float]:
    added = dict(counts)
    for name, share in zip(names, shares.tolist(), strict=True):
        if share > _NEGLIGIBLE:
            added[name] = added.get(name, 0) + share
    return added


def _leaning(prior: Array, counts: Mapping[str, float], names: Any) -> Array:
    weights = _OPEN_MINDEDNESS * prior + np.array([counts.get(name, 0) for name in names], float) * (
        prior > 0
    )
    return weights / weights.sum()
