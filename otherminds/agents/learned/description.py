"""What a policy's checkpoint says of it: whom it plays, what it senses, and the sizes of its network."""

from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import Field, model_validator

from otherminds.agents.learned.legend import Legend
from otherminds.agents.learned.senses import Senses
from otherminds.files.models import Fault, Model

KIND, _MOST_NUMBERS = "policy", 10**7
Role: TypeAlias = Literal["person", "assistant"]
ROLES: tuple[Role, Role] = ("person", "assistant")
"""Of agents 0 and 1."""


class Architecture(Model):
    context: Annotated[int, Field(ge=1, le=4096)] = 64
    """The layer that reads all of the observation but a map."""
    memory: Annotated[int, Field(ge=0, le=4096)] = 0
    """The recurrent core. With 0 there is none."""
    glimpses: Annotated[int, Field(ge=0, le=64)] = 4
    """Attention heads over a map. With 0, a map is read as the flat parts are."""
    cells: Annotated[int, Field(ge=1, le=4096)] = 32
    """The most marked cells of a map that a glimpse chooses among."""
    width: Annotated[int, Field(ge=1, le=4096)] = 128
    depth: Annotated[int, Field(ge=1, le=16)] = 2


class Description(Model):
    roles: Annotated[list[Role], Field(min_length=1)]
    senses: Senses
    legend: Legend
    agents: Annotated[int, Field(ge=1)]
    """How many the world has."""
    network: Architecture
    training: dict[str, Any] = Field(default_factory=dict)
    """For the reader. Nothing depends on it."""

    @model_validator(mode="after")
    def _is_plain(self) -> Self:
        senses = self.senses
        sizes = [senses.goals, senses.moves, *(size for shape in senses.shapes.values() for size in shape)]
        sized = min(*sizes, senses.errands) >= 0 and senses.size <= _MOST_NUMBERS
        if senses.form != "flat" or not isinstance(senses.tom, str | None) or not sized:
            raise Fault("No policy of ours has these 'senses'. Copy the whole folder again.", "senses")
        return self
