"""The building itself: floors, ceilings, and walls with doorways, lit by a lamp in each room."""

import math
import zlib
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from otherminds.sim.household.habitat import decor
from otherminds.sim.household.habitat.ornaments import ORNAMENTS
from otherminds.sim.household.habitat.shapes import Mesh, Part, Span, bounds, joined, moved, placed, rgb
from otherminds.sim.household.houses import placing
from otherminds.sim.household.houses.house import Box, House, Room
from otherminds.sim.jit import Array

WALL = 0.04
"""Each room's half of a wall's thickness."""
_CEILING, _LINTEL, _WIDE = 2.5, 2.05, 0.6


class _Style(NamedTuple):
    paint: int
    floor: int
    tiled: bool = False
    rug: int | None = None
    corners: tuple[str, ...] = ("plant",)


_STYLES = {
    "kitchen": _Style(0xF6EBCF, 0xDDD6C8, tiled=True, corners=("cooker", "plant")),
    "living room": _Style(0xEADFD0, 0xC89B66, rug=0xB5584A, corners=("plant", "floor lamp", "plant")),
    "bedroom": _Style(0xD5DFEE, 0xD6B384, rug=0x8A9CC0, corners=("floor lamp", "plant")),
    "hall": _Style(0xEBD9BF, 0xA97C52, rug=0x7D4B4B),
    "bathroom": _Style(0xD3EAEA, 0xC5D6DE, tiled=True, corners=("bath", "toilet", "plant")),
    "study": _Style(0xCFDDC8, 0xA87A50, rug=0x4E6B7D, corners=("floor lamp", "plant")),
    "utility room": _Style(0xE8E8E2, 0xB9B9B4, tiled=True, corners=("boiler", "basket")),
    "sunroom": _Style(0xFBF0D2, 0xD39A76, tiled=True, rug=0x9DB57C, corners=("plant",) * 4),
}


class _Wall(NamedTuple):
    """Seen from the room: x runs along it from its middle, and z comes out of it."""

    frame: Array
    half: float

    def span(self, edge: Box) -> Span | None:
        """Where a line on the plan lies along this wall, if it does."""
        ends = [[edge.x, 0, edge.y], [edge.x + edge.width, 0, edge.y + edge.depth]] - self.frame[:3, 3]
        x, _, z = (ends @ self.frame[:3, :3]).T
        return (x.min(), x.max()) if np.abs(z + WALL).max() < 0.02 else None


def shell(house: House) -> list[Part]:
    """A mesh for each room, so that those out of view cost nothing."""
    boxes = {room.name: room.box for room in house.rooms}
    top = max(_CEILING, *(piece.height + 0.1 for piece in house.furniture))
    doorways = [
        (door.rooms, _doorway(boxes[door.rooms[0]], boxes[door.rooms[1]], door.at)) for door in house.doors
    ]
    return [
        joined(_room(house, room, [gap for rooms, gap in doorways if room.name in rooms], top))
        for room in house.rooms
    ]


def _doorway(first: Box, second: Box, at: tuple[float, float]) -> Box:
    """It moves along the wall, or narrows, if it has to."""
    wall = placing.shared_wall(first, second) or placing.around(at, 0)
    width, depth = (min(placing.DOOR_WIDTH, max(0, side - 2 * WALL)) for side in wall[2:])
    x = min(max(at[0] - width / 2, wall.x + WALL), wall.x + wall.width - WALL - width) if width else wall.x
    y = min(max(at[1] - depth / 2, wall.y + WALL), wall.y + wall.depth - WALL - depth) if depth else wall.y
    return Box(x, y, width, depth)


def _room(house: House, room: Room, doorways: list[Box], top: float) -> Iterator[Part]:
    seed, (x, y), area = zlib.crc32(repr(room).encode()), room.box.centre, room.box
    named = (style for name, style in _STYLES.items() if name in room.name.lower())
    style, lamp = next(named, [*_STYLES.values()][zlib.crc32(room.name.encode()) % 3 + 1]), (x, top - 0.7, y)
    pieces = [piece for piece in house.furniture if piece.room == room.name]
    yield _lit(_floor(area, style, seed), (0, 1, 0), lamp)
    ceiling = _sheet(_lines(area.width / 2), _lines(area.depth / 2), rgb(0xFFFCF4), shaded=True)
    yield _lit(ceiling.moved(placed((x, top, y), math.pi / 2, "x")), (0, -1, 0), lamp)
    yield from decor.lamp((x, top, y))
    yield from decor.shadows([piece.box for piece in pieces], style.floor)
    if style.rug is not None:
        yield from decor.rug(area, style.rug)
    busy = [*doorways, placing.around((x, y)), *(b for p in pieces for b in (p.box, placing.around(p.stand)))]
    yield from _corners(area, style.corners, busy)
    shared = [placing.shared_wall(area, other.box) for other in house.rooms if other is not room]
    for side, wall in enumerate(_walls(area)):
        gaps = sorted(span for gap in doorways if (span := wall.span(gap)))
        yield _lit(_plaster(wall, gaps, top, style.paint).moved(wall.frame), wall.frame[:3, 2], lamp)
        inner = [span for edge in shared if edge and (span := wall.span(edge))]
        tall = [_shadow_on(wall, piece.box) for piece in pieces if piece.height > 1.05]
        hung: Mesh = decor.trim(wall.half, gaps, _LINTEL, WALL)
        hung += decor.hangings(wall.half, [*gaps, *filter(None, tall)], inner, seed + side)
        yield from moved(hung, wall.frame)


def _corners(area: Box, wanted: tuple[str, ...], busy: list[Box]) -> Iterator[Part]:
    """Ornaments, only in corners so empty that there is still a wide way round everything."""
    walls = list(_walls(area))
    for name in wanted:
        mesh = ORNAMENTS[name]()
        for wall in walls:
            standing = moved(mesh, wall.frame @ placed((0.05 - wall.half, 0, 0.05)))
            (left, _, top), (right, _, bottom) = bounds([joined(standing)])[0]
            taken = Box(left, top, right - left, bottom - top)
            wide = Box(left - _WIDE, top - _WIDE, taken.width + 2 * _WIDE, taken.depth + 2 * _WIDE)
            if placing.holds(area, taken) and not any(map(wide.overlaps, busy)):
                busy = [*busy, taken]
                yield from standing
                break


def _walls(area: Box) -> Iterator[_Wall]:
    (x, y), across, down = area.centre, area.width / 2 - WALL, area.depth / 2 - WALL
    for quarter, (dx, dy) in enumerate([(0, -down), (-across, 0), (0, down), (across, 0)]):
        yield _Wall(placed((x + dx, 0, y + dy), quarter * math.pi / 2), down if quarter % 2 else across)


def _shadow_on(wall: _Wall, piece: Box) -> Span | None:
    """The stretch of a wall that a piece stands against."""
    ends = [[piece.x, 0, piece.y], [piece.x + piece.width, 0, piece.y + piece.depth]] - wall.frame[:3, 3]
    x, _, z = (ends @ wall.frame[:3, :3]).T
    return (x.min(), x.max()) if z.min() < _WIDE else None


def _floor(area: Box, style: _Style, seed: int) -> Part:
    """Tiles in two shades, or boards that are each two cells long."""
    cell = (0.5, 0.5) if style.tiled else (0.8, 0.2)
    across, down = (min(40, math.ceil(side / step)) for side, step in zip(area[2:], cell, strict=True))
    i, j = np.indices((across, down))
    grain = np.random.default_rng(seed).uniform(0.9, 1.05, (across + 1, down))[(i + j % 2) // 2, j]
    tints = 1 - 0.09 * ((i + j) % 2) if style.tiled else grain
    xs, ys = np.linspace(0, area.width, across + 1), np.linspace(0, area.depth, down + 1)
    flat = _sheet(xs, ys, tints.reshape(-1, 1) * rgb(style.floor))
    return flat.moved(placed((area.x, 0, area.y + area.depth), -math.pi / 2, "x"))


def _plaster(wall: _Wall, gaps: list[Span], top: float, paint: int) -> Part:
    xs = np.unique([*_lines(wall.half), *(end for gap in gaps for end in gap)])
    whole = _sheet(xs, np.array([0, 0.4, 1.3, _LINTEL, top]), rgb(paint), shaded=True)
    x, y, _ = np.repeat(whole.vertices.reshape(-1, 4, 3).mean(1), 4, axis=0).T
    solid = np.ones(len(x), bool)
    for start, end in gaps:
        solid &= (y > _LINTEL) | (x < start) | (x > end)
    return Part(whole.vertices[solid], whole.colours[solid])


def _lines(half: float) -> Array:
    """Closer near the corners, where the light falls off."""
    inner = max(half - 0.35, half / 2)
    return np.array([-half, *np.linspace(-inner, inner, 5), half])


def _sheet(xs: Array, ys: Array, colours: Array, shaded: bool = False) -> Part:
    """A grid that faces +z, in one colour or one for each cell. If `shaded`, its rim is darker."""
    i, j = (index.ravel()[:, None] for index in np.indices((len(xs) - 1, len(ys) - 1)))
    i, j = (i + np.array([0, 1, 1, 0])).ravel(), (j + np.array([0, 0, 1, 1])).ravel()
    rim = (i % (len(xs) - 1) == 0) | (j % (len(ys) - 1) == 0)
    colours = np.repeat(np.broadcast_to(colours, (len(i) // 4, 3)), 4, axis=0)
    return Part(np.stack([xs[i], ys[j], 0 * xs[i]], 1), colours * (1 - 0.1 * shaded * rim)[:, None])


def _lit(part: Part, normal: Array | tuple[int, int, int], lamp: tuple[float, float, float]) -> Part:
    rays = lamp - part.vertices
    reach = np.linalg.norm(rays, axis=1)
    direct = np.maximum(rays @ normal, 0) / reach / (1 + (reach / 4) ** 2)
    daylight = 0.03 * normal[0] + 0.05 * abs(normal[1])  # So that no two walls meet in the same shade.
    return part._replace(colours=part.colours * (0.76 + daylight + 0.28 * direct)[:, None])
