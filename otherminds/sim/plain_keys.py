"""The keys of a recording in a world that gives only its rules: which start, and which goals."""

import inspect
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from otherminds.errors import InputError
from otherminds.files.models import fold
from otherminds.sim.view import Goal, State
from otherminds.sim.wording import in_a_line

if TYPE_CHECKING:
    from otherminds.sim.world import World

_World = TypeVar("_World", bound="World")


def write(world: "World", start: State, goals: Sequence[Goal]) -> dict[str, Any]:
    if start not in world.starts:
        raise InputError(f"Can't record the start {start!r}. List it among the `starts` of {world.name}.")
    key = "goals" if all(isinstance(goal, str) for goal in goals) else "described_goals"
    return {"start": world.starts.index(start), key: [in_a_line(goal) for goal in goals]}


def read(kind: type[_World], record: Mapping[str, Any]) -> tuple[_World, State, tuple[Goal, ...]]:
    try:
        inspect.signature(kind).bind()
    except TypeError:
        raise InputError(
            f"{kind.__name__} takes arguments, which a recording doesn't hold. "
            "Name a subclass that fixes them, or give it its own `save` and `load`."
        ) from None
    record = {fold(key): value for key, value in record.items()}
    world, number = kind(), record.get("start")
    if not isinstance(number, int) or not 0 <= number < len(world.starts):
        raise InputError(f"'start' must be the index of one of the {len(world.starts)} starts.")
    start, key = world.starts[number], "described_goals" if "described_goals" in record else "goals"
    words = record.get(key)
    if not isinstance(words, list) or not words or not all(isinstance(each, str) for each in words):
        raise InputError(f"{key!r} must be a list of the candidate goals, as strings.")
    goals = (_known(world, start, each) if key == "goals" else _described(world, each) for each in words)
    return world, start, tuple(goals)


def _known(world: "World", start: State, goal: str) -> Goal:
    try:
        world.achieved(start, goal)
    except (AttributeError, LookupError, TypeError, ValueError):
        raise InputError(f"{world.name} doesn't know the goal {goal!r}. Mend its spelling.") from None
    return goal


def _described(world: "World", words: str) -> Goal:
    found = {goal for goal in world.all_goals if in_a_line(goal) == words}
    if not found:
        raise InputError(f"{world.name} doesn't know the goal {words!r}. List it among its `all_goals`.")
    if len(found) > 1:
        raise InputError(f"{len(found)} goals of {world.name} read {words!r}. Give each its own `str`.")
    return found.pop()
