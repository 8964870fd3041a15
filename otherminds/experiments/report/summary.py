"""Each cell's figures, and how each ToM module differs from another on the same seeds."""

import math
from collections.abc import Iterator, Mapping
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from otherminds.experiments import metrics
from otherminds.experiments.metrics import UNDEFINED, Figure
from otherminds.experiments.report.courses import LITERAL, hedged, mean_over
from otherminds.experiments.report.results import Results
from otherminds.experiments.results import Cell
from otherminds.sim.jit import Array

ALONE, ORACLE = "none", "oracle"
FUNCTIONAL = ("success", "steps", "speed_up", "share", "oracle_speed_up", "harm", "messages")
COSTS = ("update_ms", "decision_ms")


class Row(NamedTuple):
    cell: Cell
    facts: Mapping[str, Any]
    figures: Mapping[str, Figure]

    def flat(self) -> dict[str, Any]:
        """For JSON and CSV. None stands for whatever is not defined."""
        values = self.cell._asdict() | dict(self.facts)
        for name, figure in self.figures.items():
            values |= dict(zip((name, f"{name}_low", f"{name}_high"), figure, strict=True))
        return {key: None if isinstance(x, float) and math.isnan(x) else x for key, x in values.items()}


def summary(results: Results) -> list[Row]:
    return [_row(results, cell) for cell in results.episodes]


def differences(results: Results) -> Iterator[Row]:
    """Each module less `bayes`, or less the first where `bayes` wasn't run, with all else the same."""
    rivals: dict[Cell, list[Cell]] = {}
    for cell in filter(lambda cell: cell.tom, results.episodes):
        rivals.setdefault(cell._replace(tom=None), []).append(cell)
    for cells in rivals.values():
        base = next((cell for cell in cells if cell.tom == "bayes"), cells[0])
        yield from (_difference(results, cell, base) for cell in cells if cell != base)


def bound(results: Results, cell: Cell, assistant: str) -> Array:
    """The same person's episodes with `none` or `oracle`. One that raised would flatter the rest."""
    episodes = results.episodes.get(cell._replace(assistant=assistant, tom=None), results.episodes[cell][:0])
    return episodes[~episodes["failed"]]


def paired(*sets: Array) -> list[Array]:
    """Of each set of episodes, those whose seeds are in all."""
    shared = reduce(np.intersect1d, (episodes["key"] for episodes in sets))
    return [episodes[np.searchsorted(episodes["key"], shared)] for episodes in sets]


def quartiles(times: Array) -> Figure:
    """The median, between the other two."""
    times = times[~np.isnan(times)]
    return Figure(*np.percentile(times, [50, 25, 75]).tolist()) if len(times) else UNDEFINED


def _row(results: Results, cell: Cell) -> Row:
    own = results.episodes[cell]
    figures = dict.fromkeys(FUNCTIONAL, UNDEFINED) | {name: _mean(own[name], own) for name in LITERAL}
    facts: dict[str, Any] = {"episodes": len(own), "errors": int(own["failed"].sum())}
    facts |= {"paired": None, "share_counts": None}
    if not cell.file:
        charged = _charged(results, cell)
        figures["success"] = hedged(metrics.rate_of(own["success"] == 1), len(own))
        figures |= {"steps": _mean(charged["steps"], charged), "messages": _mean(own["messages"], own)}
        if cell.assistant != ALONE:
            alone = bound(results, cell, ALONE)
            figures |= _help(charged, alone, bound(results, cell, ORACLE))
            facts["paired"] = len(paired(own, alone)[0])
            if not math.isnan(figures["share"].value):
                facts["share_counts"] = bool(
                    figures["oracle_speed_up"].value >= metrics.LEAST_ORACLE_SPEED_UP - 1e-12
                    and (alone["success"] == 1).mean() >= metrics.LEAST_SUCCESS_ALONE
                )
    return Row(cell, facts | {name: quartiles(own[name]).value for name in COSTS}, figures)


def _help(own: Array, alone: Array, oracle: Array) -> dict[str, Figure]:
    """A run that was cut short may have more seeds for the speed-up than for the share."""
    slow, quick = _steps(alone, own)
    base, helped, best = _steps(alone, own, oracle)
    return {
        "speed_up": hedged(metrics.mean_of(metrics.speed_ups(slow, quick)), len(slow)),
        "harm": hedged(metrics.rate_of(metrics.harmed(slow, quick)), len(slow)),
        "share": hedged(metrics.ratio_of(base - helped, base - best), len(base)),
        "oracle_speed_up": hedged(metrics.mean_of(metrics.speed_ups(base, best)), len(base)),
    }


def _difference(results: Results, cell: Cell, base: Cell) -> Row:
    ours, theirs = paired(_charged(results, cell), _charged(results, base))
    figures = dict.fromkeys(("steps", "speed_up", "share"), UNDEFINED)
    if not cell.file:
        alone, oracle = (bound(results, cell, name) for name in (ALONE, ORACLE))
        figures["steps"] = _mean(ours["steps"] - theirs["steps"], ours)
        slow, one, other = _steps(alone, ours, theirs)
        gains = metrics.speed_ups(slow, one) - metrics.speed_ups(slow, other)
        figures["speed_up"] = hedged(metrics.mean_of(gains), len(gains))
        slow, one, other, best = _steps(alone, ours, theirs, oracle)
        figures["share"] = hedged(metrics.ratio_of(other - one, slow - best), len(slow))
    figures |= {name: _mean(ours[name] - theirs[name], ours) for name in LITERAL}
    return Row(cell, {"versus": base.tom, "paired": len(ours)}, figures)


def _charged(results: Results, cell: Cell) -> Array:
    """An episode that raised or hung counts at its limit, so that no module gains by giving up.

    Its row has no limit. It gets that of its seed's run alone, or failing that, the highest of any other.
    """
    own, alone = results.episodes[cell].copy(), bound(results, cell, ALONE)
    own["steps"][own["failed"]] = np.fmax.reduce(np.append(own["limit"], alone["limit"]))
    known = own["failed"] & np.isin(own["key"], alone["key"])
    own["steps"][known] = alone["limit"][np.searchsorted(alone["key"], own["key"][known])]
    return own


def _steps(*sets: Array) -> list[Array]:
    return [episodes["steps"].astype(float) for episodes in paired(*sets)]


def _mean(values: Array, episodes: Array) -> Figure:
    known = ~np.isnan(values)
    _, units = np.unique(episodes["unit"][known], return_inverse=True)
    return mean_over(np.bincount(units, values[known]), np.bincount(units))
