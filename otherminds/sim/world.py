"""The interface of a world: pure rules, and what each agent perceives."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from otherminds.errors import InputError
from otherminds.sim import plain_keys
from otherminds.sim.body import Body
from otherminds.sim.jit import Array
from otherminds.sim.view import Event, Goal, Sighting, State, View
from otherminds.sim.wording import in_words

if TYPE_CHECKING:
    from otherminds.sim.search.encoding import Vocabulary
    from otherminds.sim.search.graph import Graph
    from otherminds.sim.solver import Solver


class World(ABC):
    """Rules, as functions of a state. A world never changes, so episodes can share one.

    Give `actions`, `starts`, `step` and `achieved`, and override whichever of the next few methods the
    world needs. Costs, beliefs, errands and observations then come from search.
    """

    actions: tuple[str, ...]
    """The name of each action. The first does nothing."""
    starts: Sequence[State] = ()
    """Every state in which an episode may begin, each as likely as the next. This is public knowledge."""
    all_goals: Sequence[Goal] = ()
    """Every goal that a task may have. Only recordings need it, and only for goals that aren't strings."""
    version = 1
    """Of the rules and of `encode`. A recording or a checkpoint works only under the one that made it."""

    @abstractmethod
    def step(self, state: State, actions: Sequence[int], rng: np.random.Generator) -> State:
        """The state one tick later, given each agent's action. An illegal one must act as the first does."""

    @abstractmethod
    def achieved(self, state: State, goal: Goal) -> bool: ...

    def perceive(self, state: State, agent: int) -> Any:
        """The part of the state that the agent can see, as a hashable value."""
        return state

    def sees(self, state: State, agent: int, other: int) -> bool:
        """Whether the agent witnesses what the other attempts in this state."""
        return True

    def legal(self, state: State, agent: int) -> Sequence[bool] | Array:
        """Which actions can work. It must follow from what the agent perceives."""
        return [True] * len(self.actions)

    def busy(self, state: State, agent: int) -> int | None:
        """The action that the agent is in the middle of. Repeating it continues it."""
        return None

    def burdened(self, state: State, agent: int) -> bool:
        """Whether the agent is carrying something, which slows some people down."""
        return False

    def count(self, state: State) -> int:
        """How many agents there are. Agent 0 is the person, and agent 1 the assistant."""
        return 2

    def without(self, state: State, agent: int) -> State:
        """The state with that agent gone. A world that keeps it has it stand idle instead."""
        return state

    def describe(self, state: State) -> str:
        """Words for people and language models. They are also a recording's `final`."""
        return in_words(state)

    @property
    def name(self) -> str:
        return type(self).__name__

    # Observations and recordings. The defaults suit any world that can be searched.

    def shapes(self, state: State) -> Mapping[str, tuple[int, ...]]:
        """The named arrays that `encode` lays end to end. They must not vary within a scenario."""
        return {"view": (len(self._vocabulary),)}

    def encode(self, view: View, out: Array) -> None:
        """Write the view as numbers from 0 to 1 at the start of `out`, a float32 vector of zeros."""
        self._vocabulary.encode(view, out)

    def save(self, start: State, goals: Sequence[Goal]) -> dict[str, Any]:
        """The keys of a recording that `load` reads."""
        return plain_keys.write(self, start, goals)

    @classmethod
    def load(cls, record: Mapping[str, Any]) -> tuple[Self, State, tuple[Goal, ...]]:
        """The world, the start and the candidate goals of a recording."""
        return plain_keys.read(cls, record)

    # The rest is for the library and its own worlds to override, and may change between releases.

    @cached_property
    def solver(self) -> "Solver":
        from otherminds.sim.search.solver import SearchSolver

        return SearchSolver(self, self._graph)

    def shortfall(self, state: State, goal: Goal) -> float:
        """Where a goal has been achieved in a lesser way, the steps' worth that this gives up."""
        return 0.0

    def speaks(self, action: int) -> bool:
        """Whether the action sends a message."""
        return False

    def has(self, state: State, agent: int) -> bool:
        """Whether that agent is in the world."""
        return agent < self.count(state)

    def events(self, before: State, actions: tuple[int, ...]) -> tuple[Event, ...]:
        agents = range(len(actions))
        return tuple(
            Event(actor, action, frozenset(a for a in agents if a == actor or self.sees(before, a, actor)))
            for actor, action in enumerate(actions)
        )

    def view(
        self,
        state: State,
        agent: int | None,
        tick: int = 0,
        events: tuple[Event, ...] = (),
        denied: tuple[Goal, ...] = (),
    ) -> View:
        """The agent's share of a state, and of the events that led to it. Corrections reach everyone."""
        if agent is None:
            return View(None, tick, state, events, denied)
        witnessed = tuple(event for event in events if agent in event.witnesses)
        return View(agent, tick, self.perceive(state, agent), witnessed, denied)

    def sightings(self, view: View) -> Iterable[Sighting]:
        """Where the view shows named things to be, and to whom, for tracking who knows what."""
        return ()

    def describe_percept(self, percept: Any) -> str:
        """By `describe`, unless the world's percepts are so unlike its states that it can't read them."""
        try:
            return self.describe(percept)
        except (AttributeError, LookupError, TypeError, ValueError):
            return in_words(percept)

    @property
    def recorded_actions(self) -> tuple[str, ...]:
        """Each action's name in a recording. They differ where `load` gives a world with fewer."""
        return self.actions

    def recorded_body(self, start: State, answers: Sequence[Any] | None) -> Body | None:
        """The body that repeats a recording's answers, if it has any. They go by tick, from 0."""
        if answers is not None:
            raise InputError(
                f"The episode has a body's 'answers', but {self.name} has no body. Leave them out."
            )
        return None

    def summary(self, state: State) -> Any:
        """The state as a recording's `final`, in JSON's types."""
        return self.describe(state)

    @cached_property
    def _vocabulary(self) -> "Vocabulary":
        from otherminds.sim.search.encoding import Vocabulary

        return Vocabulary(self._graph)

    @cached_property
    def _graph(self) -> "Graph":
        from otherminds.sim.search.graph import Graph

        return Graph(self)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self
