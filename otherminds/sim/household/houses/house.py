"""A house as plain data, in metres. x runs right and y down, and a box starts at its top left corner."""

from dataclasses import dataclass
from typing import NamedTuple

Point = tuple[float, float]
CLEAN, FILLED, ON = 1, 2, 4
"""The conditions that a thing can be in, as bits."""
CONDITIONS = {"clean": CLEAN, "filled": FILLED, "on": ON}


class Box(NamedTuple):
    x: float
    y: float
    width: float
    depth: float

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.depth / 2

    def overlaps(self, other: "Box") -> bool:
        across = self.x < other.x + other.width and other.x < self.x + self.width
        return across and self.y < other.y + other.depth and other.y < self.y + self.depth


class Room(NamedTuple):
    name: str
    box: Box
    private: bool = False
    """The assistant can't enter."""


class Door(NamedTuple):
    rooms: tuple[str, str]
    at: Point


class Furniture(NamedTuple):
    name: str
    kind: str
    room: str
    box: Box
    height: float
    stand: Point
    """Where one stands to use it."""
    container: bool = False
    """It opens and closes, and hides what it holds while closed. Anything else is a surface."""
    tap: bool = False
    """Things can be cleaned and filled here."""


class Thing(NamedTuple):
    name: str
    kind: str
    size: tuple[float, float, float]
    """Width, depth and height."""
    usual: tuple[str, ...] = ()
    """The kinds of furniture where it is usually found, likeliest first. Everyone knows these."""
    can_be: int = 0
    """The conditions that apply to it."""
    private: bool = False
    """The assistant can't say where it is."""


class Backdrop(NamedTuple):
    """A user's own Habitat scene, on which the house is marked. The plan's x and y are Habitat's x and z."""

    path: str
    """A file, or a name in the dataset."""
    dataset: str | None = None
    up: str | None = None
    """For a bare mesh, which has no configuration to say so: "y" or "z"."""
    floor: float | None = None
    """Its height, if it isn't the lowest."""
    added: tuple[str, ...] = ()
    """The furniture that the scene lacks, which is built."""


class Roster(NamedTuple):
    """The names that have a place among the actions and in an observation.

    A scenario lists all that any of its houses may have, so that a number means the same in each.
    """

    rooms: tuple[str, ...]
    furniture: tuple[str, ...]
    things: tuple[str, ...]


@dataclass(frozen=True)
class House:
    """What never changes, and what everyone knows. Where things are is part of the state."""

    rooms: tuple[Room, ...]
    doors: tuple[Door, ...]
    furniture: tuple[Furniture, ...]
    things: tuple[Thing, ...]
    backdrop: Backdrop | None = None

    @property
    def roster(self) -> Roster:
        return Roster(
            *(tuple(item.name for item in items) for items in (self.rooms, self.furniture, self.things))
        )
