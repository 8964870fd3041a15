"""A look over a whole scene, in order to mark a house on it or to check the marks."""

from typing import Any, NamedTuple

import numpy as np

from otherminds.errors import InputError
from otherminds.sim.household.habitat import process
from otherminds.sim.household.habitat.staging import MAX_SPAN, Staged
from otherminds.sim.household.houses.house import Box, Point
from otherminds.sim.jit import Array

CELL = 0.1
"""The side of a cell of the grids, in metres."""
_BORDER, _HEAD_HEIGHT, _PIXELS = 0.8, 1.95, 1000


class Annotation(NamedTuple):
    name: str
    box: Box
    bottom: float
    top: float
    """Both are above the floor."""


class Chart(NamedTuple):
    """The grids cover `area`, and go by x and then y."""

    area: Box
    floor: float
    walkable: Array
    heights: Array
    """Of the first surface below head height, or NaN."""
    regions: list[Annotation]
    objects: list[Annotation]
    picture: Array
    """From above, with the ceiling off."""

    def axes(self) -> tuple[Array, Array]:
        """The middles of the cells."""
        across, down = self.walkable.shape
        return self.area.x + (np.arange(across) + 0.5) * CELL, self.area.y + (np.arange(down) + 0.5) * CELL

    def within(self, box: Box) -> tuple[slice, slice]:
        xs, ys = self.axes()
        across, down = (
            xs.searchsorted([box.x, box.x + box.width]),
            ys.searchsorted([box.y, box.y + box.depth]),
        )
        return slice(*across), slice(*down)

    def can_stand(self, point: Point) -> bool:
        return bool(
            self.walkable[self.within(Box(point[0] - CELL / 2, point[1] - CELL / 2, CELL, CELL))].any()
        )


def scout(staged: Staged) -> Chart:
    child = process.shared()
    with child.lock:
        child.holds = None
        floor = child.call("load", patience=process.OWN_SCENE, **staged.manifest())
        found = child.call("describe")
        low, high = (
            np.round(np.array(end) + side * _BORDER, 1)
            for side, end in zip((-1, 1), found["ends"], strict=True)
        )
        area = Box(*low.tolist(), *(high - low).round(1).tolist())
        if max(area.width, area.depth) > MAX_SPAN:
            raise InputError(
                f"The scene is {area.width:g} by {area.depth:g} m, and the limit is {MAX_SPAN} m a side. "
                "Crop it, or if it isn't in metres, scale it."
            )
        shape = round(area.width / CELL), round(area.depth / CELL)
        marked = ([_annotation(floor, *row) for row in found[key]] for key in ("regions", "objects"))
        chart = Chart(area, floor, np.empty(shape), np.empty(shape), next(marked), next(marked), np.empty(0))
        points = np.stack(np.meshgrid(*chart.axes(), indexing="ij"), -1).reshape(-1, 2).tolist()
        walkable = child.call("walkable", patience=process.OWN_SCENE, points=points)
        heights = child.call(
            "heights", patience=process.OWN_SCENE, points=[[*p, _HEAD_HEIGHT] for p in points]
        )
        size = [max(1, round(_PIXELS * side / max(shape))) for side in shape]
        picture = child.frame(*child.call("overhead", patience=process.OWN_SCENE, box=area, size=size))
    heights = np.array(heights, float).reshape(shape)
    return chart._replace(walkable=np.reshape(walkable, shape), heights=heights, picture=picture)


def _annotation(floor: float, name: str, low: Any, high: Any) -> Annotation:
    return Annotation(
        name, Box(low[0], low[2], high[0] - low[0], high[2] - low[2]), low[1] - floor, high[1] - floor
    )
