"""Rooms and doors. A scene's regions have walls between them and may overlap, but a plan's rooms touch."""

from collections.abc import Iterable, Sequence
from itertools import combinations

import numpy as np
from scipy import ndimage
from scipy.sparse.csgraph import connected_components

from otherminds.files.models import fold
from otherminds.sim.household.files.spelling import LIMITS, MAX_SIDE
from otherminds.sim.household.habitat.scouting import CELL, Chart
from otherminds.sim.household.houses import placing
from otherminds.sim.household.houses.house import Box, Door, Point, Room

_WALL, _LEAST_FLOOR = 0.5, 0.5
"""Edges this near are the two faces of one wall; and a room has so many square metres to walk on."""


def rooms_of(chart: Chart) -> tuple[list[Room], list[Door]]:
    """The largest group that doors join. With no regions, all the floor is one room, as far as may be."""
    regions = [region for region in chart.regions if region.bottom < 1 < region.top]
    names, boxes = [region.name for region in regions], _apart(_aligned([region.box for region in regions]))
    kept = [(name, box) for name, box in zip(names, boxes, strict=True) if _roomy(chart, box)]
    kept = kept[: LIMITS["rooms"]] or [("room", box) for box in _tiles(chart) if _roomy(chart, box)]
    rooms = list(map(Room, numbered(name for name, _ in kept), (box for _, box in kept)))
    joins, doors = np.zeros((len(rooms), len(rooms)), bool), []
    for (i, first), (j, second) in combinations(enumerate(rooms), 2):
        if (wall := placing.shared_wall(first.box, second.box)) and (at := _way_through(chart, wall)):
            joins[i, j] = True
            doors.append(Door((first.name, second.name), at))
    groups = connected_components(joins, directed=False)[1]
    rooms = [room for room, group in zip(rooms, groups, strict=True) if group == np.bincount(groups).argmax()]
    return rooms, [door for door in doors if door.rooms[0] in {room.name for room in rooms}]


def numbered(names: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """Plain words, and each different: "bed", "bed 2"."""
    made, taken = list[str](), set(taken)
    for name in names:
        plain = (
            " ".join("".join(c if c.isalpha() else " " for c in fold(name)).split())[:30].strip() or "room"
        )
        choices = (plain if count == 1 else f"{plain} {count}" for count in range(1, 10**6))
        made.append(next(choice for choice in choices if choice not in taken))
        taken.add(made[-1])
    return made


def _aligned(boxes: Sequence[Box]) -> list[Box]:
    edges = np.array([[(b.x, b.x + b.width), (b.y, b.y + b.depth)] for b in boxes]).reshape(-1, 2, 2)
    for axis in range(2):
        lines, start = edges[:, axis], -np.inf
        for line in np.unique(lines):
            if line > start + _WALL:
                start, near = line, (lines >= line) & (lines <= line + _WALL)
                lines[near] = round((line + lines[near].max()) / 2, 2)
    return [_between(left, top, right, bottom) for (left, right), (top, bottom) in edges.tolist()]


def _apart(boxes: list[Box]) -> list[Box]:
    """Where two overlap, the larger keeps its largest side."""
    order = sorted(range(len(boxes)), key=lambda i: boxes[i].width * boxes[i].depth)
    for small, large in combinations(order, 2):
        if placing.clash(hole := boxes[small], box := boxes[large]):
            right, bottom = box.x + box.width, box.y + box.depth
            sides = (
                _between(box.x, box.y, hole.x, bottom),
                _between(hole.x + hole.width, box.y, right, bottom),
                _between(box.x, box.y, right, hole.y),
                _between(box.x, hole.y + hole.depth, right, bottom),
            )
            boxes[large] = max(sides, key=lambda side: side.width * side.depth)
    return boxes


def _between(left: float, top: float, right: float, bottom: float) -> Box:
    return Box(round(left, 2), round(top, 2), round(max(0, right - left), 2), round(max(0, bottom - top), 2))


def _tiles(chart: Chart) -> list[Box]:
    x, y, width, depth = chart.area
    xs, ys = (
        np.linspace(a, a + side, int(side // MAX_SIDE) + 2).round(1) for a, side in ((x, width), (y, depth))
    )
    return [
        _between(*map(float, (xs[i], ys[j], xs[i + 1], ys[j + 1])))
        for i, j in np.ndindex(len(xs) - 1, len(ys) - 1)
    ]


def _roomy(chart: Chart, box: Box) -> bool:
    floor = chart.walkable[chart.within(box)].sum() * CELL**2
    return floor >= _LEAST_FLOOR and min(box[2:]) >= 0.5 and max(box[2:]) <= MAX_SIDE


def _way_through(chart: Chart, wall: Box) -> Point | None:
    """The middle of the longest stretch where the navmesh crosses a wall."""
    upright = wall.depth > wall.width
    strip = (
        wall._replace(x=wall.x - 2 * CELL, width=4 * CELL)
        if upright
        else wall._replace(y=wall.y - 2 * CELL, depth=4 * CELL)
    )
    cells = chart.within(strip)
    stretches, count = ndimage.label(chart.walkable[cells].all(axis=0 if upright else 1))
    if not count:
        return None
    longest = stretches == 1 + np.bincount(stretches)[1:].argmax()
    middle = round(float(chart.axes()[upright][cells[upright]][longest].mean()), 2)
    return (wall.x, middle) if upright else (middle, wall.y)
