"""The keys of an experiment file."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from math import prod
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, ConfigDict, Field, model_validator

from otherminds.errors import unknown
from otherminds.experiments.results.manifest import MAX_CELLS, MAX_EPISODES
from otherminds.files.models import Fault, Items, Model, OneOrMore, check, fold, refuse_newer
from otherminds.files.names import Name
from otherminds.files.text import FilePath, as_path
from otherminds.files.yaml_file import read_yaml

VERSION = 1
SUITES = {path.stem: path for path in sorted((Path(__file__).parents[1] / "suites").glob("*.yaml"))}


def _text(value: Any) -> Any:
    """A Python caller may give a path, a number or a truth value where a file has text."""
    return str(value) if isinstance(value, Path | int | float) else value


Text = Annotated[str, Field(min_length=1, max_length=4096), BeforeValidator(_text)]


class Grid(Model):
    """Every combination of these is run. A grid takes whatever it leaves out from the top level."""

    scenarios: OneOrMore[Text] | None = None
    people: OneOrMore[Text] | None = None
    assistants: OneOrMore[Text] | None = None
    toms: OneOrMore[Text] | None = None
    options: Annotated[dict[str, dict[str, OneOrMore[Text]]], Field(max_length=100)] | None = None
    """For a name in the lists above, the values to try for each of its options."""


class Design(Grid):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    version: int = VERSION
    """Of the file's format."""
    name: Name | None = None
    revision: Annotated[int, Field(ge=1)] | None = None
    """Of the experiment itself, for one that others are to cite."""
    grids: Annotated[Items[Grid], Field(max_length=1000)] = Field(default_factory=list)
    seeds: Annotated[int, Field(ge=1, le=MAX_EPISODES)] = 100
    first_seed: Annotated[int, Field(ge=0, le=2**61)] = 0
    recordings: OneOrMore[Text] | None = None
    world: Text | None = None
    lm: Text | None = None
    """The language model, for each ToM module that takes one and names none of its own."""
    per_step: bool = False
    files: OneOrMore[Text] | None = None
    timeout: Annotated[float, Field(gt=0, le=1e6)] = 60.0
    threads: Annotated[int, Field(ge=1, le=1024)] = 1

    @model_validator(mode="before")
    @classmethod
    def _readable(cls, data: Any) -> Any:
        return refuse_newer(data, VERSION)

    @model_validator(mode="after")
    def _has_work(self) -> Self:
        if not (self.scenarios or self.grids or self.recordings):
            raise Fault("There is nothing to run. Add 'scenarios' or 'recordings'.")
        for number, grid in enumerate(self.grids):
            if not (grid.scenarios or self.scenarios):
                raise Fault("This grid has no 'scenarios'. Add them here, or at the top.", "grids", number)
        if self.world and not self.recordings:
            raise Fault("'world' is for recordings. Add 'recordings', or leave it out.", "world")
        for key in ("people", "assistants"):
            if getattr(self, key) and not (self.scenarios or self.grids):
                raise Fault(f"A recording has its own {key}. Add 'scenarios', or leave {key!r} out.", key)
        return self

    @model_validator(mode="after")
    def _is_within_limits(self) -> Self:
        """Counted before any name is loaded, so that a slip of the hand is refused at once."""
        cells = len(self.recordings or ()) * self._count("toms", self)
        for grid in self.grids or ([self] if self.scenarios else []):
            cells += prod(self._count(key, grid) for key in ("scenarios", "people", "assistants", "toms"))
            if cells > MAX_CELLS:
                break
        if cells > MAX_CELLS:
            raise Fault(f"This makes more than {MAX_CELLS:,} combinations, the limit. Split it.")
        return self

    def _count(self, key: str, grid: Grid) -> int:
        sweeps = {
            fold(name): prod(map(len, values.values()))
            for source in (self, grid)
            for name, values in (source.options or {}).items()
        }
        specs = getattr(grid, key) or getattr(self, key) or [""]
        return sum(sweeps.get(fold(spec.partition(",")[0]), 1) for spec in specs)


def path_of(experiment: FilePath) -> Path:
    """A built-in suite's name always means the suite, whatever lies in the current folder."""
    path = SUITES.get(str(experiment).lower()) or as_path(experiment)
    if re.fullmatch(r"\w{1,80}", str(path)) and not path.is_file():
        raise unknown("suite or file", experiment, SUITES)
    return path


@contextmanager
def read_design(experiment: FilePath | Mapping[str, Any]) -> Iterator[Design]:
    """A `Fault` raised inside the `with` is given its line of the file."""
    if isinstance(experiment, Mapping):
        yield check(Design, experiment)
    else:
        with read_yaml(path_of(experiment), Design, "'scenarios' or 'recordings'") as design:
            yield design
