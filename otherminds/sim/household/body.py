"""A body says how long walks take and what can be seen from where. The rules only read its answers."""

import math
from typing import Protocol

import numpy as np

from otherminds.sim.jit import Array, kernel

STRIDE = 1.4
"""Metres that anyone walks in a tick."""


class Body(Protocol):
    """Both methods take the spots of a house: their points, and the index of each one's room."""

    def metres(self, points: Array, rooms: Array) -> Array:
        """Spots × spots. It is read only for two spots in one room, or for a spot and a doorway out of it."""

    def sight(self, points: Array, rooms: Array) -> Array:
        """Spots × spots: whether someone at the first sees, and is heard at, the second."""


class GeometricBody:
    """Walks in straight lines, and sees the whole of its own room."""

    def metres(self, points: Array, rooms: Array) -> Array:
        out = np.empty((len(points), len(points)))
        straight_lines(points, out)
        return out

    def sight(self, points: Array, rooms: Array) -> Array:
        out = np.empty((len(rooms), len(rooms)), bool)
        same_room(rooms, out)
        return out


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
