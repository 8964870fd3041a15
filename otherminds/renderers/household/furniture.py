"""Furniture from above. Each piece is drawn in metres with its back at the top, and then turned."""

import math
from collections.abc import Callable
from functools import lru_cache

import pygame
from pygame import Surface, Vector2

from otherminds.renderers import palette
from otherminds.renderers.household.plan import facing
from otherminds.renderers.palette import Colour, mix
from otherminds.renderers.pen import Pen
from otherminds.sim.household.houses.house import Furniture

_WOOD, _WALNUT, _ENAMEL, _STONE = (178, 132, 92), (142, 102, 80), (200, 212, 230), (132, 144, 172)
_FABRIC, _QUILT, _LINEN, _WATER = (78, 148, 150), (128, 118, 204), (232, 234, 244), (84, 144, 200)
_INSIDE = (22, 24, 36)
_SWING = 0.5
"""Room around a piece for its doors."""


@lru_cache(maxsize=256)
def furniture(piece: Furniture, scale: float, ajar: float) -> Surface:
    """Centred on the piece. `ajar` runs from 0, shut, to 1, wide open."""
    front = facing(piece)
    across, deep = (piece.box.depth, piece.box.width) if front.x else (piece.box.width, piece.box.depth)
    size = math.ceil((across + 2 * _SWING) * scale), math.ceil((deep + 2 * _SWING) * scale)
    pen = Pen(size, scale)
    x, y = (size[0] / scale - across) / 2, (size[1] / scale - deep) / 2
    top = _Top(pen, x, y, across, deep)
    if piece.container:
        _container(top, piece.kind, ajar)
    elif piece.tap:
        _sink(top)
    else:
        _SURFACES.get(piece.kind, _table)(top)
    return pygame.transform.rotate(pen.finish(), round(front.angle_to((0, 1))))


class _Top:
    """Draws in fractions of a piece's width and depth. Radii and line widths stay in metres."""

    def __init__(self, pen: Pen, x: float, y: float, across: float, deep: float) -> None:
        self.pen, self._x, self._y, self.across, self.deep = pen, x, y, across, deep

    def at(self, x: float, y: float) -> tuple[float, float]:
        return self._x + x * self.across, self._y + y * self.deep

    def box(
        self, colour: Colour, x: float, y: float, across: float, deep: float, radius: float = 0.04
    ) -> None:
        self.pen.box(colour, *self.at(x, y), across * self.across, deep * self.deep, radius)

    def slab(self, colour: Colour, radius: float = 0.06) -> None:
        self.box(_shade(colour), 0, 0, 1, 1, radius)
        self.pen.box(
            colour, self._x + 0.04, self._y + 0.04, self.across - 0.08, self.deep - 0.08, radius * 0.7
        )


def _shade(colour: Colour, share: float = 0.3) -> Colour:
    return mix(colour, palette.PAGE, share)


def _container(top: _Top, kind: str, ajar: float) -> None:
    appliance = kind in ("fridge", "dishwasher", "washer")
    colour = _ENAMEL if appliance else _STONE if "cabinet" in kind else _WALNUT
    front, inside = mix(colour, palette.INK, 0.3), mix(colour, _INSIDE, ajar)
    if kind in ("drawer", "dresser", "filing cabinet", "dishwasher"):
        out = 0.3 * ajar / top.deep
        top.box(front, 0.06, 0.5, 0.88, 0.5 + out)
        top.box(inside, 0.15, 0.5, 0.7, 0.4 + out, 0.02)
        top.slab(colour)
        top.pen.line(front, [top.at(0.07, 0.94 + out), top.at(0.93, 0.94 + out)], 0.09)
        top.pen.line(palette.INK, [top.at(0.36, 1.04 + out), top.at(0.64, 1.04 + out)], 0.05)
    else:
        top.slab(colour)
        _doors(top, front, ajar)
    if ajar:
        top.box(inside, 0.12, 0.14, 0.76, 0.76, 0.03)
    elif kind == "fridge":
        centre = Vector2(top.at(0.5, 0.45))
        for angle in (30, 90, 150):
            arm = Vector2(0.16, 0).rotate(angle)
            top.pen.line(_WATER, [(end.x, end.y) for end in (centre - arm, centre + arm)], 0.04)
    elif appliance:
        top.pen.oval(_STONE, *top.at(0.5, 0.45), 0.18)
        top.pen.oval(_WATER, *top.at(0.5, 0.45), 0.12)
    else:
        top.box(_shade(colour, 0.16), 0.14, 0.2, 0.72, 0.52, 0.02)


def _doors(top: _Top, colour: Colour, ajar: float) -> None:
    sides = (1, -1) if top.across > 0.65 else (1,)
    leaf = top.across * 0.9 / len(sides) - 0.03
    for side in sides:
        hinge = Vector2(top.at(0.5 - side * 0.46, 0.94))
        way = Vector2(side, 0).rotate(side * 112 * ajar)
        edge = hinge + way * (leaf + (min(leaf, _SWING - 0.1) - leaf) * ajar)
        top.pen.line(colour, [(hinge.x, hinge.y), (edge.x, edge.y)], 0.09)
        knob = edge - way * 0.06 + way.rotate(side * 90) * 0.06
        top.pen.oval(palette.INK, knob.x, knob.y, 0.04)


def _sink(top: _Top) -> None:
    top.slab(_ENAMEL, 0.1)
    top.box(_WATER, 0.16, 0.26, 0.68, 0.58, 0.12)
    top.pen.oval(_shade(_WATER, 0.5), *top.at(0.5, 0.62), 0.045)
    top.pen.line(_shade(_STONE), [top.at(0.34, 0.14), top.at(0.66, 0.14)], 0.06)
    top.pen.line(palette.INK, [top.at(0.5, 0.12), top.at(0.5, 0.42)], 0.07)


def _table(top: _Top) -> None:
    top.slab(_WOOD, 0.1)
    for y in (0.35, 0.65):
        top.pen.line(_shade(_WOOD, 0.14), [top.at(0.1, y), top.at(0.9, y)], 0.025)


def _dining_table(top: _Top) -> None:
    for x in (0, 1):
        left, back = top.at(x, 0.5)
        top.pen.box(_FABRIC, left - 0.2, back - 0.18, 0.4, 0.36, 0.1)
    _table(top)


def _counter(top: _Top) -> None:
    top.slab(_STONE)
    top.box(_shade(_STONE, 0.7), 0.5, 0.16, 0.42, 0.68)
    for x in (0.61, 0.81):
        for y in (0.34, 0.66):
            top.pen.oval((214, 110, 84), *top.at(x, y), 0.065)


def _seat(top: _Top) -> None:
    top.box(_shade(_FABRIC), 0, 0, 1, 1, 0.16)
    seats, arm = max(round(top.across / 0.7), 1), 0.16 / top.across
    for i in range(seats):
        pitch = (1 - 2 * arm) / seats
        top.box(mix(_FABRIC, palette.INK, 0.15), arm + pitch * (i + 0.03), 0.3, pitch * 0.94, 0.68, 0.08)


def _bed(top: _Top) -> None:
    top.box(_WALNUT, 0, 0, 1, 1, 0.08)
    top.box(_shade(_LINEN, 0.2), 0.04, 0.05, 0.92, 0.5)
    for x in (0.1, 0.53):
        top.box(_LINEN, x, 0.09, 0.37, 0.15, 0.09)
    top.box(_QUILT, 0.02, 0.31, 0.96, 0.67, 0.08)
    top.box(mix(_QUILT, _LINEN, 0.45), 0.02, 0.31, 0.96, 0.11)


def _bookshelf(top: _Top) -> None:
    top.box(_WALNUT, 0, 0, 1, 1)
    for i, colour in enumerate(palette.BLOCKS.values()):
        top.box(_shade(colour), 0.07 + i * 0.11, 0.16, 0.085, 0.7 - i % 3 * 0.1, 0)


def _desk(top: _Top) -> None:
    top.slab(_WOOD)
    top.box(_shade(_FABRIC), 0.25, 0.34, 0.5, 0.5)


_SURFACES: dict[str, Callable[[_Top], None]] = {
    "counter": _counter,
    "sofa": _seat,
    "armchair": _seat,
    "bed": _bed,
    "bookshelf": _bookshelf,
    "desk": _desk,
    "dining table": _dining_table,
    "kitchen table": _dining_table,
}
"""Any other surface is drawn as a table."""
