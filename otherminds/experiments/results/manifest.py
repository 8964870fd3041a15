"""What a folder of results was made from."""

import json
import os
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from otherminds.errors import InputError
from otherminds.files.json_lines import read_json
from otherminds.files.models import refuse_newer
from otherminds.files.output import replacing
from otherminds.files.text import FilePath, as_path

NAME, VERSION = "manifest.json", 1
MAX_EPISODES, MAX_CELLS = 10_000_000, 10_000
_Count = Annotated[int, Field(ge=0, le=MAX_EPISODES)]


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
    cells: Annotated[list[Cell], Field(max_length=MAX_CELLS, fail_fast=True)]
    """In the experiment's own order, with the `none` and `oracle` that were added."""
    first_seed: Annotated[int, Field(ge=0, le=2**61)]
    seeds: _Count
    """How many each simulated cell has."""
    episodes: _Count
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
    if not os.path.isfile(path):  # noqa: PTH113 (Path's raises on a name that is too long.)
        problem = InputError("There are no results here. Name the --out folder of `otherminds experiment`.")
        raise problem.at(folder)
    data = read_json(path)
    try:
        return Manifest.model_validate(refuse_newer(data, VERSION))
    except InputError as error:
        raise error.at(path) from None
    except ValidationError:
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
