"""Everything that a report says, whatever it is then written as. Keys name the files."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from otherminds.experiments.report import tabulation
from otherminds.experiments.report.courses import CALIBRATED, LITERAL, Comparison, Course
from otherminds.experiments.report.labels import Labels, slugs
from otherminds.experiments.report.results import read_results, setting_of
from otherminds.experiments.report.summary import ALONE, COSTS, Row, differences, quartiles, summary
from otherminds.experiments.report.table import Table, plain, printable
from otherminds.experiments.results import Cell
from otherminds.lm.usage import Usage

_ENOUGH_SEEDS = 20
_CHIEF = ("help-", "inference-", "language-models")


class Report:
    def __init__(self, folder: Path) -> None:
        self.results = read_results(folder)
        self.labels = Labels(self.results.episodes)
        self.slugs = slugs(map(setting_of, self.results.episodes))
        self.rows, self.differences = summary(self.results), list(differences(self.results))
        self.modules = [row for row in self.rows if row.cell.tom]

    @cached_property
    def tables(self) -> dict[str, Table]:
        """Those that hold any numbers. A module that failed in every episode has no literal scores."""
        every = (
            self._each("help", tabulation.help_table, [row for row in self.rows if not row.cell.file])
            | self._each("inference", tabulation.literal_table, self.modules)
            | self._each("differences", tabulation.difference_table, self.differences)
            | {"cost": tabulation.cost_table(self.costs, self.labels)}
            | {"language-models": tabulation.usage_table(self.usage, self.labels)}
        )
        return {name: table for name, table in every.items() if len(table.columns) > 1}

    @cached_property
    def costs(self) -> list[Row]:
        pools: dict[Cell, list[Any]] = {}
        for cell, episodes in self.results.episodes.items():
            if cell.assistant != ALONE:
                pools.setdefault(cell._replace(person=None), []).append(episodes)
        return [
            Row(cell, {}, {name: quartiles(np.concatenate([x[name] for x in pool])) for name in COSTS})
            for cell, pool in pools.items()
        ]

    @cached_property
    def usage(self) -> list[Row]:
        """What language models were asked, over all people."""
        pools: dict[Cell, Usage] = {}
        for cell in filter(self.results.usage.__contains__, self.results.episodes):
            pool = cell._replace(person=None)
            pools[pool] = pools.get(pool, Usage()) + self.results.usage[cell]
        return [Row(cell, asdict(usage), {}) for cell, usage in pools.items()]

    def comparisons(self, rows: Sequence[Row]) -> Iterator[tuple[str, Comparison]]:
        """Lines are over the people that every module met, or they would differ for that reason alone."""
        scored = [row for row in rows if not math.isnan(row.figures["action_accuracy"].value)]
        for setting, some in _by_setting(scored).items():
            met: dict[str, dict[str, Course]] = {}
            for cell, *_ in some:
                met.setdefault(self.labels.module(cell), {})[self.labels.person(cell)] = self.results.courses[
                    cell
                ]
            shared = [person for person in next(iter(met.values())) if all(person in x for x in met.values())]
            courses = {name: Course.pooled(own[x] for x in shared or own) for name, own in met.items()}
            scope = f"People: {', '.join(shared)}." if shared else "The modules met different people."
            yield self.slugs[setting], Comparison(printable(setting), courses, scope)

    def sheets(self) -> dict[str, list[dict[str, Any]]]:
        """The rows of each CSV file."""
        curves, bins = [], []
        for cell, *_ in self.modules:
            course = self.results.courses[cell]
            for tenth, figures in enumerate(zip(*map(course.curve, LITERAL), strict=True), 1):
                curves.append(Row(cell, {"tenth": tenth}, dict(zip(LITERAL, figures, strict=True))))
            for target in CALIBRATED:
                for guesses, confidence, accuracy in course.bins(target):
                    facts = {"target": target, "guesses": guesses, "confidence": confidence}
                    bins.append(Row(cell, facts, {"accuracy": accuracy}))
        every = {"summary": self.rows, "differences": self.differences, "cost": self.costs}
        every |= {"course": curves, "calibration": bins, "language-models": self.usage}
        return {name: [row.flat() for row in rows] for name, rows in every.items() if rows}

    def warnings(self) -> Iterator[str]:
        count, planned, failed = (
            self.results.count,
            self.results.manifest.episodes,
            self.results.failures.count,
        )
        if count < planned:
            yield (
                f"Only {count:,} of {planned:,} episodes are here. The run is still going, or it was cut "
                "short and the same command will finish it."
            )
        if failed:
            yield f"{failed:,} of {count:,} episodes raised or hung."
        if any((row.facts["paired"] or row.facts["episodes"]) < _ENOUGH_SEEDS for row in self.rows):
            yield f"Some rows have under {_ENOUGH_SEEDS} episodes, too few for their intervals to be trusted."

    def text(self, width: int) -> str:
        """The chief tables, for the terminal."""
        tables = (table for name, table in self.tables.items() if name.startswith(_CHIEF))
        key = "Brackets hold 95% intervals. Oracle is the speed-up of the oracle that a share is of."
        parts = [plain(table, width) for table in tables]
        parts += [key] * any(row.facts["share_counts"] is not None for row in self.rows)
        parts += self.warnings()
        for example in (cause.example for cause in self.results.failures.causes[:1]):
            error, command = printable(example.error.partition("\n")[0]), printable(example.command)
            parts.append(f"The commonest error, and how to reproduce it:\n  {error}\n  {command}")
        return "\n\n".join(parts)

    def _each(
        self, subject: str, make: Callable[[Sequence[Row], Labels], Table], rows: Sequence[Row]
    ) -> dict[str, Table]:
        return {
            f"{subject}-{self.slugs[x]}": make(some, self.labels) for x, some in _by_setting(rows).items()
        }


def _by_setting(rows: Sequence[Row]) -> dict[str, list[Row]]:
    found: dict[str, list[Row]] = {}
    for row in rows:
        found.setdefault(setting_of(row.cell), []).append(row)
    return found
