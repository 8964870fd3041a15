"""Checking what a file holds against a pydantic model, with messages in the file's own terms."""

import reprlib
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Annotated, Any, TypeAlias, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator
from pydantic_core import ErrorDetails

from otherminds.errors import InputError, unknown

Where: TypeAlias = tuple[str | int, ...]
"""The keys and indices that lead to a value."""

M = TypeVar("M", bound=BaseModel)
T = TypeVar("T")


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


Items: TypeAlias = Annotated[list[T], Field(fail_fast=True)]
"""A list whose check stops at the first bad item. A million errors would take a long time to describe."""
OneOrMore: TypeAlias = Annotated[Items[T], Field(min_length=1), BeforeValidator(listed)]
"""A list, whose brackets may be left off when it has one item."""

_KEYED = "Write it as keys with values, such as 'key: value'"
_SHAPES = {
    **dict.fromkeys(("model_type", "dict_type", "mapping_type"), _KEYED),
    "list_type": "Write it as a list, such as [a, b]",
    "string_type": "Write it as text, in quotes",
    **dict.fromkeys(("int_parsing", "int_type"), "Write a whole number, in digits"),
    "int_parsing_size": "Write a smaller number",
    **dict.fromkeys(("bool_parsing", "bool_type"), "Write true or false"),
    "float_parsing": "Write a number, such as 0.5",
}


class Fault(InputError):
    """Bad input that knows which value it is about, so that a reader can give the line."""

    def __init__(self, message: str, *where: str | int) -> None:
        super().__init__(message)
        self.where: Where = where


class NoValue(Fault):
    """A value that is needed is null."""


@contextmanager
def within(*where: str | int) -> Iterator[None]:
    """Bad input found in this block is about the value at `where`, or about a part of it."""
    try:
        yield
    except InputError as error:
        raise Fault(str(error), *where, *getattr(error, "where", ())) from None


def fold(name: str) -> str:
    """The form in which names are compared: letter case and the encoding of accents don't count."""
    return unicodedata.normalize("NFKC", name).strip().casefold()


def shown(value: Any) -> str:
    """A value, short enough for a message."""
    return reprlib.repr(value)


class Model(BaseModel):
    """A mapping in a file. Keys match in any letter case, and an empty optional key takes its default.

    Unknown keys are refused, unless a subclass sets `extra="ignore"`.
    """

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, frozen=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _match_keys(cls, data: Any) -> Any:
        if not isinstance(data, Mapping):
            return data
        fields, matched = cls.model_fields, {}
        for key, value in data.items():
            name = fold(str(key))
            if name in matched:
                raise Fault(f"The key {name!r} is given twice. Keep one.", key)
            if name not in fields:
                if cls.model_config["extra"] == "forbid":
                    raise Fault(str(unknown("key", key, fields)), key)
            elif value is not None or fields[name].is_required():
                matched[name] = value
        return matched


def check(model: type[M], data: Any) -> M:
    """The data as the model, or a `Fault` for the first thing that is wrong with it."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise _fault(error.errors(include_url=False)[0], data) from None


def misspelling(key: str, data: Mapping[str, Any]) -> str | None:
    """The key of the data that was probably meant to be `key`."""
    return next(iter(get_close_matches(key, [name for name in data if fold(name) != key], 1, 0.75)), None)


def _fault(error: ErrorDetails, data: Any) -> Fault:
    where, value = error["loc"], error["input"]
    if isinstance(cause := error.get("ctx", {}).get("error"), InputError):
        return Fault(str(cause), *where, *getattr(cause, "where", ()))
    if error["type"] == "missing":
        near = misspelling(str(where[-1]), data) if len(where) == 1 else None
        fix = f"Did you mean it by {near!r}?" if near else "Add it."
        return Fault(f"{_subject(where[:-1])} has no {where[-1]!r}. {fix}", *where)
    fix = _SHAPES.get(error["type"], error["msg"].replace("Input", "It").replace(" after validation", ""))
    if value is None:
        return NoValue(f"{_subject(where)} is empty. {fix}.", *where)
    return Fault(f"{_subject(where)} is {shown(value)}. {fix}.", *where)


def _subject(where: Where) -> str:
    """Such as "'x' of 'shed' of 'zones'"."""
    parts = [f"item {part + 1}" if isinstance(part, int) else shown(part) for part in reversed(where)]
    words = " of ".join(parts) or "the top level"
    return words[0].upper() + words[1:]


class _Stamped(Model):
    version: Annotated[int, Field(ge=1)] = 1


def refuse_newer(data: Any, newest: int) -> Any:
    """The data, unless its `version` is too new. Check that first: it may have keys that this one lacks."""
    if isinstance(data, Mapping):
        stamp = check(_Stamped, {key: value for key, value in data.items() if fold(str(key)) == "version"})
        if stamp.version > newest:
            raise Fault(
                f"The file is in version {stamp.version}, but this otherminds reads only up to {newest}. "
                "Upgrade otherminds.",
                "version",
            )
    return data
