"""What a report keeps of a folder: a few numbers for each episode, and running sums of the rest."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from otherminds.errors import InputError
from otherminds.experiments.report.courses import COLUMNS, LITERAL, Course, by_tenth
from otherminds.experiments.report.failures import Failures
from otherminds.experiments.results import Cell, Manifest, read_manifest
from otherminds.experiments.results.reading import parts, read_part
from otherminds.experiments.results.schema import USAGE
from otherminds.lm.usage import Usage
from otherminds.sim.jit import Array

MOST_PEOPLE = 12
"""A recording with more people than this has one row for them all."""
_IDENTITY = (*Cell._fields, "seed", "episode")
_NUMBERS = ("steps", "limit", "success", "messages", "update_ms", "decision_ms")
_EPISODE = np.dtype(
    [("cell", "i4"), ("part", "i4"), ("key", "i8"), ("unit", "i8"), ("failed", "?")]
    + [(name, "f4") for name in (*_NUMBERS, *LITERAL)]
)
"""`key` is the seed, or the place in a recording. Episodes with one `unit` are resampled together."""

Crowds = Mapping[str, Mapping[str | None, int]]
"""For each recording of many people, a number for each of them."""


@dataclass(frozen=True)
class Results:
    manifest: Manifest
    episodes: Mapping[Cell, Array]
    """Cells are in the experiment's order and episodes in order of `key`. NaN stands for null."""
    courses: Mapping[Cell, Course]
    failures: Failures
    parts: list[Path]
    crowds: Crowds
    usage: Mapping[Cell, Usage]
    """What language models were asked, in the cells that asked any."""

    @property
    def count(self) -> int:
        return sum(map(len, self.episodes.values()))

    def fetch(self, cell: Cell, episode: Any) -> dict[str, Any]:
        """One episode's `command` and `recording`."""
        table = read_part(self.parts[episode["part"]], (*_IDENTITY, "command", "recording"))
        places = [place[:2] for place in _places(table, self.crowds)]
        return table.slice(places.index((cell, episode["key"])), 1).to_pylist()[0]


def setting_of(cell: Cell) -> str:
    """The scenario, or the file of recordings."""
    return cell.file or str(cell.scenario)


def read_results(folder: Path) -> Results:
    """One part is in memory at a time, and its recordings are never read."""
    manifest, files = read_manifest(folder), parts(folder)
    crowds = _crowds(files) if any(cell.file for cell in manifest.cells) else {}
    numbers, usage = dict[Cell, int](), defaultdict[Cell, Usage](Usage)
    courses, failures, chunks = defaultdict[Cell, Course](Course), Failures(), [np.zeros(0, _EPISODE)]
    for part, path in enumerate(files):
        table = read_part(path, (*_IDENTITY, *_NUMBERS, *COLUMNS, *USAGE, "error", "traceback", "command"))
        if not len(table):
            continue
        cells, keys, units = zip(*_places(table, crowds), strict=True)
        chunk, lists = _measures(table)
        chunk["cell"] = [numbers.setdefault(cell, len(numbers)) for cell in cells]
        chunk["part"], chunk["key"], chunk["unit"] = part, keys, units
        for cell in filter(lambda cell: cell.tom, set(cells)):
            own = chunk["cell"] == numbers[cell]
            courses[cell].add(chunk["unit"][own], {name: values[own] for name, values in lists.items()})
        asking = np.flatnonzero(table[USAGE[0]].is_valid().to_numpy())
        for row, counts in zip(asking, _rows(table.select(USAGE).take(asking), USAGE), strict=True):
            usage[cells[row]] += Usage(*counts)
        failed = np.flatnonzero(chunk["failed"])
        reasons = table.select(["error", "traceback", "command"]).take(failed).to_pylist()
        for row, reason in zip(failed, reasons, strict=True):
            failures.add(cells[row], keys[row], **reason)
        chunks.append(chunk)
    every = np.concatenate(chunks)
    chunks.clear()
    every = every[np.lexsort((every["key"], every["cell"]))]
    split = np.split(every, np.searchsorted(every["cell"], np.arange(1, len(numbers))))
    episodes = {cell: split[numbers[cell]] for cell in _in_order(numbers, manifest)}
    for cell, own in episodes.items():
        if (np.diff(own["key"]) == 0).any():
            problem = InputError(f"An episode of {cell} is here twice. Remove the file that was copied in.")
            raise problem.at(files[0].parent)
    return Results(manifest, episodes, dict(courses), failures, files, crowds, dict(usage))


def _measures(table: pa.Table) -> tuple[Array, dict[str, Array]]:
    """Each episode's own numbers, and the lists that are only summed."""
    chunk, lists = np.zeros(len(table), _EPISODE), {name: by_tenth(table[name]) for name in COLUMNS}
    chunk["failed"] = table["error"].is_valid().to_numpy()
    for name in _NUMBERS:
        chunk[name] = table[name].cast(pa.float64()).to_numpy()
    for name in LITERAL:
        weights = np.where(np.isnan(lists[name]), 0, lists["choices"])
        total = weights.sum(axis=1)
        chunk[name] = np.nansum(lists[name] * weights, axis=1) / np.where(total > 0, total, np.nan)
    return chunk, lists


def _places(table: pa.Table, crowds: Crowds) -> Iterable[tuple[Cell, int, int]]:
    """Each row's cell, key and unit."""
    for scenario, person, assistant, tom, file, seed, episode in _rows(table, _IDENTITY):
        if file is None:
            yield Cell(scenario, person, assistant, tom), seed, seed
        elif file in crowds:
            yield Cell(tom=tom, file=file), episode, crowds[file][person]
        else:
            yield Cell(person=person, tom=tom, file=file), episode, episode


def _crowds(files: Iterable[Path]) -> Crowds:
    people = defaultdict[str, set[str | None]](set)
    for path in files:
        for file, person in _rows(read_part(path, ("file", "person")), ("file", "person")):
            people[file].add(person)
    return {
        file: {name: number for number, name in enumerate(sorted(names, key=repr))}
        for file, names in people.items()
        if file and len(names) > MOST_PEOPLE
    }


def _rows(table: pa.Table, columns: Iterable[str]) -> Iterable[tuple[Any, ...]]:
    return zip(*(table[name].to_pylist() for name in columns), strict=True)


def _in_order(cells: Iterable[Cell], manifest: Manifest) -> list[Cell]:
    """By setting and then by person, each as the experiment lists them. Recorded people go by name."""
    ranks: dict[object, int] = {}
    for cell in manifest.cells:
        for key in (setting_of(cell), (cell.scenario, cell.person), cell):
            ranks.setdefault(key, len(ranks))

    def rank(cell: Cell) -> tuple[int, int, str, int]:
        listed = cell._replace(person=None) if cell.file else cell
        setting, person, own = (
            ranks.get(key, len(ranks)) for key in (setting_of(cell), (listed.scenario, listed.person), listed)
        )
        return setting, person, cell.person or "", own

    return sorted(cells, key=rank)
