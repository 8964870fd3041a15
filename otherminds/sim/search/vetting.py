"""The usual slips in a world of one's own, caught before search turns them into something obscure."""

import copy
import logging
from collections.abc import Sequence
from difflib import get_close_matches
from typing import Any

from otherminds.errors import InputError
from otherminds.sim.world import World

_VALUES = "Build it of numbers, strings, tuples, frozensets, NamedTuples and frozen dataclasses."
_OPTIONAL = ("perceive", "sees", "legal", "busy", "burdened", "without", "describe")


def vet(world: World) -> None:
    actions = getattr(world, "actions", ())
    if not (_is_list(actions) and all(isinstance(name, str) for name in actions)):
        raise InputError(f"{world.name} needs `actions`. List their names, first the one that does nothing.")
    if len(set(actions)) < len(actions):
        raise InputError(f"{world.name} has two `actions` of one name. Rename one.")
    if not _is_list(world.starts):
        raise InputError(f"{world.name} has no `starts`. List the states in which an episode may begin.")
    vet_values(world.starts, f"A start of {world.name}")
    _warn_of_misspellings(type(world))


def vet_values(values: Sequence[Any], subject: str) -> None:
    """Search tells states apart by their value, and percepts too."""
    try:
        hash(tuple(values))
    except TypeError as error:
        raise InputError(f"{subject} can't be hashed ({error}). {_VALUES}") from None
    if copy.deepcopy(values[0]) != values[0]:
        raise InputError(f"{subject} isn't equal to a copy of itself. {_VALUES}")


def _is_list(value: Any) -> bool:
    return isinstance(value, Sequence) and not isinstance(value, str) and len(value) > 0


def _warn_of_misspellings(kind: type[World]) -> None:
    """A misspelt method overrides nothing, so the world would run by other rules than were meant."""
    inherited = [name for name in _OPTIONAL if getattr(kind, name) is getattr(World, name)]
    for name in sorted({*dir(kind)} - {*dir(World)}):
        near = get_close_matches(name, inherited, n=1, cutoff=0.85)
        if near and not name.startswith("_") and callable(getattr(kind, name)):
            logging.getLogger("otherminds").warning(
                "%s has `%s` and no `%s`. If that is a slip, rename it.", kind.__name__, name, near[0]
            )
