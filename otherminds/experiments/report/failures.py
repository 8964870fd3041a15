"""Episodes that raised or hung, counted by cause."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from otherminds.experiments.results import Cell


class Example(NamedTuple):
    key: int
    command: str
    error: str
    traceback: str
    recorded: bool


@dataclass
class Cause:
    example: Example
    """The one with the lowest seed, so that it doesn't depend on the order in which they ran."""
    cells: Counter[Cell] = field(default_factory=Counter)


class Failures:
    def __init__(self) -> None:
        self._causes: dict[tuple[str, ...], Cause] = {}

    def add(self, cell: Cell, key: int, error: str, traceback: str | None, command: str) -> None:
        """One kind of error at one line is one cause, whatever values its message holds."""
        place = re.findall(r'File ".*?([^/\\"]*", line \d+)', traceback or "")[-1:]
        example = Example(key, command, error, traceback or "", bool(cell.file))
        cause = self._causes.setdefault((error.partition(":")[0], *place), Cause(example))
        cause.example = min(cause.example, example)
        cause.cells[cell] += 1

    @property
    def causes(self) -> list[Cause]:
        """The commonest first."""
        return sorted(self._causes.values(), key=lambda cause: (-cause.cells.total(), cause.example))

    @property
    def count(self) -> int:
        return sum(cause.cells.total() for cause in self._causes.values())
