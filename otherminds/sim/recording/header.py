"""The keys that a recording has in every world."""

import unicodedata
from collections.abc import Mapping
from functools import partial
from typing import Annotated, Any

from pydantic import AfterValidator, ConfigDict, Field

from otherminds.errors import InputError
from otherminds.files.models import Items, Model, check, fold, misspelling

FORMAT, VERSION = "otherminds.episode", 1


class _Stamp(Model):
    model_config = ConfigDict(extra="ignore", coerce_numbers_to_str=True)

    format: str
    version: Annotated[int, Field(ge=1)]


class Denial(Model):
    tick: Annotated[int, Field(ge=0)]
    goal: Annotated[int, Field(ge=0)]


class Header(_Stamp):
    world: str
    rules: Annotated[int, Field(ge=1)] = 1
    prior: Items[Annotated[float, Field(ge=0, le=1e100)]] | None = None
    chance: Annotated[str, Field(pattern="^[0-9a-fA-F]{64}$")] | None = None
    opening: Annotated[int, Field(ge=0, le=1_000_000)] = 0
    actions: list[Any] = Field(default_factory=list)
    first_answers: Any = None
    answers: list[Any] | None = None
    """A body's, after each step. The first are at the start."""
    denials: Items[Denial] = Field(default_factory=list)
    assisted: bool = True
    """False where agent 1 is someone else, who has moved down to the absent assistant's number."""
    person: Annotated[str, AfterValidator(partial(unicodedata.normalize, "NFC"))] | None = None
    # These only inform, so no value of theirs stops a replay or an inference.
    final: Any = None
    label: Any = None
    goal: Any = None
    last_goal: Any = None
    goal_words: Any = None


def read_header(record: Mapping[str, Any]) -> Header:
    # The version comes first, since a newer format may have changed any other key.
    keys = {fold(key): value for key, value in record.items()}
    if fold(str(keys.get("format"))) != FORMAT:
        raise InputError(f'This line is no episode. An episode has "format": "{FORMAT}".')
    if (version := check(_Stamp, record).version) > VERSION:
        raise InputError(
            f"This episode is in format version {version}, but this otherminds reads only up to {VERSION}. "
            "Upgrade otherminds."
        )
    if "actions" not in keys and (near := misspelling("actions", record)):
        raise InputError(f"The episode has no 'actions'. Did you mean it by {near!r}?")
    return check(Header, record)
