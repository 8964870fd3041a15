"""Adding to a folder of results, so that whenever the run stops, the folder holds whole episodes only."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from otherminds.errors import InputError
from otherminds.experiments.results import manifest as manifests
from otherminds.experiments.results.manifest import Manifest
from otherminds.experiments.results.reading import parts, read_part, steps_of
from otherminds.experiments.results.schema import EPISODES, STEPS
from otherminds.files.locks import holding
from otherminds.files.output import replacing, writing

_MOST_ROWS, _MOST_STEPS = 2000, 50_000
_SOONEST, _LATEST, _AT_RISK = 1.0, 60.0, 0.05
"""Rows wait for a twentieth of the time run so far, within these seconds, so that files are few."""


class Rows(NamedTuple):
    """Episodes that are saved together or not at all, with their steps."""

    episodes: list[dict[str, Any]]
    steps: list[dict[str, Any]]


def earlier(folder: Path, manifest: Manifest) -> Manifest | None:
    """The manifest of the folder's episodes, or None if it has none yet. Anything else in it is refused."""
    with writing(folder):
        if folder.exists() and not folder.is_dir():
            raise InputError("This is a file. Name a folder for the results.").at(folder)
        if not (folder / manifests.NAME).exists():
            if any(not path.name.startswith(".") for path in folder.glob("*")):
                raise InputError("This folder holds other things. Name a new or an empty one.").at(folder)
            return None
    old = manifests.read_manifest(folder)
    if not parts(folder):  # A run that ended before its first episode left nothing to mix with.
        return None
    if reason := manifests.difference(old, manifest):
        raise InputError(
            f"This folder holds results of another configuration: {reason}. "
            "They won't be mixed, so choose another --out, or undo the change."
        ).at(folder)
    return old


@contextmanager
def open_results(folder: Path, manifest: Manifest) -> Iterator["Writer"]:
    """Be the folder's only writer. What has been added is saved on the way out, even after Ctrl-C."""
    earlier(folder, manifest)  # Before the lock too, so that a folder which is refused is left untouched.
    with holding(folder):
        started = (earlier(folder, manifest) or manifest).started
        manifests.write_manifest(folder, manifest.model_copy(update={"started": started}))
        writer = Writer(folder, manifest.per_step)
        try:
            yield writer
        finally:
            writer.save()


class Writer:
    def __init__(self, folder: Path, per_step: bool) -> None:
        self._folder, self._per_step, self._waiting = folder, per_step, Rows([], [])
        self._number = max((int(part.stem) for part in parts(folder)), default=0)
        self._began = self._saved = time.monotonic()

    def add(self, rows: Rows) -> None:
        self._waiting.steps.extend(rows.steps)
        self._waiting.episodes.extend(rows.episodes)
        if len(self._waiting.episodes) >= _MOST_ROWS or len(self._waiting.steps) >= _MOST_STEPS:
            self.save()

    def save_if_due(self) -> None:
        now = time.monotonic()
        if now - self._saved >= min(max(_SOONEST, _AT_RISK * (now - self._began)), _LATEST):
            self.save()

    def save(self) -> None:
        if not self._waiting.episodes:
            return
        # They are let go of first: a write that is cut short may lose rows, but can't repeat any.
        rows, self._waiting = self._waiting, Rows([], [])
        self._number += 1
        part = self._folder / "episodes" / f"{self._number:06}.parquet"
        if self._per_step:
            _write(steps_of(part), pa.Table.from_pylist(rows.steps, STEPS))
        _write(part, pa.Table.from_pylist(rows.episodes, EPISODES))
        self._saved = time.monotonic()

    def forget_failures(self) -> None:
        """Drop the simulated episodes that failed, so that they run again. They have no steps."""
        for part in parts(self._folder):
            if any(_failed(read_part(part, ("error", "file")))):
                table = read_part(part, EPISODES.names)
                _write(part, table.filter([not failed for failed in _failed(table)]))


def _failed(table: pa.Table) -> list[bool]:
    pairs = zip(table["error"].to_pylist(), table["file"].to_pylist(), strict=True)
    return [error is not None and file is None for error, file in pairs]


def _write(path: Path, table: pa.Table) -> None:
    buffer = pa.BufferOutputStream()
    pq.write_table(table, buffer, compression="zstd")
    with writing(path):
        path.parent.mkdir(exist_ok=True)
    with replacing(path) as file:
        file.write(buffer.getvalue())
