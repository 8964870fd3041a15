"""What a world tells whoever writes Python for it: its rules, an observation as plain data, and helpers."""

import dataclasses
import inspect
import sys
from collections.abc import Mapping, Set
from enum import Enum
from typing import Any

import numpy as np

from otherminds.sim.programs.repertoire import Senses
from otherminds.sim.solver import Belief
from otherminds.sim.world import World

Observation = dict[str, Any]
"""Of None, booleans, numbers, strings, tuples, lists, sets and dicts."""


class Primer:
    """This one serves any world. A world may have a richer one as its attribute `primer`."""

    fields: Mapping[str, str] = {
        "percept": "what the person perceives",
        "carrying": "whether they carry something",
        "legal": "the list of the actions that can work now",
    }
    """The keys of an observation, each with its meaning."""

    helpers = ""
    """Python for programs to use. Its constants and functions are shown to the writer, with docstrings."""

    def __init__(self, world: World) -> None:
        self.world = world

    @property
    def rules(self) -> str:
        """The world and its actions, in words."""
        kind = type(self.world)
        about = inspect.cleandoc(
            kind.__doc__ or getattr(sys.modules.get(kind.__module__), "__doc__", "") or ""
        )
        return f"{about}\n\nThe actions are: {', '.join(map(repr, self.world.actions))}.".lstrip()

    def observe(self, agent: int, belief: Belief, senses: Senses) -> Observation:
        """What the agent has to go on. The belief, which the senses have followed, may be an observer's."""
        world, state = self.world, self.world.solver.sketch(belief)
        return {
            "percept": _plain(world.perceive(state, agent)),
            "carrying": bool(world.burdened(state, agent)),
            "legal": [
                name for name, can in zip(world.actions, world.legal(state, agent), strict=True) if can
            ],
        }

    def setting(self, observation: Observation) -> str:
        """How things stand, in full, for the first step that is shown."""
        return f"obs = {observation!r}"

    def situation(self, observation: Observation) -> str:
        """The part that matters from step to step, in one line."""
        return repr(observation["percept"])


def _plain(value: object) -> Any:
    """What has named fields becomes a dict, and what is of no known kind becomes its text."""
    if isinstance(value, Enum):
        return value.name
    if isinstance(value, np.generic | np.ndarray):
        return _plain(value.tolist())
    if value is None or isinstance(value, bool | int | float | str):
        return value
    if dataclasses.is_dataclass(value):
        return {field.name: _plain(getattr(value, field.name)) for field in dataclasses.fields(value)}
    if hasattr(value, "_asdict"):
        return _plain(value._asdict())
    if isinstance(value, Mapping):
        return {key if isinstance(key, int | str) else str(key): _plain(part) for key, part in value.items()}
    if isinstance(value, Set):  # Its order would differ from one process to the next.
        return tuple(sorted(map(_plain, value), key=repr))
    return tuple(map(_plain, value)) if isinstance(value, tuple | list) else str(value)
