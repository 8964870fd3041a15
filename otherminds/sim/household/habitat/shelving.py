"""Finding a place for a thing on or in a piece of furniture. All is in the frame of the piece's model."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from otherminds.sim.household.habitat.models import Model, Shelf
from otherminds.sim.household.habitat.poses import FIELD_OF_VIEW
from otherminds.sim.household.habitat.shapes import Vector, bounds, moved
from otherminds.sim.jit import Array

_GAP, _STEP, _MOST_STEPS = 0.012, 0.03, 24
_SLENDER, _ASKEW = 0.045, 0.2
"""A thin thing lies askew, so that it can't fall between two rows of pixels."""
_IN_FRAME = math.tan(math.radians(FIELD_OF_VIEW / 2)) * 0.95


class Place(NamedTuple):
    middle: Array
    half: Array
    """Of the upright box round it."""
    yaw: float
    piled: bool = False


class Shelving:
    """`camera` is the matrix from the model to the user's eye, which looks along -z."""

    def __init__(self, model: Model, camera: Array) -> None:
        self.places: dict[int, Place] = {}
        self._shelves, self._camera, self._eye = model.shelves, camera, np.linalg.inv(camera)[:3, 3]
        opened = [part for leaf in model.leaves for part in moved(leaf.mesh, leaf.opened)]
        self._solids = bounds([*model.body, *opened])

    def put(self, thing: int, size: Vector) -> Place:
        """In view of the user and hiding nothing else; failing that, anywhere; failing that, on a pile."""
        tilt, spare = _ASKEW * (min(size[:2]) < _SLENDER), None
        for shelf in self._shelves:
            for yaw in (tilt, tilt + math.pi / 2):
                half = _half(size, yaw)
                points = self._free(_grid(shelf, half), half)
                if len(points) and spare is None:
                    spare = Place(points[0], half, yaw)
                # The best few nearly always do, and checking all would take most of the time.
                for some in (points[:8], points[8:]):
                    if len(seen := self._in_view(some, half)):
                        return self.places.setdefault(thing, Place(seen[0], half, yaw))
        return self.places.setdefault(thing, spare or self._pile(_half(size, 0)))

    def _others(self) -> Array:
        return np.array([(p.middle - p.half, p.middle + p.half) for p in self.places.values()]).reshape(
            -1, 2, 3
        )

    def _free(self, points: Array, half: Array) -> Array:
        boxes = np.concatenate(
            [self._solids, self._others() + np.array([[-_GAP, 0, -_GAP], [_GAP, 0, _GAP]])]
        )
        low, high = boxes[:, 0] - half + 1e-4, boxes[:, 1] + half - 1e-4
        level = (low[:, 1] < points[:1, 1]) & (points[:1, 1] < high[:, 1]) if len(points) else slice(0)
        return points[~((points[:, None] > low[level]) & (points[:, None] < high[level])).all(2).any(1)]

    def _in_view(self, points: Array, half: Array) -> Array:
        if not len(points):
            return points
        x, y, z = (points @ self._camera[:3, :3].T + self._camera[:3, 3]).T
        points, others = points[np.maximum(abs(x), abs(y)) < -z * _IN_FRAME], self._others()
        if not len(points):
            return points
        boxes = np.concatenate([self._solids, others])
        boxes = boxes[boxes[:, 1, 1] > points[0, 1] - half[1] + 1e-3]  # What it lies on can't hide it.
        hidden = _crosses(self._eye, points[:, None], boxes[:, 0] - _GAP, boxes[:, 1] + _GAP).any(1)
        reach = half + _GAP
        hiding = _crosses(self._eye, others.mean(1), points[:, None] - reach, points[:, None] + reach).any(1)
        return points[~hidden & ~hiding]

    def _pile(self, half: Array) -> Place:
        """On the broadest thing that has nothing on it yet."""
        others, shelf = self._others(), self._shelves[0]
        middles, tops = others.mean(1), others[:, 1, 1]
        bare = [
            i
            for i, m in enumerate(middles)
            if not ((middles[:, ::2] == m[::2]).all(1) & (tops > tops[i])).any()
        ]
        if not bare:
            return Place(np.array([sum(shelf.x) / 2, shelf.y + half[1], sum(shelf.z) / 2]), half, 0)
        under = max(bare, key=lambda i: np.ptp(others[i, :, ::2], axis=0).min() - tops[i])
        return Place(np.array([middles[under, 0], tops[under] + half[1], middles[under, 2]]), half, 0, True)


def largest_level(heights: Array, xs: Sequence[float], zs: Sequence[float]) -> Shelf | None:
    """The largest rectangle of one height in a grid of soundings, which are NaN where there is nothing."""
    best, most = None, 0
    for level in np.unique(heights[~np.isnan(heights)].round(2)):
        flat = np.abs(heights - level) < 0.012
        for first in range(len(xs) if flat.sum() > most else 0):
            for last, rows in enumerate(np.logical_and.accumulate(flat[first:]), first):
                edges = np.flatnonzero(np.diff(rows, prepend=False, append=False)).reshape(-1, 2)
                for start, end in edges:
                    if (area := (last - first) * (end - 1 - start)) > most:
                        top = float(np.median(heights[first : last + 1, start:end]))
                        best, most = Shelf((xs[first], xs[last]), top, (zs[start], zs[end - 1])), area
    return best


def _half(size: Vector, yaw: float) -> Array:
    (width, depth, height), cos, sin = size, abs(math.cos(yaw)), abs(math.sin(yaw))
    return np.array([width * cos + depth * sin, height, width * sin + depth * cos]) / 2


def _grid(shelf: Shelf, half: Array) -> Array:
    """Where the middle could be, best first: from the centre outward, with tall things toward the back."""
    axes = []
    for (low, high), reach in ((shelf.x, half[0]), (shelf.z, half[2])):
        if (room := high - low - 2 * reach) < 0:
            return np.empty((0, 3))
        axes.append(np.linspace(low + reach, high - reach, min(_MOST_STEPS, int(room / _STEP) + 2)))
    x, z = (grid.ravel() for grid in np.meshgrid(*axes))
    wanted = shelf.z[0] if half[1] > 0.04 else shelf.z[1]
    order = np.argsort(abs(x - sum(shelf.x) / 2) + 0.7 * abs(z - wanted), kind="stable")
    return np.stack([x, np.full(len(x), shelf.y + half[1]), z], 1)[order]


def _crosses(start: Array, ends: Array, low: Array, high: Array) -> Array:
    """Whether each line passes through each box."""
    ray = np.where(ends == start, 1e-9, ends - start)
    near, far = (low - start) / ray, (high - start) / ray
    enters, leaves = np.minimum(near, far).max(-1), np.maximum(near, far).min(-1)
    return (enters < leaves) & (enters < 1) & (leaves > 0)
