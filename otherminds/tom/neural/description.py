"""What a checkpoint of the kind `neural` says of its network."""

from typing import Annotated, Self

from pydantic import Field

from otherminds.errors import InputError
from otherminds.files.models import Model
from otherminds.sim.cues.lookout import Cues, Lookout

KIND = "neural"
Count = Annotated[int, Field(ge=0, le=1_000_000)]


class Sizes(Model):
    width: Annotated[int, Field(ge=1, le=1024)] = 48
    """The layer that reads the cues."""
    state: Annotated[int, Field(ge=1, le=1024)] = 32
    """The recurrent state, which each goal has its own of."""
    character: Annotated[int, Field(ge=1, le=256)] = 8


class Layout(Model):
    """Whose cues a network reads, and how many numbers each part of them has."""

    cues: str
    common: Count
    goal: Count
    matter: Count
    roles: Count

    @classmethod
    def of(cls, lookout: Lookout, cues: Cues) -> Self:
        common, goal, matter = (part.shape[-1] for part in (cues.common, cues.goals, cues.matters))
        return cls(cues=lookout.name, common=common, goal=goal, matter=matter, roles=lookout.roles)

    def admit(self, other: "Layout") -> None:
        if other.cues != self.cues:
            raise InputError(
                f"The network reads the cues of {self.cues!r}, but this episode has those of {other.cues!r}. "
                "Train one for each world, and each version of its cues."
            )
        if other != self:
            raise InputError(
                f"The network reads {self.common} numbers and {self.roles} actions, but this episode has "
                f"{other.common} and {other.roles}. Train one for each size of the world."
            )


class Description(Model):
    layout: Layout
    network: Sizes
