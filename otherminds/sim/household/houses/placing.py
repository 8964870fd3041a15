"""The geometry of a floor plan: walls that rooms share, and furniture along them."""

from collections.abc import Iterator, Sequence

from otherminds.sim.household.houses.catalogue import Piece
from otherminds.sim.household.houses.house import Box, Point
from otherminds.sim.jit import portable

DOOR_WIDTH = 0.9
_ELBOW_ROOM, _FOOTPRINT, _NUDGE = 0.4, 0.3, 0.1
_SLACK = 0.005
"""Sums of metres aren't exact, so edges this near count as touching."""
_CLOCKWISE = (0, 3, 2, 1)


@portable
def against_wall(room: Box, piece: Piece, wall: int, along: float) -> tuple[Box, Point]:
    """A piece's rectangle, and where one stands to use it. The walls are top, left, bottom and right."""
    upright, far = wall & 1, wall & 2
    start, length = (room.x, room.width) if upright else (room.y, room.depth)
    back = start + length - piece.depth if far else start
    front = back - _ELBOW_ROOM if far else back + piece.depth + _ELBOW_ROOM
    edge = round(along - piece.width / 2, 2)
    back, along, front = round(back, 2), round(along, 2), round(front, 2)
    if upright:
        return Box(back, edge, piece.depth, piece.width), (front, along)
    return Box(edge, back, piece.width, piece.depth), (along, front)


def free_place(room: Box, piece: Piece, taken: Sequence[Box], turn: int) -> tuple[Box, Point] | None:
    """The first place by a wall that is clear. Each `turn` begins at the next wall, to spread pieces out."""
    for box, stand in _places(room, piece, turn):
        claims = box, around(stand)
        if all(holds(room, claim) and not any(clash(claim, other) for other in taken) for claim in claims):
            return box, stand
    return None


def beside(room: Box, box: Box) -> Point:
    """Where one stands to use a piece: by the side that is nearest to the middle of the room."""
    (x, y), (middle_x, middle_y) = box.centre, room.centre
    across, down = box.width / 2 + _ELBOW_ROOM, box.depth / 2 + _ELBOW_ROOM
    sides = [(x, y + down), (x, y - down), (x + across, y), (x - across, y)]
    x, y = min(
        sides, key=lambda p: (not holds(room, around(p, 0)), abs(p[0] - middle_x) + abs(p[1] - middle_y))
    )
    return round(x, 2), round(y, 2)


@portable
def around(point: Point, side: float = _FOOTPRINT) -> Box:
    """A square of floor, by default as much as someone who stands there takes up."""
    return Box(point[0] - side / 2, point[1] - side / 2, side, side)


def shared_wall(first: Box, second: Box) -> Box | None:
    """Where two rooms that don't overlap meet, as a rectangle with no thickness. A corner isn't enough."""
    x, y, width, depth = _common(first, second)
    meet = abs(min(width, depth)) <= _SLACK < max(width, depth)
    return Box(x, y, max(width, 0), max(depth, 0)) if meet else None


def clash(first: Box, second: Box) -> bool:
    """Whether they overlap by more than rounding."""
    return first.overlaps(second) and min(_common(first, second)[2:]) > _SLACK


def holds(outer: Box, inner: Box) -> bool:
    common = _common(outer, inner)
    return max(inner.width - common.width, inner.depth - common.depth) <= 2 * _SLACK


def _common(first: Box, second: Box) -> Box:
    """The intersection. A gap gives it a negative side."""
    x, y = max(first.x, second.x), max(first.y, second.y)
    right = min(first.x + first.width, second.x + second.width)
    return Box(x, y, right - x, min(first.y + first.depth, second.y + second.depth) - y)


def _places(room: Box, piece: Piece, turn: int) -> Iterator[tuple[Box, Point]]:
    for i in range(len(_CLOCKWISE)):
        wall = _CLOCKWISE[(turn + i) % len(_CLOCKWISE)]
        start, length = (room.y, room.depth) if wall & 1 else (room.x, room.width)
        for nudges in range(int((length - piece.width + _SLACK) // _NUDGE) + 1):
            yield against_wall(room, piece, wall, start + piece.width / 2 + nudges * _NUDGE)
