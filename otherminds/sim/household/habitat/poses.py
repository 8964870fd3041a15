"""What is asked of the simulator, and what it answers. Lengths are in metres, and angles in radians."""

from typing import NamedTuple

import numpy as np

from otherminds.sim.household.dynamics.scene import MAX_AGENTS
from otherminds.sim.household.houses.house import Roster
from otherminds.sim.jit import Array

CAMERAS = ("rgb", "depth", "semantic")
SIZE, MAX_SIZE = 256, 2048
"""The side of a frame, in pixels. At less than the usual one, the smallest things may go unseen."""
EYE_HEIGHT, FIELD_OF_VIEW, RADIUS = 1.5, 90, 0.15
"""Of every agent. The field is in degrees, both across and up."""


class Pose(NamedTuple):
    """A point on the floor plan, and which way the head points."""

    x: float
    y: float
    heading: float = 0.0
    """`atan2(dy, dx)` on the plan, whose y runs down. So turning right adds to it."""
    pitch: float = 0.0
    """Up from level."""


class Move(NamedTuple):
    """A low-level step: turn right, look up, and then go forward, sliding along whatever is in the way."""

    forward: float = 0.0
    turn: float = 0.0
    look: float = 0.0


class Shot(NamedTuple):
    """One look through an agent's cameras. They don't show its own body, or another that it stands in."""

    agent: int
    cameras: tuple[str, ...] = ()
    """Those whose frames are wanted."""
    size: int = SIZE
    counted: bool = True
    """Whether to count what the semantic camera shows."""
    pose: Pose | None = None
    """Where to look from, if not from the agent's own pose. Nothing is moved."""


class Pixels(NamedTuple):
    """How many pixels show each agent, piece of furniture and thing, by its number in the roster."""

    agents: Array
    furniture: Array
    things: Array


class Sight(NamedTuple):
    frames: dict[str, Array]
    """`rgb` is uint8 with three channels, `depth` float32 in metres, and `semantic` int32 `Labels`."""
    pixels: Pixels | None


class Labels(NamedTuple):
    """The first semantic ID of each kind, and how many IDs there are. 0 is the building itself."""

    agents: int
    furniture: int
    things: int
    total: int

    @classmethod
    def of(cls, roster: Roster) -> "Labels":
        things = 1 + MAX_AGENTS + len(roster.furniture)
        return cls(1, 1 + MAX_AGENTS, things, things + len(roster.things))

    def split(self, counts: list[int]) -> Pixels:
        array = np.array(counts)
        return Pixels(
            array[self.agents : self.furniture], array[self.furniture : self.things], array[self.things :]
        )
