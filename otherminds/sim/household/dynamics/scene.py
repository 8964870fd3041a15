"""The state of a household, and what each agent knows of it.

A scene is a stack of *sheets*: one for each agent's memory, and last of all the truth. All have the
same rows, so a memory is the house as that agent last saw it or was told of it, with when. Memory
follows from an agent's own views alone. Keeping it in the state lets the rules hold speech to it.
"""

from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np

from otherminds.sim.jit import Array, copy_into, kernel, portable

if TYPE_CHECKING:
    from otherminds.sim.household.habitat.poses import Pose

TRUTH = -1
AGENTS, WHERE, CONDITION, WHEN, AJAR, LOOKED, VISITED = range(7)
"""Rows. WHERE, CONDITION and WHEN go by thing, AJAR and LOOKED by furniture, and VISITED by room."""

TICK, HOUSEMATE, MAX_AGENTS, MAX_TICKS = 0, 2, 4, 30_000
SPOT, DOING, PROGRESS, HELD, OWES, JUST, MET = range(1, 8)
"""An agent's fields in the row AGENTS. One who is out of the house, or has never been seen, is at spot -1."""
LISTENING, ANSWERING = 1, 2
"""What an agent owes to one who has just spoken."""
LISTENED, QUIT = 1, 2
"""What an agent has JUST done, if it was to hear something or to go without."""

NOTHING = UNKNOWN = -1
LOST, IN_HAND = -2, -3
"""Besides a piece of furniture, a thing may be missing from where it was, or at `IN_HAND - agent`."""
NEVER, EARLIER = -2, -1
"""Times before the first tick."""
HEARSAY, MENTIONED = 8, 16
"""Marks among a thing's conditions in a memory, until it is next seen: one heard of it, or spoke of it."""


@portable
def at(agent: int, name: int) -> int:
    """The column of one of an agent's fields."""
    return MET * agent + name


class Figure(NamedTuple):
    """Where an agent really stands, and the furniture that their camera shows."""

    pose: "Pose"
    furniture: tuple[int, ...] = ()


Figures = tuple[Figure | None, ...]
"""By agent, with None for one who is out or unseen. Only what has come from a real body has any."""


class Sheets:
    """An array that never changes, and compares by value."""

    __slots__ = ("array", "figures")

    def __init__(self, array: Array, figures: Figures = ()) -> None:
        self.array, self.figures = array, figures

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Sheets)
            and np.array_equal(self.array, other.array)
            and self.figures == other.figures
        )

    def __hash__(self) -> int:
        return hash(self.array.tobytes())

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self


class Scene(Sheets):
    """The whole state."""

    __slots__ = ()

    @property
    def count(self) -> int:
        return len(self.array) - 1

    def memory(self, agent: int) -> "Memory":
        """A copy, so that no way leads from a percept back to the truth."""
        return Memory(self.array[agent].copy(), agent, self.count, self.figures and self._shown_to(agent))

    def _shown_to(self, agent: int) -> Figures:
        agents = self.array[agent, AGENTS]
        return tuple(
            figure
            if other == agent
            else Figure(figure.pose)
            if figure and agents[at(other, MET)] == agents[TICK]
            else None
            for other, figure in enumerate(self.figures)
        )


class Memory(Sheets):
    """One agent's sheet: both their percept and their belief. What is in view has this tick as its time."""

    __slots__ = ("agent", "count")

    def __init__(self, array: Array, agent: int, count: int, figures: Figures = ()) -> None:
        self.array, self.agent, self.count, self.figures = array, agent, count, figures


def blank_scene(agents: int, width: int) -> Array:
    """Nobody is anywhere, and nobody knows anything."""
    array = np.zeros((agents + 1, VISITED + 1, max(width, at(MAX_AGENTS, 1))), np.int16)
    array[:, WHERE], array[:, [WHEN, LOOKED, VISITED]] = UNKNOWN, NEVER
    for agent in range(agents):
        array[:, AGENTS, [at(agent, SPOT), at(agent, HELD), at(agent, MET)]] = -1, NOTHING, NEVER
    return array


@kernel
def copy_sheet(source: Array, target: Array) -> None:
    for row in range(len(source)):
        copy_into(source[row], target[row])


@kernel
def copy_scene(source: Array, target: Array) -> None:
    for sheet in range(len(source)):
        copy_sheet(source[sheet], target[sheet])
