"""The interface of anything that acts, and what it is told at the start."""

import copy
import random
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol, Self, TypeVar

import numpy as np

from otherminds.errors import InputError
from otherminds.sim.jit import Array
from otherminds.sim.view import IDLE, PERSON, Goal, View
from otherminds.sim.world import World

_Copied = TypeVar("_Copied")


@dataclass(frozen=True, eq=False)
class Briefing:
    """The public facts of a task. Only a person's own briefing holds their goal."""

    world: World
    goals: tuple[Goal, ...]
    prior: Array
    agent: int | None
    """Whose briefing this is, or None for an onlooker."""
    person: int = PERSON
    """Who is being watched."""
    goal: Goal | None = None
    memory: Mapping[str, Any] | None = None
    """What this ToM module's `memory()` gave after an earlier episode with the same person."""
    opening: int = 0
    """For so many ticks everyone follows a script, so what they do is no choice of theirs."""

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self


class Agent(Protocol):
    """A person, an assistant, a script or a policy.

    A person who may change their mind keeps their goal in an attribute `present_goal`.
    """

    def reset(self, briefing: Briefing, rng: np.random.Generator) -> None: ...

    def act(self, view: View) -> int:
        """Called once a tick. Returns an index into the world's `actions`."""


class Idle:
    """Does nothing."""

    def reset(self, briefing: Briefing, rng: np.random.Generator) -> None:
        pass

    def act(self, view: View) -> int:
        return IDLE


def fork(agent: Agent, rng: np.random.Generator) -> Agent:
    """A copy whose draws come from `rng`, so that it knows nothing of the original's future ones."""
    if hasattr(agent, "fork"):
        return agent.fork(rng)
    parts: dict[int, Any] = {}
    twin = duplicate(agent, parts)
    for part in parts.values():
        if isinstance(part, np.random.Generator):
            part.bit_generator.state = type(part.bit_generator)(rng.integers(2**63)).state
        elif isinstance(part, random.Random | np.random.RandomState):
            part.seed(int(rng.integers(2**32)))
    return twin


def duplicate(original: _Copied, parts: dict[int, Any] | None = None) -> _Copied:
    """A deep copy of an agent or a ToM module, to roll forward. `parts` collects all that was copied."""
    try:
        return copy.deepcopy(original, parts)
    except (TypeError, copy.Error) as error:
        raise InputError(
            f"{type(original).__name__} must be copied to be rolled forward, but: {error}. "
            "Give it a `__deepcopy__` that shares or leaves out that part."
        ) from None
