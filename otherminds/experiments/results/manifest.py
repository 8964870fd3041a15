"""What a folder of results was made from."""

import json
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, ValidationError

from otherminds.errors import InputError
from otherminds.files.models import refuse_newer
from otherminds.files.output import replacing
from otherminds.files.text import FilePath, as_path, open_text

NAME, VERSION = "manifest.json", 1


class Cell(NamedTuple):
    """One combination in an experiment. With a `file` of recordings, it has only that and a `tom`."""

    scenario: str | None = None
    person: str | None = None
    assistant: str | None = None
    tom: str | None = None
    file: str | None = None

    def __str__(self) -> str:
        return " / ".join(filter(None, (self.file, self.scenario, self.person, self.assistant, self.tom)))


class Manifest(BaseModel):
    model_config = ConfigDict(frozen=True)

    format: Literal["otherminds.results"] = "otherminds.results"
    version: int = VERSION
    """Of this file and of the tables' columns."""
    name: str
    suite: str | None = None
    """Such as "standard, version 1", where the experiment is a built-in suite."""
    cells: list[Cell]
    """In the experiment's own order, with the `none` and `oracle` that were added."""
    first_seed: int
    seeds: int
    """How many each simulated cell has."""
    episodes: int
    """How many rows the finished experiment has."""
    per_step: bool
    world: str | None = None
    """The recordings' world, if it is the user's own."""
    files: dict[str, str]
    """The SHA-256 of each plug-in, scenario file and recording."""
    versions: dict[str, str]
    """Of what decides the results: otherminds and its source, and each scenario and world."""
    environment: dict[str, str]
    """Python, the libraries and the platform of the latest run."""
    started: str


def read_manifest(folder: FilePath) -> Manifest:
    path = as_path(folder) / NAME
    if not path.exists():
        problem = InputError("There are no results here. Name the --out folder of `otherminds experiment`.")
        raise problem.at(folder)
    with open_text(path) as file:
        text = file.read()
    try:
        return Manifest.model_validate(refuse_newer(json.loads(text), VERSION))
    except InputError as error:
        raise error.at(path) from None
    except (json.JSONDecodeError, ValidationError, RecursionError):
        problem = InputError("This is no manifest of results, or it is damaged. Restore it from a copy.")
        raise problem.at(path) from None


def write_manifest(folder: Path, manifest: Manifest) -> None:
    cells = [{key: value for key, value in cell._asdict().items() if value} for cell in manifest.cells]
    with replacing(folder / NAME) as file:
        file.write(json.dumps(manifest.model_dump() | {"cells": cells}, indent=2).encode() + b"\n")


def difference(old: Manifest, new: Manifest) -> str | None:
    """The first reason why results of the two can't be mixed, in words. More seeds are no such reason."""
    for one, other, verb in ((new, old, "lacks"), (old, new, "also has")):
        known = set(other.cells)
        if cell := next((cell for cell in one.cells if cell not in known), None):
            return f"it {verb} {cell}"
    if old.first_seed < new.first_seed or old.first_seed + old.seeds > new.first_seed + new.seeds:
        return f"it has seeds {old.first_seed} to {old.first_seed + old.seeds - 1}, and these leave some out"
    if old.per_step != new.per_step:
        return f"it has per_step: {str(old.per_step).lower()}"
    if old.world != new.world:
        return "its recordings were read in another world"
    for name in old.files | new.files:
        if old.files.get(name) != new.files.get(name):
            return f"{name} has changed since"
    for name in old.versions | new.versions:
        if old.versions.get(name) != new.versions.get(name):
            return f"{name} was at version {old.versions.get(name)}, and is now at {new.versions.get(name)}"
    return None
