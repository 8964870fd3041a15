"""How long walks take. The geometric body walks in straight lines, and sees the whole of its own room."""

import math
from typing import NamedTuple

from otherminds.sim.jit import Array, kernel

STRIDE = 1.4
"""Metres that anyone walks in a tick."""


class Survey(NamedTuple):
    """A body's measure of a house, which is all that the pure world knows of that body."""

    metres: Array
    """Spots × spots. It is read only for two spots in one room, or for a spot and a doorway out of it."""
    stride: float = STRIDE
    own_scene: bool = False
    """Whether it is of a user's scene, which a recording doesn't hold."""


@kernel
def straight_lines(points: Array, out: Array) -> None:
    for first in range(len(points)):
        x, y = points[first, 0], points[first, 1]
        for second in range(len(points)):
            out[first, second] = math.sqrt((points[second, 0] - x) ** 2 + (points[second, 1] - y) ** 2)


@kernel
def same_room(rooms: Array, out: Array) -> None:
    for first in range(len(rooms)):
        room = rooms[first]
        for second in range(len(rooms)):
            out[first, second] = (rooms[second] == room) & (room >= 0)
