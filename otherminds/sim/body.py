"""The interface of a body: a simulator that has the last word on where agents get to and what they see.

Only the loop calls a body. Agents, planners and ToM modules get the pure world, and never one of these.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from otherminds.sim.jit import Array
from otherminds.sim.view import State

Views = Mapping[int, Array]
"""What some agents' colour cameras show, each as height × width × 3 bytes."""


class Rig(NamedTuple):
    """What an environment asks of a body, for the agents that it drives."""

    agents: tuple[int, ...] = ()
    frames: int | None = None
    """The side of the frames that they get on every tick, if they get any."""
    steered: bool = False
    """Whether they make low-level moves, in place of the world's actions."""


class Body(Protocol):
    """One episode's. It keeps all its answers, so that the episode can be gone through again without it."""

    def begin(self, start: State) -> State:
        """The task's start, as the agents find themselves in it."""

    def step(self, state: State, actions: Sequence[int]) -> State:
        """In place of the world's own. The state must be the one that it last gave."""

    def answers(self, first: int, end: int | None = None) -> list[Any]:
        """Those of a range of ticks, in JSON's types. `World.recorded_body` reads them."""

    def echo(self) -> "Body":
        """A body that repeats this one's answers, those still to come too."""


class Cameras(Protocol):
    def views(self, state: State, agents: Iterable[int], size: int) -> Views:
        """Pictures for people to look at, from those who are in the world. They change no episode."""


class LiveBody(Body, Cameras, Protocol):
    """A body with the simulator behind it."""

    moves: tuple[str, ...]
    """The names of the low-level moves, if its rig is steered. The first does nothing."""
    size: int | None
    """The side of its rig's frames, if there are any."""
    labels: int
    """How many semantic IDs there are."""

    def frames(self, agent: int) -> dict[str, Array]:
        """This tick's `rgb`, `depth` and `semantic`, for an agent of the rig."""

    def legal_moves(self, state: State, agent: int) -> Array: ...

    def steer(self, state: State, agent: int, move: int) -> int:
        """Have the agent make that move in the next step. Returns the world's action that goes with it."""
