"""Which world's reader a scenario file is for."""

from collections.abc import Mapping
from typing import Any

from pydantic import model_validator

from otherminds.errors import unknown
from otherminds.files.models import Fault, fold, misspelling
from otherminds.files.yaml_file import read_yaml
from otherminds.scenarios.file_keys import Stamp

_READERS = {
    "construction": ("map", "otherminds.scenarios.construction.file:FileScenario"),
    "household": ("rooms", "otherminds.scenarios.household.file:HouseFileScenario"),
}
"""For each world, the key that marks a file as its own, and the scenario that reads it."""


class _AnyFile(Stamp, extra="ignore"):
    keys: list[str]

    @model_validator(mode="before")
    @classmethod
    def _with_keys(cls, data: Any) -> Any:
        if not isinstance(data, Mapping):
            return data
        stamp = {key: value for key, value in data.items() if fold(key) in Stamp.model_fields}
        return {**stamp, "keys": [fold(key) for key in data]}


def reader_of(path: str) -> str:
    """The scenario class for the file, as a name to import. Only that world's code need be loaded."""
    with read_yaml(
        path, _AnyFile, "map, goals for Construction, or rooms, furniture, things, goals for a house"
    ) as file:
        return _READERS[_world(file)][1]


def _world(file: _AnyFile) -> str:
    if file.world is not None:
        if fold(file.world) not in _READERS:
            raise Fault(str(unknown("world", file.world, _READERS)), "world")
        return fold(file.world)
    marks = {key: world for world, (key, _) in _READERS.items()}
    # A misspelt mark still picks its reader, which then says what was meant.
    found = [key for key in marks if key in file.keys] or [
        key for key in marks if misspelling(key, dict.fromkeys(file.keys))
    ]
    if not found:
        raise Fault("The top level has no 'map' and no 'rooms'. Add one, for Construction or for a house.")
    if len(found) > 1:
        raise Fault("A 'map' is for Construction, and 'rooms' are for a house. Keep one.", found[-1])
    return marks[found[0]]
