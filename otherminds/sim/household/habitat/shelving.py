"""Finding a place for a thing on or in a piece of furniture. All is in the frame of the piece's model."""

import math
from collections.abc import Mapping
from itertools import product
from typing import NamedTuple

import numpy as np

from otherminds.sim.household.habitat.models import Model, Shelf
from otherminds.sim.household.habitat.poses import FIELD_OF_VIEW
from otherminds.sim.household.habitat.shapes import Vector, bounds, moved
from otherminds.sim.jit import Array

_GAP, _STEP, _MOST_STEPS = 0.012, 0.03, 24
_SHOWN, _OVERHANGING, _PILED, _OBSCURED = 0, 1, 3, 9
"""How badly a thing fits."""
_ARM = 0.8
_CROWD = 16
"""More things than this aren't packed afresh, which would be slow."""
_SLENDER, _ASKEW = 0.045, 0.2
"""A thin thing lies askew, so that it can't fall between two rows of pixels."""
_IN_FRAME = math.tan(math.radians(FIELD_OF_VIEW / 2)) * 0.95


class Place(NamedTuple):
    middle: Array
    half: Array
    """Of the upright box round it."""
    yaw: float
    fit: int


class _Pull(NamedTuple):
    """How to pack: from what share of the way across a shelf, and which way round to try things first."""

    across: float
    turn: float


_PULLS = (_Pull(0.5, 0), _Pull(0, 0), _Pull(0, math.pi / 2))


class Shelving:
    """`camera` is the matrix from the model to the user's eye, which looks along -z."""

    def __init__(self, model: Model, camera: Array) -> None:
        self.places: dict[int, Place] = {}
        self._shelves, self._camera, self._eye = model.shelves, camera, np.linalg.inv(camera)[:3, 3]
        opened = [part for leaf in model.leaves for part in moved(leaf.mesh, leaf.opened)]
        self._solids = bounds([*model.body, *opened])

    def hold(self, sizes: Mapping[int, Vector]) -> None:
        """Have just these things. Those that were here stay put, unless packing afresh shows more."""
        kept = {thing: place for thing, place in self.places.items() if thing in sizes and place.fit < _PILED}
        tries = []
        for pull in _PULLS if len(sizes) <= _CROWD else _PULLS[:1]:
            self.places = kept if pull == _PULLS[0] else {}
            for thing in sorted(sizes.keys() - self.places, key=lambda t: (-sizes[t][0] * sizes[t][1], t)):
                self.places[thing] = self._place(sizes[thing], pull)
            tries.append((sum(place.fit for place in self.places.values()), self.places))
            if tries[-1][0] == _SHOWN:
                break
        self.places = min(tries, key=lambda made: made[0])[1]

    def _place(self, size: Vector, pull: _Pull) -> Place:
        """In view of the user and hiding nothing else; failing that, anywhere; failing that, on a pile."""
        tilt, spare = _ASKEW * (min(size[:2]) < _SLENDER), None
        for fit, shelf in product((_SHOWN, _OVERHANGING), self._shelves):
            for yaw in (tilt + pull.turn, tilt + math.pi / 2 - pull.turn):
                half = _half(size, yaw)
                points = self._free(_grid(shelf, half, pull, overhang=bool(fit)), half)
                if len(points) and spare is None:
                    spare = Place(points[0], half, yaw, _OBSCURED)
                # The best few nearly always do, and checking all would take most of the time.
                for some in (points[:8], points[8:]):
                    if len(seen := self._in_view(some, half)):
                        return Place(seen[0], half, yaw, fit)
        return spare or self._pile(size)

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

    def _pile(self, size: Vector) -> Place:
        """On the broadest and lowest thing that has room above it."""
        others, shelf, half = self._others(), self._shelves[0], _half(size, 0)
        if not len(others):
            middle = np.array([sum(shelf.x) / 2, shelf.y + half[1], shelf.z[0] + half[2]])
            return Place(middle, half, 0, _OBSCURED)
        points = others.mean(1)
        points[:, 1] = others[:, 1, 1] + half[1]
        points = points[np.argsort(points[:, 1] - np.ptp(others[..., ::2], axis=1).min(1), kind="stable")]
        for point, yaw in product(points, (0, math.pi / 2)):
            if len(self._free(point[None], _half(size, yaw))):
                return Place(point, _half(size, yaw), yaw, _PILED)
        return Place(points[points[:, 1].argmax()], half, 0, _OBSCURED)


def largest_level(heights: Array, xs: Array, zs: Array) -> Shelf | None:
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


def _grid(shelf: Shelf, half: Array, pull: _Pull, overhang: bool) -> Array:
    """Where the middle could be, best first: with tall things toward the back."""
    side, front = (0.6, 0.2) if overhang else (1, 1)
    across = shelf.x[0] + side * half[0], shelf.x[1] - side * half[0]
    along = shelf.z[0] + half[2], shelf.z[1] - front * half[2]
    if across[0] > across[1] or along[0] > along[1]:
        return np.empty((0, 3))
    axes = [np.linspace(a, b, min(_MOST_STEPS, int((b - a) / _STEP) + 2)) for a, b in (across, along)]
    x, z = (grid.ravel() for grid in np.meshgrid(*axes))
    wanted = max(shelf.z[0], shelf.z[1] - _ARM) if half[1] > 0.04 else shelf.z[1]
    order = np.argsort(
        abs(x - np.interp(pull.across, (0, 1), shelf.x)) + 0.7 * abs(z - wanted), kind="stable"
    )
    return np.stack([x, np.full(len(x), shelf.y + half[1]), z], 1)[order]


def _crosses(start: Array, ends: Array, low: Array, high: Array) -> Array:
    """Whether each line passes through each box."""
    ray = np.where(ends == start, 1e-9, ends - start)
    near, far = (low - start) / ray, (high - start) / ray
    enters, leaves = np.minimum(near, far).max(-1), np.maximum(near, far).min(-1)
    return (enters < leaves) & (enters < 1) & (leaves > 0)
