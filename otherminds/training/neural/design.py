"""The keys of a training file of the kind `neural`."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from otherminds.files.models import Fault
from otherminds.tom.neural.description import Sizes
from otherminds.training.kinds import Names
from otherminds.training.recorded import FromRecordings

_MOST_TICKS = 100_000
_SIMULATION = ("people", "assistants", "population", "favourites")


class Design(FromRecordings):
    scenarios: Names | None = None
    people: Names | None = None
    """By default, each scenario's own."""
    assistants: Names = Field(default_factory=lambda: ["meddler"])
    population: Annotated[int, Field(ge=1, le=100_000)] = 2000
    """How many people are simulated."""
    favourites: Annotated[float, Field(ge=0, le=1)] = 0.25
    """The share of them who mostly pursue the same goal."""

    episodes: Annotated[int, Field(ge=1, le=32)] = 3
    """Of one person, that are read in a row."""
    ticks: Annotated[int, Field(ge=2, le=2000)] = 64
    """The most of one episode that are read at a time."""
    updates: Annotated[int, Field(ge=1, le=10_000_000)] = 3000
    batch: Annotated[int, Field(ge=1, le=1024)] = 8
    """People to an update."""
    learning_rate: Annotated[float, Field(gt=0, le=1)] = 0.006
    network: Sizes = Sizes()

    @model_validator(mode="after")
    def _has_people(self) -> Self:
        if not (self.scenarios or self.recordings):
            raise Fault("There is nothing to train on. Add 'scenarios' or 'recordings'.")
        for key in ("world", "played_by"):
            if getattr(self, key) and not self.recordings:
                raise Fault(f"{key!r} is for recordings. Add 'recordings', or leave it out.", key)
        for key in _SIMULATION:
            if key in self.model_fields_set and not self.scenarios:
                raise Fault(f"{key!r} is for simulated people. Add 'scenarios', or leave it out.", key)
        if (ticks := self.batch * self.episodes * self.ticks) > _MOST_TICKS:
            raise Fault(
                f"An update would read {ticks:,} ticks, and the limit is {_MOST_TICKS:,}. "
                "Lower 'batch', 'episodes' or 'ticks'."
            )
        return self
