"""The recordings that a training file names."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from otherminds import plugins
from otherminds.errors import InputError
from otherminds.experiments.batch.design import Text
from otherminds.experiments.workers.cargo import Cargo, locate
from otherminds.files.models import fold, within
from otherminds.sim.recording import Recording, recording_of
from otherminds.sim.recording.recovery import read_with_journals
from otherminds.sim.view import Goal
from otherminds.training.kinds import Names, TrainingFile

KEPT_OUT_EVERY = 10
"""One episode or person in so many is kept out of training, to be tested on."""


class FromRecordings(TrainingFile):
    """The keys of a kind that can learn from recordings."""

    recordings: Names | None = None
    world: Text | None = None
    played_by: Text | None = None
    """Keeps only the episodes whose cast names this person, such as 'human'."""


def read_all(design: FromRecordings, base: Path, cargo: Cargo) -> Iterator[tuple[Recording, Any]]:
    """Each episode that has a step, with its `seed`. The cargo gets digests, for the run to compare."""
    with within("world"):
        if world := design.world and cargo.add(design.world, base, plugins.WORLD):
            plugins.find(plugins.WORLD, world)
    for number, name in enumerate(design.recordings or ()):
        with within("recordings", number):
            path, digest, found = locate(name, base), hashlib.sha256(), []
            for line, record in read_with_journals(path):
                recording = recording_of(record, path, line, world)
                if recording.actions[recording.opening :] and _cast_as(record, design.played_by):
                    found.append((recording, record.get("seed")))
                    digest.update(json.dumps(record).encode())
            if not found:
                whose = f" by {design.played_by!r}" if design.played_by else ""
                raise InputError(f"{name} has no episode with a step{whose}. Record some, or leave it out.")
        cargo.digests[name] = digest.hexdigest()
        yield from found


def steady_goal(recording: Recording) -> Goal | None:
    """A recording doesn't say when the goal changed, so a changed one counts as unknown."""
    return recording.goal if recording.last_goal in (None, recording.goal) else None


def _cast_as(record: Mapping[str, Any], person: str | None) -> bool:
    cast = record.get("cast")
    named = str(cast.get("person")).partition(",")[0] if isinstance(cast, Mapping) else ""
    return person is None or fold(named) == fold(person)
