"""A training run's folder: its one writer, the state that it resumes from, its logs and its curve."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from otherminds.errors import InputError
from otherminds.files.checkpoint import Arrays, packed, unpacked
from otherminds.files.csv_file import csv_bytes
from otherminds.files.locks import holding
from otherminds.files.models import refuse_newer, shown
from otherminds.files.output import replacing, writing

if TYPE_CHECKING:
    from otherminds.training.kinds import Trainer

RESUME, LOG, CURVE, BOARD = "resume.safetensors", "log.csv", "curve.png", "tensorboard"
VERSION = 1
_NOTES = "notes.json"
"""The array of the resume file that holds its JSON, so that one file is replaced at once."""


class Saved(NamedTuple):
    step: int
    state: dict[str, Any]
    arrays: Arrays


@dataclass(frozen=True)
class Means:
    """What a run may use, and whom it tells of its progress. A run may be resumed with other means."""

    device: str = "auto"
    threads: int | None = None
    workers: int = 0
    address: str | None = None
    show: Callable[[int, int], None] = lambda done, total: None


class Run:
    """Log as you go, and save now and then. What was logged after the last save is forgotten on resuming."""

    saved: Saved | None
    """Where to go on from. None in a new run."""
    rows: list[dict[str, float]]

    def __init__(self, folder: Path, identity: Mapping[str, Any], means: Means) -> None:
        from torch.utils.tensorboard import SummaryWriter

        self.folder, self.means, self._identity = folder, means, identity
        self.saved, self.rows = _earlier(folder, identity)
        if self.saved is None:
            self._write(None, {})  # This marks the folder as ours.
        with writing(folder / BOARD):
            self._board = SummaryWriter(folder / BOARD, purge_step=self.saved.step + 1 if self.saved else 0)

    def log(self, step: int, total: int, values: Mapping[str, float]) -> None:
        self.rows.append({"step": step} | {name: float(value) for name, value in values.items()})
        for name, value in values.items():
            self._board.add_scalar(name, value, step)
        self.means.show(step, total)

    def save(self, step: int, state: Mapping[str, Any], arrays: Arrays) -> None:
        """`state` is JSON. Write the checkpoint first, so that a run which looks finished has it."""
        self._board.flush()
        columns = list(dict.fromkeys(name for row in self.rows for name in row))
        with replacing(self.folder / LOG) as file:
            file.write(csv_bytes(columns, self.rows))
        self._write({"step": step, "state": state}, arrays)

    def close(self) -> None:
        self._board.close()

    def _write(self, place: Mapping[str, Any] | None, arrays: Arrays) -> None:
        notes = {"version": VERSION, "identity": self._identity, "place": place, "rows": self.rows}
        with replacing(self.folder / RESUME) as file:
            file.write(packed(arrays | {_NOTES: np.frombuffer(json.dumps(notes).encode(), np.uint8)}))


def train(trainer: "Trainer", folder: Path, means: Means | None = None) -> Run:
    """Train into the folder, or go on with the run that is there, and plot its curve."""
    from otherminds.training.curve import plot_curve

    with open_run(folder, trainer.identity, means or Means()) as run:
        try:
            trainer.train(run)
        finally:
            if picture := plot_curve(run.rows, trainer.curves, trainer.unit):
                with replacing(folder / CURVE) as file:
                    file.write(picture)
    return run


@contextmanager
def open_run(folder: Path, identity: Mapping[str, Any], means: Means) -> Iterator[Run]:
    _earlier(folder, identity)  # Before the lock too, so that a folder which is refused is left untouched.
    with holding(folder), closing(Run(folder, identity, means)) as run:
        yield run


def _earlier(folder: Path, identity: Mapping[str, Any]) -> tuple[Saved | None, list[dict[str, float]]]:
    path = folder / RESUME
    with writing(folder):
        if folder.exists() and not folder.is_dir():
            raise InputError("This is a file. Name a folder for the run.").at(folder)
        if not path.exists():
            if any(not entry.name.startswith(".") for entry in folder.glob("*")):
                raise InputError("This folder holds other things. Name a new or an empty one.").at(folder)
            return None, []
        arrays = unpacked(path.read_bytes(), path)
    try:
        notes = refuse_newer(json.loads(arrays.pop(_NOTES).tobytes()), VERSION)
        old, place, rows = notes["identity"], notes["place"], notes["rows"]
        saved = place and Saved(place["step"], place["state"], arrays)
    except InputError as error:
        raise error.at(path) from None
    except (KeyError, TypeError, ValueError, RecursionError):
        raise InputError("This file is damaged. Restore it, or choose another --out.").at(path) from None
    if not saved:  # A run that ended before its first save left nothing to mix with.
        return None, []
    if reason := _difference(old, json.loads(json.dumps(identity))):
        raise InputError(
            f"This folder holds another run: {reason}. Choose another --out, or undo the change."
        ).at(folder)
    return saved, rows


def _difference(old: Any, new: Any, key: str = "") -> str | None:
    if isinstance(old, dict) and isinstance(new, dict):
        found = (_difference(old.get(name), new.get(name), name) for name in old | new)
        return next(filter(None, found), None)
    return None if old == new else f"its {key!r} was {shown(old)}, and is now {shown(new)}"
