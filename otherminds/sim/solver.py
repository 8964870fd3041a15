"""A world's know-how: beliefs, the cost of each action toward a goal, and the errands one could run.

People, ToM modules and the assistant are written against this interface alone, which is why each
of them works in every world.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Protocol, Self, TypeAlias

import numpy as np

from otherminds.errors import InputError
from otherminds.sim.agenda import Agenda, PlainAgenda
from otherminds.sim.jit import Array
from otherminds.sim.programs.plain import PlainRepertoire
from otherminds.sim.programs.repertoire import Repertoire
from otherminds.sim.rollout import Helping, Trial, roll_out
from otherminds.sim.view import Goal, State, View
from otherminds.sim.world import World

Belief: TypeAlias = Any
"""What one agent takes the state to be: immutable and hashable, in a form of the solver's choosing."""


@dataclass(frozen=True)
class Errand:
    """One thing that an assistant could do next."""

    target: Hashable
    """What to do, in the solver's own terms."""
    description: str = field(compare=False)
    serves: frozenset[Goal] = field(default=frozenset(), compare=False)
    """The goals under which it is worth seeing through."""
    detail: Any = field(default=None, compare=False)
    """Whatever else the solver needs to run it."""
    tells: bool = field(default=False, compare=False)
    asks: bool = field(default=False, compare=False)
    irreversible: bool = field(default=False, compare=False)
    """Whether it would be costly to undo, so that the assistant must be sure first."""


class Pilot(Protocol):
    """One agent's way-finding over an episode. Unlike bare costs, it remembers dead ends and stand-offs."""

    def costs(self, belief: Belief, goal: Goal) -> Array:
        """The cost of each action now. Call this or `errand_costs` once a tick."""

    def errand_costs(self, belief: Belief, errand: Errand) -> Array | None:
        """The same toward an errand, or None once it is done or can't be done."""

    def copy(self) -> Self: ...


class Solver(ABC):
    """Each world has one, as `world.solver`. It is a `ListingSolver` or a `SamplingSolver`."""

    def __init__(self, world: World) -> None:
        self.world = world

    @abstractmethod
    def believe(self, belief: Belief | None, view: View) -> Belief:
        """The belief after one more view. There is none before the first."""

    @abstractmethod
    def possibilities(self, belief: Belief) -> Sequence[tuple[State, float]]:
        """The states that the belief allows, with their probabilities, or a few drawn from among many."""

    def imagine(self, belief: Belief, rng: np.random.Generator) -> State:
        """Draw a full state from the belief."""
        states, chances = zip(*self.possibilities(belief), strict=True)
        return states[0] if len(states) == 1 else states[rng.choice(len(states), p=chances)]

    @abstractmethod
    def costs_toward(self, goals: Sequence[Goal], agent: int) -> Callable[[Belief], Array]:
        """A function that gives the steps to each goal after each action, as goals × actions.

        Only differences within a row mean anything. An illegal action costs infinity.
        """

    @abstractmethod
    def steps_left(self, state: State, goal: Goal) -> float:
        """A finite estimate of the work that remains, and 0 once the goal is achieved."""

    # The rest serves the library's own agents and modules, and may change between releases.

    budget = 3500
    """The simulated steps that an assistant can afford for a decision, by default."""
    revealing = 1.0
    """Scales what one action of the person is expected to show of their goal."""
    bout = 20
    """The ticks for which a hinderer keeps at it before it must rest, by default."""

    @abstractmethod
    def pilot(self, agent: int, myopic: bool = False) -> Pilot: ...

    @abstractmethod
    def errands(self, belief: Belief, agent: int, goals: Sequence[Goal]) -> list[Errand]:
        """What might help toward any of the goals, nearest first, after two that are always there.

        The first is to keep out of it for good, and the second to wait and see.
        """

    def obstructions(self, belief: Belief, agent: int, goals: Sequence[Goal]) -> list[Errand]:
        """The same for a hinderer. An errand `serves` the goals that it thwarts.

        Keeping out of it must let the person finish, so it includes letting go of what they need.
        """
        raise InputError(f"{self.world.name} offers no way to hinder. Give its solver `obstructions`.")

    @cached_property
    def repertoire(self) -> Repertoire:
        """What programs can do and test here. By default, that is each action and whether it is legal."""
        return PlainRepertoire(self.world)

    def agenda(self, goals: Sequence[Goal], agent: int) -> Agenda:
        """The errands that a policy may take as its actions."""
        return PlainAgenda(self, goals, agent)

    def standby(self, errands: Sequence[Errand]) -> Errand | None:
        """What an assistant does that has finished an errand and still doesn't know the goal."""
        return None

    def vigil(self, belief: Belief) -> Errand | None:
        """How an assistant keeps the person's every action in view, in a world where that takes effort."""
        return None

    def sketch(self, belief: Belief) -> State:
        """A state that has the believer's own body right, and perhaps nothing else."""
        return self.possibilities(belief)[0][0]

    def implant(self, state: State, agent: int, belief: Belief) -> State:
        """The state in which the agent has this belief. It differs only where states hold memories."""
        return state

    def glimpse(self, belief: Belief, view: View) -> Belief:
        """What the view's owner would believe if told this belief. No time passes."""
        return self.believe(belief, view)

    def pool(self, belief: Belief, other: Belief) -> Belief:
        """What an agent would believe if it could read the other's mind. Its own eyes come first."""
        return belief

    def suppositions(self, belief: Belief, goal: Goal) -> tuple[Hashable, ...]:
        """The believer's best guess at each hidden matter that bears on the goal. Belief scores use them."""
        return ()

    def nearness(self, belief: Belief, agent: int, goals: Sequence[Goal]) -> Array:
        """How far the agent is from the next thing that each goal needs."""
        states = self.possibilities(belief)
        return np.array([sum(p * self.steps_left(state, goal) for state, p in states) for goal in goals])

    def forecast(
        self, trial: Trial, helping: Helping, errands: Sequence[Errand], delays: Sequence[int]
    ) -> Array:
        """How many more steps the person would need, for each errand that the assistant might start on.

        The assistant learns the trial's goal once it has seen the errand's delay in actions of the
        person, and stands by if it finishes sooner. It then drops the errand unless that serves the
        goal, and goes on to work toward the goal. Anyone else stands still.

        A hinderer instead keeps out of it, once it has dropped the errand or its time is up.
        """
        standby = errands[0] if helping.hinders_for else self.standby(errands)
        return np.array(
            [roll_out(self, trial, helping, standby, *pair) for pair in zip(errands, delays, strict=True)]
        )

    def horizon(self, trial: Trial) -> int:
        """Where a rollout is cut off, which leaves room for a slow person and a poor errand."""
        return 30 + 3 * int(self.steps_left(trial.state, trial.goal))
