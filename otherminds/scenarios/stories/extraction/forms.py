"""The JSON that the model fills in. Writing is its slowest work, so most values are one word from a list."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, create_model

from otherminds.sim.attitudes import ATTITUDES
from otherminds.sim.stories.prose import Topic

Name = Annotated[str, Field(max_length=40)]
_DEEPEST, _MOST_LABELS = 4, 2
PERSONAL = ("sees", "noticed that", "missed that", "does", "says", "thinks", "wants")
IMPERSONAL = ("background", "happens", "someone says")


def _one_of(values: Sequence[object]) -> Any:
    return Literal[tuple(values)]


Attitude: Any = _one_of(ATTITUDES)


class Asked(BaseModel):
    asks: Literal[Topic, "things"]
    minds: Annotated[list[Name], Field(min_length=1, max_length=_DEEPEST)]
    pick: Literal["most likely", "least likely"]


class Statement(BaseModel):
    """A choice, or what a question supposes."""

    attitude: Attitude | None
    claim: (
        Literal["thinks", "thinks not", "looks", "really", "wants", "thinks wanted", "knows contents"] | None
    )
    thing: Name | None
    place: Name | None


class Event(BaseModel):
    line: int
    who: Name | None
    does: Literal["is", "enters", "leaves", "opens", "takes", "puts", "sees", "tells", "wants", "misses"]
    thing: Name | None
    place: Name | None


class Events(BaseModel):
    events: list[Event]


@lru_cache
def asked(names: tuple[str, ...]) -> type[Asked]:
    """Where the question has names, the minds are among them."""
    if not names:
        return Asked
    minds: Any = Annotated[list[_one_of(names)], Field(min_length=1, max_length=_DEEPEST)]  # type: ignore[misc]
    return create_model("Asked", __base__=Asked, minds=(minds, ...))


@lru_cache
def events(most: int) -> type[Events]:
    """A small model repeats itself until it is stopped."""
    return create_model("Events", __base__=Events, events=(list[Event], Field(max_length=most)))


@lru_cache
def labels(numbers: tuple[int, ...], minds: tuple[str, ...]) -> type[BaseModel]:
    """A key for each line, so that none can be passed over."""
    label = _one_of([*IMPERSONAL, *(f"{who} {verb}" for who in dict.fromkeys(minds) for verb in PERSONAL)])
    own: Any = Annotated[list[label], Field(min_length=1, max_length=_MOST_LABELS)]  # type: ignore[valid-type]
    fields: dict[str, Any] = {str(number): (own, ...) for number in numbers}
    return create_model("Labels", **fields)
