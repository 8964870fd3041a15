"""A task, and the interface of the scenarios that make them."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any, NamedTuple, Protocol, Self

import numpy as np

from otherminds.errors import InputError
from otherminds.sim.agent import Briefing
from otherminds.sim.body import LiveBody
from otherminds.sim.jit import Array
from otherminds.sim.view import ASSISTANT, Goal, State
from otherminds.sim.world import World


class Role(NamedTuple):
    """An agent besides the person and the assistant: a kind of person, and their goal."""

    name: str
    goal: Goal


class Cast(NamedTuple):
    """Who takes part, by name, unless the caller says otherwise."""

    person: str = "rational"
    assistant: str = "helper"
    others: tuple[Role, ...] = ()
    """Agents 2 and up."""


@dataclass(frozen=True, eq=False)
class Task:
    """Everything that one episode starts from."""

    world: World
    start: State
    goals: tuple[Goal, ...]
    """The candidates, which are public."""
    goal: Goal
    """The person's true goal."""
    limit: int
    """The steps after which the episode fails."""
    _: KW_ONLY
    prior: Sequence[float] | Array | None = None
    """A weight for each candidate. They are equally likely by default."""
    cast: Cast = field(default_factory=Cast)
    opening: tuple[tuple[int, ...], ...] = ()
    """Scripted actions for the first ticks. Agents see them happen, but their own choices are ignored."""
    person: str | None = None
    """Who the cast's person is, where the same one comes back in other tasks. It is for recordings."""
    label: str | None = None
    """What the cast's person is doing, for the analysis of recordings. No agent is told either of these."""
    body: Callable[[], LiveBody] | None = None
    """The library's own. It makes an episode's body, if steps go through one. No briefing holds it."""

    def __post_init__(self) -> None:
        if not isinstance(self.world, World):
            raise InputError(f"The task's world is {self.world!r}. Give an instance of a subclass of World.")
        object.__setattr__(self, "goals", _listed(self.goals))
        if not isinstance(self.goal, Hashable):
            raise InputError(f"The goal {self.goal!r} can't be hashed. Use a string, a tuple or the like.")
        if isinstance(self.goal, int | np.integer) and self.goal not in self.goals:
            raise InputError(f"The task's goal is {self.goal}. Give one of its goals, not an index.")
        if self.limit < 1 or not self.goals:
            raise InputError("A task needs at least one candidate goal and a limit of at least one step.")
        if self.prior is not None and len(self.prior) != len(self.goals):
            raise InputError(f"The prior has {len(self.prior)} weights. Give one for each of the goals.")
        if self.prior is not None and not (np.min(self.prior) >= 0 and 0 < np.sum(self.prior) < np.inf):
            raise InputError("The task's prior won't do. Give finite weights from 0 up, not all of them 0.")

    def briefing(
        self, agent: int | None, goal: Goal | None = None, memory: Mapping[str, Any] | None = None
    ) -> Briefing:
        weights = np.ones(len(self.goals)) if self.prior is None else np.asarray(self.prior, float)
        return Briefing(
            self.world,
            self.goals,
            weights / weights.sum(),
            agent,
            goal=goal,
            memory=memory,
            opening=len(self.opening),
        )

    def alone(self) -> Self:
        """The same task with the assistant taken out of the world."""
        return replace(self, start=self.world.without(self.start, ASSISTANT))

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self


class Scenario(Protocol):
    """Makes a task from a seed. The layout is drawn before the goal, so that it gives nothing away."""

    def task(self, seed: int) -> Task: ...


def _listed(goals: Any) -> tuple[Goal, ...]:
    if isinstance(goals, str | set | frozenset):  # A set's order changes from one process to the next.
        raise InputError(f"The task's goals are a {type(goals).__name__}. Give a list of the candidates.")
    return tuple(goals)
