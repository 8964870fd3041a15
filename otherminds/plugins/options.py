"""The options that follow a name, checked against the annotations of the object's parameters."""

import inspect
import re
import typing
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from otherminds.errors import InputError, unknown

MAX_CHARACTERS = 4096
_UNNAMED = (
    inspect.Parameter.POSITIONAL_ONLY,
    inspect.Parameter.VAR_POSITIONAL,
    inspect.Parameter.VAR_KEYWORD,
)
_UNRESOLVED = (AttributeError, NameError, SyntaxError, TypeError)
"""What an annotation raises if it is prose, or names something that only type checkers import."""


def split(spec: str) -> tuple[str, dict[str, Any]]:
    """A name and its options, still as text. A path may hold commas, so long as no `key=` follows one."""
    if len(spec) > MAX_CHARACTERS:
        raise InputError(
            f"The name {spec[:20]!r}... with its options passes the limit of {MAX_CHARACTERS:,} characters. "
            "Shorten it."
        )
    name, *pairs = re.split(r",(?=\s*[\w-]+\s*=)", spec.strip())
    options: dict[str, Any] = {}
    for pair in pairs:
        key, _, value = pair.partition("=")
        key = key.strip().lower().replace("-", "_")
        if key in options:
            raise InputError(f"The option {key!r} is given twice in {spec!r}. Keep one.")
        options[key] = value.strip()
    return name.strip(), options


def join(name: str, options: Mapping[str, Any]) -> str:
    """What `split` takes apart."""
    return ",".join([name, *(f"{key}={value}" for key, value in options.items())])


def checked_options(target: Callable[..., Any], options: Mapping[str, Any]) -> dict[str, Any]:
    """The options as the target's parameters spell them, and in the types that those ask for."""
    parameters = signature(target).parameters
    takes_any = any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters.values())
    named = {key: one for key, one in parameters.items() if one.kind not in _UNNAMED}
    any_case = {key.lower(): parameter for key, parameter in named.items()} | named
    checked = {}
    for key, value in options.items():
        if parameter := any_case.get(key):
            typed = isinstance(value, str | int | float)  # Not an object from a Python caller.
            checked[parameter.name] = _converted(parameter, value) if typed else value
        elif takes_any:
            checked[key] = value
        else:
            raise unknown("option", key, named)
    return checked


def signature(target: Callable[..., Any]) -> inspect.Signature:
    try:
        with suppress(*_UNRESOLVED):
            return inspect.signature(target, eval_str=True)
        return inspect.signature(target)
    except (TypeError, ValueError):
        raise InputError(
            f"Can't make anything of {target!r}. Name a class or a function of your own."
        ) from None


def _converted(parameter: inspect.Parameter, value: str | int | float) -> Any:
    from pydantic import ConfigDict, PydanticUserError, TypeAdapter, ValidationError

    try:
        adapter = TypeAdapter(_hint(parameter), config=ConfigDict(allow_inf_nan=False))
        return adapter.validate_python(value)
    except ValidationError as error:
        if isinstance(value, str):
            with suppress(ValidationError):  # One of a few words, in another letter case.
                return adapter.validate_python(value.lower())
        raise InputError(
            f"The option {parameter.name}={str(value)[:80]} won't do. {error.errors()[0]['msg']}."
        ) from None
    except PydanticUserError:
        raise InputError(f"The option {parameter.name!r} can't be given as text. Leave it out.") from None


def _hint(parameter: inspect.Parameter) -> Any:
    """Where one annotation can't be resolved, all are left as text. The plain ones still count."""
    if isinstance(parameter.annotation, str):
        with suppress(*_UNRESOLVED):
            return eval(parameter.annotation, dict(vars(typing)))
    elif parameter.annotation is not parameter.empty:
        return parameter.annotation
    return type(parameter.default) if isinstance(parameter.default, bool | int | float) else Any
