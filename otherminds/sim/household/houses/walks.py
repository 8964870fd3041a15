"""The shortest walks between all the spots of a house.

A walk is held as one whole number: its ticks, then a toll, then one more than the spot where its first
leg ends. So the least number is the best walk, and says how it begins.

The toll on each leg keeps walks direct. It varies a little with where the leg ends, so that geometry
settles ties between walks, and a recording replays however its spots are numbered.
"""

import math
from typing import NamedTuple

import numpy as np

from otherminds.sim.household.houses.body import STRIDE
from otherminds.sim.jit import Array, inlined, kernel

_TOLL_BIT, _TICK_BIT = 16, 48
_LEG = (1 << _TOLL_BIT) - 1
_TOLL = (1 << _TICK_BIT - _TOLL_BIT) / 1024
_ROUNDING = 1e-9
"""Else 4.2 m would take four strides of 1.4 m."""


class Paths(NamedTuple):
    """Where the spots are. One that the house lacks is in room -1."""

    points: Array
    rooms: Array
    sources: Array
    """The room from which each is reached, which is its own unless it is a doorway."""
    private: Array
    """By room."""

    def legs(self) -> Array:
        """Spots × spots: whether one leg of a walk can lead from the first to the second."""
        return (self.rooms[:, None] == self.sources) & (self.rooms >= 0)


def scratch(spots: int) -> tuple[Array, Array]:
    """Room for the walks, and for each spot's toll."""
    return np.empty((spots, spots), np.int64), np.empty(spots, np.int64)


@kernel
def shortest_walks(
    paths: Paths,
    metres: Array,
    pieces: int,
    barred: bool,
    far: int,
    work: tuple[Array, Array],
    ticks: Array,
    legs: Array,
) -> None:
    """Fill in each walk's ticks and next spot, or `far` and -1. The `barred` enter no private room."""
    (walks, tolls), count, first_door = work, len(paths.rooms), pieces + len(paths.private)
    for spot in range(count):
        room, slant = paths.rooms[spot], paths.points[spot, 0] + math.sqrt(2) * paths.points[spot, 1]
        shut = room < 0 or (barred and paths.private[room])
        tolls[spot] = -1 if shut else int((1 + math.sin(slant) / 4) * _TOLL) << _TOLL_BIT
    for spot in range(count):
        room = paths.rooms[spot]
        for end in range(count):
            walks[spot, end] = far << _TICK_BIT
        for end in range(first_door if room >= 0 else 0):
            if paths.rooms[end] == room and tolls[end] >= 0:
                walks[spot, end] = _leg(metres[spot, end], tolls[end], end, far)
        walks[spot, spot] = 0

    # Only doorways lie along a walk, so theirs are settled first. Sweeping to and fro takes fewer rounds.
    improved, back = True, True
    while improved:
        improved = False
        for i in range(count - first_door):
            door = count - 1 - i if back else first_door + i
            improved |= _try_doors(paths, metres, first_door, far, work, door)
        back = not back
    for spot in range(first_door):
        _try_doors(paths, metres, first_door, far, work, spot)
    for spot in range(count):
        for end in range(count):
            ticks[spot, end], legs[spot, end] = walks[spot, end] >> _TICK_BIT, (walks[spot, end] & _LEG) - 1


@kernel
def crow_flies(straight: Array, ticks: Array) -> None:
    for spot in range(len(straight)):
        for end in range(len(straight)):
            ticks[spot, end] = np.int32(np.ceil(straight[spot, end] / STRIDE - _ROUNDING))


@inlined
def _try_doors(
    paths: Paths, metres: Array, first_door: int, far: int, work: tuple[Array, Array], spot: int
) -> bool:
    """Better the spot's walks by way of each door out of its room, and say whether any changed."""
    (walks, tolls), room, changes = work, paths.rooms[spot], 0
    for door in range(first_door, len(tolls) if room >= 0 else 0):
        if paths.sources[door] == room and tolls[door] >= 0:
            leg, own, onward = _leg(metres[spot, door], tolls[door], door, far), walks[spot], walks[door]
            for end in range(len(own)):
                best = min(own[end], leg + (onward[end] & ~_LEG))
                changes |= best ^ own[end]
                own[end] = best
    return changes != 0


@kernel
def _leg(metres: float, toll: int, end: int, far: int) -> int:
    return (max(1, math.ceil(min(metres / STRIDE - _ROUNDING, far))) << _TICK_BIT) + toll + end + 1
