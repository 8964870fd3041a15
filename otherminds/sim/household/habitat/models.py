"""What a model of a piece of furniture is made of."""

from collections.abc import Sequence
from typing import NamedTuple

from otherminds.sim.household.habitat.shapes import Mesh, Span, both, box, rod
from otherminds.sim.jit import Array

OAK, WALNUT, PINE, WHITE, STEEL, BLACK = 0xC9975B, 0x8A5A3A, 0xE2BF8A, 0xF4F2EC, 0xBFC6CC, 0x2B2D31
SAGE, STONE, BRASS = 0x8FAE9B, 0xE6E0D4, 0xD8B25A
BOARD = 0.025


class Size(NamedTuple):
    """The origin is on the floor, under the middle."""

    width: float
    depth: float
    height: float

    def across(self, inset: float = 0.0) -> Span:
        return both(self.width / 2 - inset)

    def along(self, inset: float = 0.0) -> Span:
        return both(self.depth / 2 - inset)

    @property
    def front(self) -> float:
        return self.depth / 2


class Shelf(NamedTuple):
    """A level rectangle on which things can lie. In a container, it is where it is when open."""

    x: Span
    y: float
    z: Span


class Leaf(NamedTuple):
    """A door, a drawer or a lid."""

    mesh: Mesh
    opened: Array
    """The matrix that opens it."""


class Model(NamedTuple):
    body: Mesh
    shelves: Sequence[Shelf]
    leaves: Sequence[Leaf] = ()


def top_of(size: Size) -> Shelf:
    return Shelf(size.across(0.02), size.height, size.along(0.02))


def legs(size: Size, height: float, colour: int, half: float = 0.022) -> Mesh:
    xs, zs = size.across(half + 0.02), size.along(half + 0.02)
    return [box(both(half, x), (0, height), both(half, z), colour) for x in xs for z in zs]


def bar(x: float, y: float, z: float, length: float, axis: str = "x", colour: int = STEEL) -> Mesh:
    """A handle, whose middle is at a point of a front."""
    start = (x - length / 2, y, z + 0.012) if axis == "x" else (x, y - length / 2, z + 0.012)
    return [rod(0.011, length, start, colour, axis, sides=6)]
