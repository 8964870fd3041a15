"""Where someone looks who is standing about: at whoever can be heard in the room, or else all round it."""

import math
from collections.abc import Sequence

from otherminds.sim.household.embodied.sight import TOUCHING
from otherminds.sim.household.habitat.poses import FIELD_OF_VIEW, Pose
from otherminds.sim.household.houses.house import Point

LEVEL = math.radians(-15)
"""How one holds one's head when looking at nothing in particular: a little down, where things lie."""
TURNS = 360 // FIELD_OF_VIEW
"""The ticks that a look all round takes."""
_WIDEST = math.radians(FIELD_OF_VIEW - 15)


def bearing(start: Point, end: Point) -> float:
    return math.atan2(end[1] - start[1], end[0] - start[0])


def attend(pose: Pose, subjects: Sequence[Point]) -> Pose:
    """Facing the first of them, with as many of the others in frame as will fit."""
    bearings = [bearing(pose[:2], point) for point in subjects if math.dist(pose[:2], point) > TOUCHING]
    if not bearings:
        return pose
    least = most = 0.0
    for other in bearings[1:]:
        turn = math.remainder(other - bearings[0], math.tau)
        if max(most, turn) - min(least, turn) <= _WIDEST:
            least, most = min(least, turn), max(most, turn)
    return pose._replace(heading=bearings[0] + (least + most) / 2, pitch=LEVEL)


def look_round(pose: Pose) -> Pose:
    return pose._replace(heading=pose.heading + math.tau / TURNS, pitch=LEVEL)


def spread(start: Point, points: Sequence[Point]) -> float:
    """The angle that a frame must span to hold all the points, or more than π if none can."""
    turns = [math.remainder(bearing(start, point) - bearing(start, points[0]), math.tau) for point in points]
    return max(turns) - min(turns)
