"""Meshes from boxes and turned shapes. y is up, and a model's front faces +z.

Light is baked into the vertices' colours. That looks the same in any scene and on any renderer, and
costs a software renderer far less than lighting each pixel would.
"""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from otherminds.sim.jit import Array

Span = tuple[float, float]
Vector = tuple[float, float, float]

_SUN = np.array([0.33, 0.82, 0.47])
_CORNERS = np.array(
    [
        [int(bit) for bit in corner]
        for face in (
            *("100 110 111 101", "000 001 011 010", "010 011 111 110"),
            *("000 100 101 001", "001 101 111 011", "000 010 110 100"),
        )
        for corner in face.split()
    ]
)
_NORMALS = np.repeat([[1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0], [0, 0, 1], [0, 0, -1]], 4, axis=0)
_AXES = {"x": [1, 2, 0], "y": [0, 1, 2], "z": [2, 0, 1]}


class Part(NamedTuple):
    """A mesh that Bullet may take to be convex. Each four vertices are a face."""

    vertices: Array
    colours: Array

    def moved(self, matrix: Array) -> "Part":
        return self._replace(vertices=self.vertices @ matrix[:3, :3].T + matrix[:3, 3])


Mesh = list[Part]


def rgb(colour: int) -> Array:
    return np.array([colour >> 16, colour >> 8 & 255, colour & 255], float)


def shade(colour: int, share: float) -> int:
    red, green, blue = np.clip(rgb(colour) * share, 0, 255).astype(int).tolist()
    return red << 16 | green << 8 | blue


def both(half: float, middle: float = 0.0) -> Span:
    return middle - half, middle + half


def box(x: Span, y: Span, z: Span, colour: int) -> Part:
    ends = np.sort([x, y, z])
    part = _lit(ends[np.arange(3), _CORNERS], _NORMALS, colour)
    # A little darker toward the foot, which tells apart two faces that look the same way.
    return part._replace(colours=part.colours * (0.93 + 0.07 * _CORNERS[:, 1:2]))


def turned(profile: Sequence[Span], at: Vector, colour: int, axis: str = "y", sides: int = 12) -> Part:
    """A line of (radius, height) spun about an axis. It runs up the outside, and then down any inside."""
    line, angles = np.array(profile, float), np.linspace(0, math.tau, sides + 1) + math.pi / sides
    rise = np.diff(line, axis=0)
    outward = rise[:, ::-1] * (1, -1) / np.maximum(np.hypot(*rise.T), 1e-9)[:, None]
    ring, side = (index.ravel()[:, None] for index in np.indices((len(rise), sides)))
    rings, turns = ring + np.array([0, 0, 1, 1]), angles[side + np.array([0, 1, 1, 0])]

    def spun(flat: Array) -> Array:
        points = np.broadcast_arrays(flat[..., 0] * np.sin(turns), flat[..., 1], flat[..., 0] * np.cos(turns))
        return np.stack(points, -1).reshape(-1, 3)[:, _AXES[axis]]

    return _lit(spun(line[rings]) + at, spun(outward[ring]), colour)


def rod(radius: float, length: float, at: Vector, colour: int, axis: str = "y", sides: int = 8) -> Part:
    """It starts `at` a point, and runs along the axis."""
    return turned([(0, 0), (radius, 0), (radius, length), (0, length)], at, colour, axis, sides)


def ball(radii: Vector, at: Vector, colour: int, sides: int = 10) -> Part:
    angles = np.linspace(0, math.pi, sides // 2 + 2)
    unit = turned(list(zip(np.sin(angles), -np.cos(angles), strict=True)), (0, 0, 0), colour, sides=sides)
    return _lit(unit.vertices * radii + at, unit.vertices, colour)


def pad(x: Span, y: Span, z: Span, colour: int, soft: float = 0.03) -> Part:
    """A box whose upper edges are rounded off."""
    whole = box(x, y, z, colour)
    size = np.ptp(whole.vertices, axis=0)
    soft, middle = min(soft, *size / 2), whole.vertices.mean(0)
    sides = whole.vertices[[*range(8), *range(16, 24)]].reshape(4, 4, 3)
    upper = sides[..., 1:2] > middle[1]
    inward = -np.sign(sides - middle) * (soft, 0, soft)
    walls, brow = (
        sides - upper * (0, soft, 0),
        np.where(upper, sides + inward, sides + np.array([0, size[1] - soft, 0])),
    )
    top = whole.vertices[8:12] - np.sign(whole.vertices[8:12] - middle) * (soft, 0, soft)
    out = _NORMALS[[*range(8), *range(16, 24)]]
    normals = [out, np.where(upper.reshape(-1, 1), (0, 1, 0), out), _NORMALS[8:16]]
    vertices = [walls.reshape(-1, 3), brow.reshape(-1, 3), top, whole.vertices[12:16]]
    return _lit(np.concatenate(vertices), np.concatenate(normals), colour)


def placed(at: Vector, angle: float = 0.0, axis: str = "y") -> Array:
    """The matrix that turns a model about its origin, and then puts that `at` a point."""
    matrix, (first, second) = np.eye(4), {"x": (1, 2), "y": (2, 0), "z": (0, 1)}[axis]
    matrix[first, first] = matrix[second, second] = math.cos(angle)
    matrix[second, first], matrix[first, second], matrix[:3, 3] = math.sin(angle), -math.sin(angle), at
    return matrix


def hinged(pivot: Vector, angle: float, axis: str = "y") -> Array:
    return placed(pivot, angle, axis) @ placed((-pivot[0], -pivot[1], -pivot[2]))


def moved(mesh: Iterable[Part], matrix: Array) -> Mesh:
    return [part.moved(matrix) for part in mesh]


def joined(mesh: Iterable[Part]) -> Part:
    return Part(*map(np.concatenate, zip(*mesh, strict=True)))


def bounds(mesh: Iterable[Part]) -> Array:
    """Parts × least or greatest corner × axis."""
    return np.array([[part.vertices.min(0), part.vertices.max(0)] for part in mesh]).reshape(-1, 2, 3)


def _lit(vertices: Array, normals: Array, colour: int) -> Part:
    return Part(vertices, (0.76 + 0.28 * normals @ _SUN)[:, None] * rgb(colour))
