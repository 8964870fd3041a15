"""A body says how long walks take and what can be seen from where. The rules only read its answers."""

from typing import Protocol

import numpy as np

from otherminds.sim.jit import Array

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
        return np.linalg.norm(points[:, None] - points, axis=-1)

    def sight(self, points: Array, rooms: Array) -> Array:
        return (rooms[:, None] == rooms) & (rooms >= 0)
