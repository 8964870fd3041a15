"""The two ways in which a solver accounts for what an observer didn't see: by listing, or by sampling."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from otherminds.sim.jit import Array
from otherminds.sim.solver import Belief, Solver
from otherminds.sim.view import Event, Goal, State, View


class Explanation(NamedTuple):
    """One way in which a tick may have gone."""

    events: tuple[Event, ...]
    state: State
    chance: float
    """Of this outcome and of what the others did, given the watched person's action."""


class ListingSolver(Solver):
    """For a world in which all that may have happened in a tick can be listed."""

    @abstractmethod
    def explain(self, state: State, view: View, person: int) -> Iterable[Explanation]:
        """Every tick that could lead from the state to the view, whatever the person chose."""


class Swarm(Protocol):
    """Particles: states that fit an observer's views, each with the person's belief in it.

    Updates must replace its arrays or work on fresh ones, since estimates keep shallow copies.
    """

    def advance(
        self, view: View, goals: Array, rationalities: Array, attitudes: Array, chooses: bool
    ) -> Array:
        """Step each particle, with that goal, rationality and bystander's attitude, and make it fit the view.

        Returns each one's log likelihood. Unless `chooses`, everyone's action was scripted.
        """

    def select(self, particles: Array) -> None:
        """Keep these, in this order."""

    def situation(self, particle: int) -> tuple[State, Belief]: ...

    def typical(self, particles: Array, goal: Goal) -> int:
        """The one whose belief agrees most with the others' on what matters to the goal."""


class SamplingSolver(Solver):
    """For a world in which what goes unseen must be sampled."""

    def bystander(self, view: View) -> int | None:
        """A third agent whose attitude to the person's goal the swarm can model."""
        return None

    @abstractmethod
    def swarm(
        self, goals: Sequence[Goal], view: View, size: int, lapse: float, rng: np.random.Generator
    ) -> Swarm:
        """Particles drawn to fit the first view. `lapse` is the chance that the person acts at random."""
