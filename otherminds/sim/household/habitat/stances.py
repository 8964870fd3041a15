"""Where one stands, and how one looks, to use each piece of furniture."""

import math
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from otherminds.errors import InputError
from otherminds.sim.household.habitat.poses import EYE_HEIGHT, RADIUS, Pose
from otherminds.sim.household.habitat.staging import Fixture
from otherminds.sim.household.houses import placing
from otherminds.sim.household.houses.house import Box, House, Point

_ARMS_LENGTH = 0.75
"""From a piece's front. Any nearer, and its drawer would hit one, and its shelves not all be in view."""
_REACH = 1.0


def stances(house: House, fixtures: Mapping[int, Fixture], ask: Callable[..., Any]) -> dict[str, Pose]:
    """It refuses a house in which some room or piece can't be walked to."""
    rooms, pieces = {room.name: room.box for room in house.rooms}, list(fixtures.values())
    points = ask(
        "snap", points=[*(fixture.piece.stand for fixture in pieces), *(b.centre for b in rooms.values())]
    )
    for (name, box), point in zip(rooms.items(), points[len(pieces) :], strict=True):
        if not placing.holds(box, placing.around(point, 0)):
            raise InputError(f"In Habitat, nobody can walk into {name!r}. Clear its doorway, or widen it.")
    for (piece, *_), point in zip(pieces, points, strict=False):
        if math.dist(point, piece.stand) > _REACH or not placing.holds(
            rooms[piece.room], placing.around(point, 0)
        ):
            raise InputError(
                f"In Habitat, nobody can walk up to {piece.name!r}. Leave {2 * RADIUS + 0.15:g} m clear on "
                "the way to it, or give it a 'stand' on open floor."
            )
    starts = points[: len(pieces)]
    ends = [_back(fixture, at, rooms[fixture.piece.room]) for fixture, at in zip(pieces, starts, strict=True)]
    reached = ask("slide", starts=starts, ends=ends)
    return {fixture.piece.name: _aim(fixture, at) for fixture, at in zip(pieces, reached, strict=True)}


def _back(fixture: Fixture, at: Point, room: Box) -> Point:
    front, middle = fixture.frame[[0, 2], 2], fixture.frame[[0, 2], 3]
    gap = (at - middle) @ front - fixture.size.front
    x, y = at + front * np.clip(_ARMS_LENGTH - gap, 0, _ARMS_LENGTH)
    return min(max(x, room.x), room.x + room.width), min(max(y, room.y), room.y + room.depth)


def _aim(fixture: Fixture, at: Point) -> Pose:
    """Midway between the lowest and the highest that a thing on it can appear."""
    size = fixture.size
    levels = [(shelf.y, shelf.z) for shelf in fixture.model.shelves] or [(size.height, size.along())]
    x, y, z, _ = (
        fixture.frame @ np.array([(0, y + up, end, 1) for y, z in levels for end in z for up in (0, 0.2)]).T
    )
    pitches = np.arctan2(y - EYE_HEIGHT, np.hypot(x - at[0], z - at[1]))
    heading = math.atan2(z.mean() - at[1], x.mean() - at[0])
    return Pose(at[0], at[1], heading, float(pitches.min() + pitches.max()) / 2)
