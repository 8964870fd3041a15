"""The one error that bad input raises, and its wording; and the one that is worth another try."""

from collections.abc import Iterable
from difflib import get_close_matches
from importlib.util import find_spec
from os import PathLike


class InputError(ValueError):
    """Something that the user gave is wrong. The message names the cause and the fix."""

    def at(self, path: str | PathLike[str], line: int | None = None) -> "InputError":
        """The same error, placed in a file."""
        place = f"{path}" if line is None else f"{path}, line {line}"
        return InputError(f"{place}: {self}")


class TransientError(RuntimeError):
    """The machinery failed, through no fault of the episode, which may well run if it is tried again."""


def unknown(kind: str, name: object, choices: Iterable[str]) -> InputError:
    """The error for a name that isn't among the choices, with the nearest of them."""
    options = list(choices)
    spellings = {option.rpartition("/")[2].lower(): option for option in options}
    spellings |= {option.lower(): option for option in options}
    typed = str(name)[:80]
    if near := get_close_matches(typed.lower(), spellings, n=1):
        fix = f"Did you mean {spellings[near[0]]!r}?"
    elif options:
        fix = f"Choose from: {', '.join(options[:20])}{', ...' if len(options) > 20 else ''}."
    else:
        fix = "There are none to choose from, so leave it out."
    return InputError(f"Unknown {kind} {typed!r}. {fix}")


def require(extra: str, user: str, *modules: str) -> None:
    """Refuse to go on without an extra's modules. `user` names what needs them."""
    if missing := [module for module in modules if find_spec(module) is None]:
        raise InputError(
            f"{user} needs {missing[0]}, of the extra {extra!r}. Install it with: {install_command(extra)}"
        )


def install_command(extra: str) -> str:
    """It names the extra's own requirements, which works however otherminds was installed."""
    from importlib.metadata import requires

    listed = (line.replace('"', "'").partition(";") for line in requires("otherminds") or ())
    needed = [f'"{name.strip()}"' for name, _, marker in listed if f"extra == '{extra}'" in marker]
    # A clone may have gained the extra since it was installed.
    return f"pip install {' '.join(needed)}" if needed else f'pip install -e ".[{extra}]"'
