"""Literal ToM over the course of an episode, and calibration, from sums that don't grow with the episodes."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from otherminds.experiments.metrics import Figure, ratio_of
from otherminds.experiments.results.schema import BINS, TENTHS
from otherminds.sim.jit import Array

TARGETS = {"goal": "Goal", "belief": "Belief", "action": "Next action"}
LITERAL = tuple(f"{target}_{score}" for target in TARGETS for score in ("accuracy", "log_loss"))
CALIBRATED = ("goal", "action")
_BINNED = tuple(f"{target}_bin_{part}" for target in CALIBRATED for part in ("count", "confidence", "right"))
COLUMNS = ("choices", *LITERAL, *_BINNED)
FEWEST_UNITS = 5
"""With fewer seeds than this there is no interval."""
_GROUPS = 50
assert BINS == TENTHS, "One array holds both."


class Bin(NamedTuple):
    guesses: int
    confidence: float
    accuracy: Figure


class Course:
    """Sums are kept apart for groups of seeds, which the bootstrap then draws."""

    def __init__(self) -> None:
        self._sums = {name: np.zeros((_GROUPS, TENTHS)) for name in (*LITERAL, *_BINNED)}
        self._counts = {name: np.zeros((_GROUPS, TENTHS), np.int32) for name in LITERAL}

    @classmethod
    def pooled(cls, courses: Iterable["Course"]) -> "Course":
        whole = cls()
        for course in courses:
            for name, sums in course._sums.items():
                whole._sums[name] += sums
            for name, counts in course._counts.items():
                whole._counts[name] += counts
        return whole

    def add(self, units: Array, lists: Mapping[str, Array]) -> None:
        for name, sums in self._sums.items():
            np.add.at(sums, units % _GROUPS, np.nan_to_num(lists[name]))
        for name, counts in self._counts.items():
            np.add.at(counts, units % _GROUPS, ~np.isnan(lists[name]))

    def has(self, target: str) -> bool:
        return bool(self._counts[f"{target}_accuracy"].any())

    def curve(self, name: str) -> list[Figure]:
        """The mean over episodes, in each tenth."""
        return list(map(mean_over, self._sums[name].T, self._counts[name].T))

    def bins(self, target: str) -> list[Bin]:
        """Those that hold any guesses."""
        columns = (self._sums[f"{target}_bin_{part}"].T for part in ("count", "confidence", "right"))
        return [
            Bin(int(count.sum()), float(confidence.sum() / count.sum()), mean_over(right, count))
            for count, confidence, right in zip(*columns, strict=True)
            if count.any()
        ]


class Comparison(NamedTuple):
    """The modules of one setting, each over the same people."""

    setting: str
    courses: Mapping[str, Course]
    scope: str
    """A sentence that says which people."""

    @property
    def targets(self) -> list[str]:
        return [target for target in TARGETS if any(course.has(target) for course in self.courses.values())]


def miscalibration(bins: list[Bin]) -> float:
    """The expected calibration error."""
    gaps = [abs(each.confidence - each.accuracy.value) for each in bins]
    return float(np.average(gaps, weights=[each.guesses for each in bins])) if bins else np.nan


def mean_over(sums: Array, counts: Array) -> Figure:
    """From a sum and a count for each unit."""
    return hedged(ratio_of(sums[counts > 0], counts[counts > 0]), int((counts > 0).sum()))


def hedged(figure: Figure, units: int) -> Figure:
    return figure if units >= FEWEST_UNITS else Figure(figure.value, np.nan, np.nan)


def by_tenth(column: pa.ChunkedArray) -> Array:
    """A column of lists as rows of ten numbers, with NaN for null."""
    rows, lists = np.full((len(column), TENTHS), np.nan), column.combine_chunks()
    values = lists.flatten().cast(pa.float64()).to_numpy(zero_copy_only=False)
    rows[column.is_valid().to_numpy()] = values.reshape(-1, TENTHS)
    return rows
