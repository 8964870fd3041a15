"""Furniture: what a scene annotates, or else its flat tops, and more if that is too little for a chore."""

import math
import re
from collections.abc import Iterator, Sequence

import numpy as np
from scipy import ndimage

from otherminds.scenarios.household.drafting.rooms import numbered
from otherminds.sim.household.files.spelling import LIMITS
from otherminds.sim.household.habitat.scouting import CELL, Annotation, Chart
from otherminds.sim.household.habitat.shelving import largest_level
from otherminds.sim.household.houses import placing
from otherminds.sim.household.houses.catalogue import PIECES
from otherminds.sim.household.houses.house import Box, Furniture, Point, Room

_KINDS = {kind: kind for kind in PIECES} | {
    **dict.fromkeys(("table", "tvstand", "tv stand", "stand"), "dining table"),
    **{"couch": "sofa", "refrigerator": "fridge", "chest of drawers": "dresser", "chestofdrawers": "dresser"},
    **{"shelves": "shelf", "bookcase": "bookshelf", "countertop": "counter", "washing machine": "washer"},
}
"""By the words that datasets use."""
_LOWEST, _HIGHEST, _NARROWEST, _ELBOW_ROOM = 0.25, 1.25, 0.25, 0.45


def furniture_of(chart: Chart, rooms: Sequence[Room]) -> tuple[list[Furniture], list[str]]:
    """All the pieces, and the names of those that the scene lacks."""
    pieces = _fitted(chart, rooms, _annotated(chart)) or _fitted(chart, rooms, _flat_tops(chart))
    wanted = [] if any(not piece.container for piece in pieces) else ["kitchen table"]
    wanted += ["cupboard"] * (len(pieces) + len(wanted) < 2)
    marked = len(pieces)
    for kind in wanted:
        pieces += _added(chart, rooms, kind, pieces)
    names = numbered((piece.name for piece in pieces), (room.name for room in rooms))
    return [piece._replace(name=name) for piece, name in zip(pieces, names, strict=True)], names[marked:]


def _annotated(chart: Chart) -> Iterator[tuple[str, Annotation]]:
    """A name's last known words give its kind, so "kitchen counter" is a counter and "table lamp" nothing."""
    for item in chart.objects:
        words = " ".join(re.findall("[a-z]+", item.name.lower()))
        known = [name for name in _KINDS if f" {words}".endswith(f" {name}")]
        if known and -0.3 < item.bottom < 1 and item.top > _LOWEST:
            name = max(known, key=len)
            yield _KINDS[name], item._replace(name=name)


def _flat_tops(chart: Chart) -> Iterator[tuple[str, Annotation]]:
    heights, (xs, ys) = chart.heights, chart.axes()
    patches, _ = ndimage.label((heights > _LOWEST) & (heights < _HIGHEST))
    for across, down in ndimage.find_objects(patches):
        if top := largest_level(np.where(patches > 0, heights, np.nan)[across, down], xs[across], ys[down]):
            box = Box(top.x[0] - CELL / 2, top.z[0] - CELL / 2, np.ptp(top.x) + CELL, np.ptp(top.z) + CELL)
            yield "dining table", Annotation("table", box, 0, top.y)


def _fitted(chart: Chart, rooms: Sequence[Room], found: Iterator[tuple[str, Annotation]]) -> list[Furniture]:
    """Those that are in a room, clear of larger ones, and can be stood at and used."""
    pieces: list[Furniture] = []
    for kind, item in sorted(found, key=lambda pair: -pair[1].box.width * pair[1].box.depth):
        middle, like = placing.around(item.box.centre, 0), PIECES[kind]
        if (room := next((room for room in rooms if placing.holds(room.box, middle)), None)) is None:
            continue
        box = _clipped(item.box, room.box)
        if min(box[2:]) < _NARROWEST or any(placing.clash(box, other.box) for other in pieces):
            continue
        if (like.container or _has_top(chart, box)) and (stand := _stand(chart, room.box, box)):
            height = round(item.top, 2)
            pieces.append(Furniture(item.name, kind, room.name, box, height, stand, like.container, like.tap))
    return pieces[: LIMITS["furniture"] - 2]


def _clipped(box: Box, room: Box) -> Box:
    x, y = round(max(box.x, room.x), 2), round(max(box.y, room.y), 2)
    right, bottom = min(box.x + box.width, room.x + room.width), min(box.y + box.depth, room.y + room.depth)
    return Box(float(x), float(y), float(round(right - x, 2)), float(round(bottom - y, 2)))


def _has_top(chart: Chart, box: Box) -> bool:
    (across, down), (xs, ys) = chart.within(box), chart.axes()
    heights = chart.heights[across, down]
    usable = np.where((heights > _LOWEST) & (heights < _HIGHEST), heights, np.nan)
    return largest_level(usable, xs[across], ys[down]) is not None


def _stand(chart: Chart, room: Box, box: Box) -> Point | None:
    """At a long side if possible, and then at the one nearest to the middle of the room."""
    (x, y), across, down = box.centre, box.width / 2 + _ELBOW_ROOM, box.depth / 2 + _ELBOW_ROOM
    sides = [
        (round(x + dx, 2), round(y + dy, 2)) for dx, dy in ((0, down), (0, -down), (across, 0), (-across, 0))
    ]
    free = (side for side in sides if chart.can_stand(side) and placing.holds(room, placing.around(side)))
    return min(
        free, key=lambda side: 10 * math.dist(side, (x, y)) + math.dist(side, room.centre), default=None
    )


def _added(chart: Chart, rooms: Sequence[Room], kind: str, others: Sequence[Furniture]) -> list[Furniture]:
    """On open floor with a way round it, a few strides from the rest."""
    like, free, (xs, ys) = PIECES[kind], chart.walkable.copy(), chart.axes()
    for other in others:
        free[chart.within(other.box)] = free[chart.within(placing.around(other.stand, 1))] = False
    cells = np.argwhere(ndimage.distance_transform_edt(free) * CELL > like.width / 2 + 0.4)
    anchor = others[0].stand if others else rooms[0].box.centre
    for x, y in sorted(((xs[i], ys[j]) for i, j in cells), key=lambda p: abs(math.dist(p, anchor) - 4)):
        box = Box(
            round(float(x) - like.width / 2, 2), round(float(y) - like.depth / 2, 2), like.width, like.depth
        )
        for room in rooms:
            if placing.holds(room.box, box) and (stand := _stand(chart, room.box, box)):
                return [Furniture(kind, kind, room.name, box, like.height, stand, like.container)]
    return []
