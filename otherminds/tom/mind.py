"""The interface of a ToM module, and what it returns."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol, TypeAlias, overload, runtime_checkable

import numpy as np

from otherminds.errors import InputError
from otherminds.sim.agent import Agent, Briefing
from otherminds.sim.jit import Array
from otherminds.sim.solver import Belief
from otherminds.sim.view import Goal, State, View
from otherminds.tom.perspectives import Perspectives

Attitudes: TypeAlias = Mapping[int, Mapping[str, float]]


class Hypothesis(Protocol):
    """A runnable guess about the person. One that is a program may also have a `listing`, to be shown."""

    @property
    def description(self) -> str: ...

    @property
    def goal(self) -> Goal | None: ...

    @property
    def belief(self) -> Belief | None:
        """What the person takes the state to be."""

    def sample(self, rng: np.random.Generator) -> tuple[State, Agent]:
        """A full state that fits what was seen, and a copy of the modelled person, ready to act in it."""


@runtime_checkable
class Listed(Protocol):
    """What a hypothesis's optional `listing` has."""

    @property
    def lines(self) -> Sequence[str]: ...

    @property
    def current(self) -> int | None:
        """The index of the line that gives the next action, if that is known."""

    @property
    def source(self) -> str:
        """The whole program, as a file would hold it."""


def listing_of(hypothesis: Hypothesis) -> Listed | None:
    listing = getattr(hypothesis, "listing", None)
    if listing is None or isinstance(listing, Listed):
        return listing
    raise InputError(
        f"The `listing` of {type(hypothesis).__name__} is a {type(listing).__name__}. "
        "Give an object with `lines`, `current` and `source`, or None."
    )


class OnDemand(Sequence[Hypothesis]):
    """Hypotheses that are each made only when asked for."""

    @abstractmethod
    def make(self, index: int) -> Hypothesis:
        """The index is in range, and counts from 0."""

    @overload
    def __getitem__(self, index: int) -> Hypothesis: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Hypothesis]: ...
    def __getitem__(self, index: int | slice) -> Hypothesis | Sequence[Hypothesis]:
        chosen = range(len(self))[index]
        return self.make(chosen) if isinstance(chosen, int) else [self.make(i) for i in chosen]


@dataclass(frozen=True, eq=False, kw_only=True)
class Estimate:
    """What a ToM module makes of the person. Give any one part, and the library works out the rest.

    Weights needn't sum to 1.
    """

    goals: Sequence[float] | Array | None = None
    """A weight for each of the briefing's candidate goals."""
    next_action: Sequence[float] | Array | None = None
    """A weight for each of the world's actions."""
    hypotheses: Sequence[Hypothesis] = ()
    weights: Sequence[float] | Array | None = None
    """One for each hypothesis. They are equal by default."""
    perspectives: Perspectives | None = None
    """Who has seen what, and what each thinks that the others know."""
    attitudes: Attitudes = field(default_factory=dict)
    """For other agents, by number: the chance that they are "helping", "hindering" or "indifferent"."""

    def best(self, count: int) -> list[tuple[Hypothesis, float]]:
        """The likeliest hypotheses with their probabilities, best first."""
        weights = np.ones(len(self.hypotheses)) if self.weights is None else np.asarray(self.weights, float)
        order = np.argsort(-weights, kind="stable")[:count]
        return [(self.hypotheses[i], float(weights[i] / weights.sum())) for i in order.tolist()]


class Mind(Protocol):
    """A ToM module. It is online: an update's cost doesn't grow with the episode.

    It may also have `memory()`, whose versioned JSON comes back in the next briefing with this person.
    """

    def reset(self, briefing: Briefing, rng: np.random.Generator) -> None: ...

    def observe(self, view: View) -> None:
        """Called once a tick, starting with tick 0, whose view has no events."""

    def estimate(self) -> Estimate: ...
