"""A house, its start and its goals as files spell them. Recordings and scenario files share this.

These models check each value alone. `building` and `references` check how the values fit together.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, field_validator, model_validator

from otherminds.errors import InputError, unknown
from otherminds.files.models import Fault, Items, Model, fold, listed
from otherminds.files.names import Name
from otherminds.sim.household.dynamics.scene import MAX_AGENTS
from otherminds.sim.household.houses.house import CONDITIONS
from otherminds.sim.household.words import AGENT_NAMES
from otherminds.sim.household.world import FAMILIAR

LIMITS = {"rooms": 128, "doors": 256, "furniture": 512, "things": 1024, "goals": 1000}
"""With `MAX_SIDE`, these keep every action's number within 16 bits, and every walk well short of `FAR`."""
MAX_SIDE, MAX_DEMANDS = 30, 32
HAND = "hand"
"""As the place of a demand, the person's own hand."""


def bits(conditions: Iterable[str]) -> int:
    return sum(CONDITIONS[name] for name in set(conditions))


def condition_names(bits: int) -> list[str]:
    return [name for name, bit in CONDITIONS.items() if bits & bit]


def _condition(name: str) -> str:
    if fold(name) not in CONDITIONS:
        raise unknown("condition", name, CONDITIONS)
    return fold(name)


Coordinate = Annotated[float, Field(ge=-10_000, le=10_000)]
Length = Annotated[float, Field(gt=0, le=MAX_SIDE)]
Side = Annotated[float, Field(ge=0.5, le=MAX_SIDE)]
Position = Annotated[Items[Coordinate], Field(min_length=2, max_length=2)]
Chance = Annotated[float, Field(ge=0, le=1)]
Conditions = Annotated[Items[Annotated[str, AfterValidator(_condition)]], BeforeValidator(listed)]


class RoomEntry(Model):
    name: Name
    x: Coordinate
    y: Coordinate
    width: Side
    depth: Side
    private: bool = False


class DoorEntry(Model):
    rooms: Annotated[Items[str], Field(min_length=2, max_length=2)]
    at: Position | None = None

    @model_validator(mode="before")
    @classmethod
    def _just_the_rooms(cls, data: Any) -> Any:
        return {"rooms": data} if isinstance(data, list) else data


class FurnitureEntry(Model):
    """The kind is by default the name, and the catalogue has the rest for the kinds that it knows."""

    name: Name
    room: str
    kind: Name | None = None
    x: Coordinate | None = None
    y: Coordinate | None = None
    width: Length | None = None
    depth: Length | None = None
    height: Length | None = None
    stand: Position | None = None
    container: bool | None = None
    tap: bool | None = None
    open: bool = False


class ThingEntry(Model):
    name: Name
    place: str
    kind: Name | None = None
    size: Annotated[Items[Length], Field(min_length=3, max_length=3)] | None = None
    usual: Annotated[Items[Name], BeforeValidator(listed)] | None = None
    can_be: Conditions | None = None
    conditions: Conditions = Field(default_factory=list)
    private: bool = False


class AgentEntry(Model):
    room: str | None = None
    remembers: Mapping[str, str | None] = Field(default_factory=dict)
    """Where they last saw some things, or null for one that they have never seen."""

    @model_validator(mode="before")
    @classmethod
    def _just_the_room(cls, data: Any) -> Any:
        return {} if data is None else {"room": data} if isinstance(data, str) else data


class DemandEntry(Model):
    thing: str
    place: str
    conditions: Conditions = Field(default_factory=list)


class GoalEntry(Model):
    name: Name
    demands: Sequence[DemandEntry] = ()
    tastes: Mapping[str, Annotated[int, Field(ge=-1000, le=1000)]] = Field(default_factory=dict)

    @field_validator("demands", mode="before")
    @classmethod
    def _one_or_more(cls, demands: Any) -> Any:
        return listed(demands)

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if bool(self.demands) == bool(self.tastes):
            raise Fault(f"The goal {self.name!r} needs either 'demands' or 'tastes'. Give one of the two.")
        return self


class Plan(Model):
    """The keys that recordings and scenario files have in common."""

    rooms: Annotated[Sequence[RoomEntry], Field(min_length=1)]
    doors: Sequence[DoorEntry] = ()
    furniture: Sequence[FurnitureEntry]
    things: Sequence[ThingEntry]
    agents: Mapping[str, AgentEntry] = Field(default_factory=dict)
    familiar: Chance = FAMILIAR
    guessing: Chance = 0.0
    lying: bool = False
    goals: Annotated[Sequence[GoalEntry], Field(min_length=1)]

    @field_validator(*LIMITS, mode="before")
    @classmethod
    def _few_enough(cls, entries: Any, info: ValidationInfo) -> Any:
        key = str(info.field_name)
        if not isinstance(entries, list):
            raise InputError(f"Write {key!r} as a list, with a '-' before each entry.")
        if len(entries) > LIMITS[key]:
            raise InputError(
                f"{key!r} has {len(entries):,} entries, and the limit is {LIMITS[key]:,}. List fewer."
            )
        return entries

    @field_validator("agents", mode="before")
    @classmethod
    def _known_agents(cls, agents: Any) -> Any:
        if not isinstance(agents, Mapping):
            return agents
        named = {}
        for name, entry in agents.items():
            if fold(name) not in AGENT_NAMES:
                problem = unknown("agent", name, AGENT_NAMES)
                raise Fault(f"A house has at most {MAX_AGENTS} agents, with fixed names. {problem}", name)
            if fold(name) in named:
                raise Fault(f"The {fold(name)} is given twice. Keep one.", name)
            named[fold(name)] = entry
        if "guest" in named and "housemate" not in named:
            raise Fault(
                "The third agent is the 'housemate', and only a fourth the 'guest'. Rename it.", "guest"
            )
        return named
