"""A world's know-how: beliefs, the cost of each action toward a goal, and the errands one could run.

People, ToM modules and the assistant are written against this interface alone, which is why each
of them works in every world.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, Protocol, Self, TypeAlias

import numpy as np

from otherminds.errors import InputError
from otherminds.sim.agenda import Agenda, PlainAgenda
from otherminds.sim.agent import Agent, fork
from otherminds.sim.jit import Array, kernel
from otherminds.sim.programs.plain import PlainRepertoire
from otherminds.sim.programs.repertoire import Repertoire
from otherminds.sim.streams import CHANCE, FIRST_AGENT, stream
from otherminds.sim.view import IDLE, PERSON, Event, Goal, State, View
from otherminds.sim.world import World

Belief: TypeAlias = Any
"""What one agent takes the state to be: immutable and hashable, in a form of the solver's choosing."""

ATTITUDES = ("helping", "hindering", "indifferent")
"""The social goals that one agent can have toward another's goal."""
HELPING, HINDERING, INDIFFERENT = range(3)

_IDLE_EVIDENCE, _ANSWER_EVIDENCE = 0.125, 1e6


@kernel
def evidence_of(action: int, seen: bool, spoken: bool) -> float:
    """What a tick shows of the person's goal: all if they say it, and little if they are idle or unseen."""
    if seen and spoken:
        return _ANSWER_EVIDENCE
    return 1.0 if seen and action != IDLE else _IDLE_EVIDENCE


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


class Explanation(NamedTuple):
    """One way in which a tick may have gone."""

    events: tuple[Event, ...]
    state: State
    chance: float
    """Of this outcome and of what the others did, given the watched person's action."""


class Trial(NamedTuple):
    """One guess at how things stand, to be rolled forward once for each errand."""

    state: State
    person: Agent
    goal: Goal
    seed: int
    """Every errand meets the same random draws, so their difference is measured with less noise."""


class Helping(NamedTuple):
    """The assistant, as a rollout takes it over."""

    agent: int
    tick: int
    belief: Belief
    pilot: Pilot
    hinders_for: int = 0
    """For how many more ticks it may get in the way, or 0 if it is there to help."""


class Solver(ABC):
    """Subclass `ListingSolver` or `SamplingSolver`, which differ in how they account for the unseen."""

    budget = 3500
    """The simulated steps that an assistant can afford for a decision, by default."""
    revealing = 1.0
    """Scales what one action of the person is expected to show of their goal."""
    bout = 20
    """The ticks for which a hinderer keeps at it before it must rest, by default."""

    def __init__(self, world: World) -> None:
        self.world = world

    @abstractmethod
    def believe(self, belief: Belief | None, view: View) -> Belief:
        """The belief after one more view. There is none before the first."""

    @abstractmethod
    def possibilities(self, belief: Belief) -> Sequence[tuple[State, float]]:
        """The states that the belief allows, with their probabilities, or a few drawn from among many."""

    @abstractmethod
    def costs_toward(self, goals: Sequence[Goal], agent: int) -> Callable[[Belief], Array]:
        """A function that gives the steps to each goal after each action, as goals × actions.

        Only differences within a row mean anything. An illegal action costs infinity.
        """

    @abstractmethod
    def steps_left(self, state: State, goal: Goal) -> float:
        """A finite estimate of the work that remains, and 0 once the goal is achieved."""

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

    def imagine(self, belief: Belief, rng: np.random.Generator) -> State:
        """Draw a full state from the belief."""
        states, chances = zip(*self.possibilities(belief), strict=True)
        return states[0] if len(states) == 1 else states[rng.choice(len(states), p=chances)]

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
            [self._roll_out(trial, helping, standby, *pair) for pair in zip(errands, delays, strict=True)]
        )

    def horizon(self, trial: Trial) -> int:
        """Where a rollout is cut off, which leaves room for a slow person and a poor errand."""
        return 30 + 3 * int(self.steps_left(trial.state, trial.goal))

    def _roll_out(
        self, trial: Trial, helping: Helping, standby: Errand | None, errand: Errand, delay: int
    ) -> float:
        world, goal, me = self.world, trial.goal, helping.agent
        state = self.implant(trial.state, me, helping.belief)
        person, chance = fork(trial.person, stream(trial.seed, FIRST_AGENT)), stream(trial.seed, CHANCE)
        belief, pilot, horizon = helping.belief, helping.pilot.copy(), self.horizon(trial)
        running, evidence = True, 0.0
        events: tuple[Event, ...] = ()
        for step in range(horizon):
            if world.achieved(state, goal):
                return step + world.shortfall(state, goal)
            knows = evidence >= delay
            running = running and not 0 < helping.hinders_for <= step
            costs = (
                pilot.errand_costs(belief, errand)
                if running and (goal in errand.serves or not knows)
                else None
            )
            running = costs is not None
            if knows and not running and not helping.hinders_for:
                costs = pilot.costs(belief, goal)
            elif standby is not None and not running:
                costs = pilot.errand_costs(belief, standby)
            actions = [world.busy(state, agent) or IDLE for agent in range(world.count(state))]
            actions[PERSON] = person.act(world.view(state, PERSON, helping.tick + step, events))
            actions[me] = IDLE if costs is None else int(np.argmin(costs))
            seen, spoken = bool(world.sees(state, me, PERSON)), world.speaks(actions[PERSON])
            evidence += self.revealing * evidence_of(actions[PERSON], seen, spoken)
            events, state = world.events(state, tuple(actions)), world.step(state, actions, chance)
            belief = self.believe(belief, world.view(state, me, helping.tick + step + 1, events))
        left = world.shortfall if world.achieved(state, goal) else self.steps_left
        return horizon + left(state, goal)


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
