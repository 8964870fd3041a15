"""The interface of a world: pure rules, and what each agent perceives."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from otherminds.errors import InputError
from otherminds.sim.body import Body
from otherminds.sim.jit import Array
from otherminds.sim.view import Event, Goal, Sighting, State, View

if TYPE_CHECKING:
    from otherminds.sim.search.encoding import Vocabulary
    from otherminds.sim.search.graph import Graph
    from otherminds.sim.solver import Solver


class World(ABC):
    """Rules, as functions of a state. A world never changes, so episodes can share one.

    A small world gives `actions`, `starts`, `step` and `achieved`, and overrides whichever of the
    next few methods it needs. Costs, beliefs, errands and observations then come from search.
    """

    actions: tuple[str, ...]
    """The name of each action. The first does nothing."""

    starts: Sequence[State] = ()
    """Every state in which an episode may begin, each as likely as the next. This is public knowledge."""

    version = 1
    """Of the rules. A recording replays only under the version that made it."""

    @abstractmethod
    def step(self, state: State, actions: Sequence[int], rng: np.random.Generator) -> State:
        """The state one tick later. An illegal action must act as the first action does."""

    @abstractmethod
    def achieved(self, state: State, goal: Goal) -> bool: ...

    def shortfall(self, state: State, goal: Goal) -> float:
        """Where a goal has been achieved in a lesser way, the steps' worth that this gives up."""
        return 0.0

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

    def speaks(self, action: int) -> bool:
        """Whether the action sends a message."""
        return False

    def count(self, state: State) -> int:
        """How many agents there are. Agent 0 is the person, and agent 1 the assistant."""
        return 2

    def has(self, state: State, agent: int) -> bool:
        """Whether that agent is in the world."""
        return agent < self.count(state)

    def without(self, state: State, agent: int) -> State:
        """The state with that agent gone. A world that keeps it has it stand idle instead."""
        return state

    def describe(self, state: State) -> str:
        return str(state)

    @property
    def name(self) -> str:
        return type(self).__name__

    # Views.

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

    # Know-how and observations. A world too large to search overrides these.

    @cached_property
    def solver(self) -> "Solver":
        from otherminds.sim.search.solver import SearchSolver

        return SearchSolver(self, self._graph)

    def shapes(self, state: State) -> Mapping[str, tuple[int, ...]]:
        """The named arrays that `encode` lays end to end. They must not vary within a scenario."""
        return {"view": (len(self._vocabulary),)}

    def encode(self, view: View, out: Array) -> None:
        """Write the view as numbers from 0 to 1 at the start of `out`, a float32 vector of zeros."""
        self._vocabulary.encode(view, out)

    @cached_property
    def _vocabulary(self) -> "Vocabulary":
        from otherminds.sim.search.encoding import Vocabulary

        return Vocabulary(self._graph)

    @cached_property
    def _graph(self) -> "Graph":
        from otherminds.sim.search.graph import Graph

        return Graph(self)

    # Recordings. A world whose starts can't be listed overrides these.

    def save(self, start: State, goals: Sequence[Goal]) -> dict[str, Any]:
        """The keys of a recording that `load` reads."""
        if start not in self.starts or not all(isinstance(goal, str) for goal in goals):
            raise InputError(
                f"Can't record {self.name}. List the start among its `starts` and use strings as goals, "
                "or give it its own `save` and `load`."
            )
        return {"start": self.starts.index(start), "goals": list(goals)}

    @classmethod
    def load(cls, record: Mapping[str, Any]) -> tuple[Self, State, tuple[Goal, ...]]:
        """The world, the start and the candidate goals of a recording."""
        world, start, goals = cls(), record.get("start"), record.get("goals")
        if not isinstance(start, int) or not 0 <= start < len(world.starts):
            raise InputError(f"'start' must be the index of one of the {len(world.starts)} starts.")
        if not isinstance(goals, list) or not goals or not all(isinstance(goal, str) for goal in goals):
            raise InputError("'goals' must be a list of the candidate goals, as strings.")
        for goal in goals:
            try:
                world.achieved(world.starts[start], goal)
            except (KeyError, ValueError):
                raise InputError(f"{world.name} doesn't know the goal {goal!r}. Mend its spelling.") from None
        return world, world.starts[start], tuple(goals)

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

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self
