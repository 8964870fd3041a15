"""Where the parts of a house fall on the screen."""

from collections.abc import Iterable

from pygame import Rect, Surface, Vector2

from otherminds.sim.household.houses.house import Box, Furniture, Point
from otherminds.sim.household.world import Household

_MARGIN, _LARGEST_SCALE, _USUAL_BOX = 8, 72, (800, 600)
_STEP_BACK = 0.35
"""A figure is drawn so many metres further from the furniture that it uses, which it would hide."""


def zoom_for(box: Rect) -> float:
    """How far figures and lettering are enlarged, so that they keep up with a large window."""
    return max(int(4 * min(box.width / _USUAL_BOX[0], box.height / _USUAL_BOX[1])) / 4, 1)


class Plan:
    """A house fitted into the middle of a box. Rooms, furniture and things go by their roster numbers."""

    def __init__(self, world: Household, box: Rect, zoom: float = 1) -> None:
        self.world, self.box, self.zoom = world, box, zoom
        self.rooms, self.pieces = world.rooms, world.pieces
        self.things = {world.roster.things.index(thing.name): thing for thing in world.house.things}

        boxes = [room.box for room in world.house.rooms]
        low = Vector2(min(b.x for b in boxes), min(b.y for b in boxes))
        high = Vector2(max(b.x + b.width for b in boxes), max(b.y + b.depth for b in boxes))
        across, down = (max(side - 2 * _MARGIN, 1) for side in box.size)
        self.scale = min(across / (high.x - low.x), down / (high.y - low.y), _LARGEST_SCALE * zoom)
        """Pixels to a metre."""
        self._origin = Vector2(box.center) - (low + high) / 2 * self.scale
        self.spots = [self.point(point) for point in world.points]
        self.wall = 2 * self.pixels(0.1, 1, 5)
        """Its thickness is even, since half of a wall stands on each side of a room's edge."""
        for number, piece in self.pieces.items():
            self.spots[number] += facing(piece) * _STEP_BACK * self.scale

    def footprint(self, piece: Furniture) -> Rect:
        """Walls have no thickness in metres, so a piece moves forward to stand clear of one."""
        return self.rect(piece.box).move(facing(piece) * (self.wall // 2))

    def point(self, metres: Point) -> Vector2:
        return self._origin + Vector2(metres) * self.scale

    def rect(self, box: Box) -> Rect:
        """Each edge is rounded alone, so that boxes which touch in metres touch in pixels."""
        left, top = map(round, self.point((box.x, box.y)))
        right, bottom = map(round, self.point((box.x + box.width, box.y + box.depth)))
        return Rect(left, top, right - left, bottom - top)

    def pixels(self, metres: float, least: int, most: int) -> int:
        return round(min(max(metres * self.scale, least * self.zoom), most * self.zoom))


def facing(piece: Furniture) -> Vector2:
    """The way that its front points: to the side on which one stands."""
    x, y = Vector2(piece.stand) - piece.box.centre
    if abs(x) - piece.box.width / 2 > abs(y) - piece.box.depth / 2:
        return Vector2(1 if x > 0 else -1, 0)
    return Vector2(0, 1 if y >= 0 else -1)


def square(centre: Vector2, side: int) -> Rect:
    return Rect(round(centre.x - side / 2), round(centre.y - side / 2), side, side)


def put(surface: Surface, sprite: Surface, centre: Vector2) -> None:
    surface.blit(sprite, [round(axis) for axis in centre - Vector2(sprite.get_size()) / 2])


def covered(box: Rect, others: Iterable[Rect]) -> int:
    """The area that it shares with them."""
    return sum((shared := box.clip(other)).width * shared.height for other in others)
