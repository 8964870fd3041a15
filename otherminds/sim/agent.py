"""The interface of anything that acts, and what it is told at the start."""

import copy
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol, Self

import numpy as np

from otherminds.sim.jit import Array
from otherminds.sim.view import IDLE, PERSON, Goal, View
from otherminds.sim.world import World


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

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self


class Agent(Protocol):
    """A person, an assistant, a script or a policy.

    A person who may change their mind keeps their present goal in an attribute `goal`.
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
    """A copy of the agent that draws from `rng`, and so knows nothing of the original's future draws."""
    if hasattr(agent, "fork"):
        return agent.fork(rng)
    held = getattr(agent, "__dict__", {}).values()
    return copy.deepcopy(agent, {id(value): rng for value in held if isinstance(value, np.random.Generator)})
