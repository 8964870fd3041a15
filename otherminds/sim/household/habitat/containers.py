"""Furniture that opens."""

import math
from collections.abc import Callable
from functools import partial

from otherminds.sim.household.habitat.models import (
    BLACK,
    BOARD,
    BRASS,
    OAK,
    PINE,
    SAGE,
    STEEL,
    STONE,
    WALNUT,
    WHITE,
    Leaf,
    Model,
    Shelf,
    Size,
    bar,
)
from otherminds.sim.household.habitat.shapes import Mesh, Span, both, box, hinged, placed, rod, shade

_PLINTH, _IN_SIGHT = 0.08, 1.3


def container(kind: str, size: Size) -> Model:
    """A kind of the user's own is a cupboard, or a chest if it is low."""
    if size.height < 0.55 or (kind == "chest" and size.height < 1):
        return _chest(size)
    if size.height > _IN_SIGHT and kind in _LOW:
        return _cupboard(WHITE, STEEL, size)
    return (_LOW | _CUPBOARDS).get(kind, partial(_cupboard, OAK, BRASS))(size)


def tray(size: Size) -> Model:
    """For a container in a user's scene, whose inside is unknown: a tray that comes out of its front."""
    y, z = min(0.9, max(0.15, size.height - 0.15)), (size.front, size.front + 0.34)
    x = both(max(0.25, min(0.6, size.width / 2)))
    return Model([], [Shelf(x, y, z)], [Leaf([box(x, (y - BOARD, y), z, PINE)], placed((0, 0, 0)))])


def _carcass(size: Size, colour: int, inside: int, top: int | None = None) -> Mesh:
    """A hollow box that is open at the front."""
    (left, right), back, height = size.across(), -size.front, size.height
    z, x = (back, size.front - BOARD), size.across(BOARD)
    return [
        box((left, x[0]), (0, height - BOARD), z, colour),
        box((x[1], right), (0, height - BOARD), z, colour),
        box(x, (0, _PLINTH), z, shade(inside, 0.85)),
        box(x, (_PLINTH, height - BOARD), (back, back + 0.01), shade(inside, 0.75)),
        box((left, right), (height - BOARD, height), size.along(), colour if top is None else top),
    ]


def _front(size: Size, x: Span, y: Span, colour: int) -> Mesh:
    """A panelled door or drawer front."""
    panel = (min(x) + 0.05, max(x) - 0.05), (y[0] + 0.05, y[1] - 0.05), (size.front, size.front + 0.002)
    return [box(x, y, (size.front - BOARD, size.front), colour), box(*panel, shade(colour, 0.93))]


def _inner_shelves(size: Size, colour: int) -> tuple[Mesh, list[Shelf]]:
    count, x = max(1, round((size.height - _PLINTH) / 0.42)), size.across(BOARD)
    levels = [_PLINTH + i * (size.height - _PLINTH) / count for i in range(count)]
    z = (0.01 - size.front, size.front - BOARD - 0.005)
    boards = [box(x, (y - 0.018, y), z, colour) for y in levels[1:]]
    return boards, [Shelf(x, y, z) for y in sorted(levels, key=lambda y: abs(y - 1)) if y <= _IN_SIGHT]


def _cupboard(colour: int, handle: int, size: Size, inside: int = PINE) -> Model:
    boards, shelves = _inner_shelves(size, inside)
    y, half, leaves = (_PLINTH - 0.02, size.height - BOARD - 0.004), size.width / 2 - 0.003, []
    grip = min(1.05, size.height * 0.7)
    for side, edge in [(-1, -0.003), (1, 0.003)] if size.width > 0.65 else [(1, -half)]:
        door = _front(size, (edge, side * half), y, colour)
        door += bar(edge + side * 0.03, grip, size.front, min(0.3, size.height / 6), "y", handle)
        leaves.append(Leaf(door, hinged((side * half, 0, size.front), side * math.radians(95))))
    return Model([*_carcass(size, colour, inside), *boards], shelves, leaves)


def _fridge(size: Size) -> Model:
    model = _cupboard(0xE4EAEE, 0x8D979E, size, inside=0xEAF6FF)
    door, y = model.leaves[-1].mesh, size.height * 0.74
    door[1] = box(size.across(0.004), both(0.006, y), both(0.003, size.front), 0x6B747A)
    door.append(box((0.02, 0.13), (y - 0.24, y - 0.1), both(0.003, size.front), 0xF6DF7B))  # A note.
    return model


def _slide(size: Size, floor: float, wall: float, colour: int) -> tuple[Mesh, Shelf, float]:
    """An open box on runners, its floor once it is pulled out, and how far that is."""
    (left, right), z = size.across(BOARD + 0.004), (0.02 - size.front, size.front - BOARD)
    out, y, dark = min(0.42, z[1] - z[0] - 0.005), (floor, floor + wall), shade(colour, 0.9)
    parts = [box((left, right), (floor - 0.018, floor), z, colour)]
    parts += [box((x, x + 0.008), y, z, dark) for x in (left, right - 0.008)]
    return parts, Shelf((left, right), floor, (z[0] + out, z[1] + out)), out


def _drawers(colour: int, top: int, handle: int, size: Size) -> Model:
    """The top one opens."""
    rows, x = max(1, round(size.height / 0.24)), size.across(0.003)
    step, fronts = (size.height - BOARD - _PLINTH) / rows, []
    for row in range(rows):
        y = (_PLINTH + row * step + 0.003, _PLINTH + (row + 1) * step - 0.003)
        fronts.append([*_front(size, x, y, colour), *bar(0, sum(y) / 2, size.front, 0.16, "x", handle)])
    drawer, shelf, out = _slide(size, size.height - BOARD - 0.125, 0.1, PINE)
    body = [*_carcass(size, shade(colour, 0.92), WALNUT, top), *(part for f in fronts[:-1] for part in f)]
    return Model(body, [shelf], [Leaf([*fronts[-1], *drawer], placed((0, 0, out)))])


def _dishwasher(size: Size) -> Model:
    """The door drops, and the upper rack rolls out over it."""
    top, front = size.height - BOARD - 0.004, size.front
    door = [
        box(size.across(0.003), (_PLINTH, top), (front - BOARD, front), STEEL),
        box(size.across(0.003), (top - 0.09, top), (front, front + 0.003), BLACK),
        box((0.1, 0.18), both(0.012, top - 0.045), (front, front + 0.005), 0x6FE0C0),
        *bar(0, top - 0.15, front, size.width * 0.7, "x", WHITE),
    ]
    rack, shelf, out = _slide(size, size.height * 0.5, 0.06, 0xDDE6EC)
    leaves = [Leaf(door, hinged((0, _PLINTH, front), math.pi / 2, "x")), Leaf(rack, placed((0, 0, out)))]
    return Model(_carcass(size, STEEL, 0x8E99A2, STONE), [shelf], leaves)


def _washer(size: Size) -> Model:
    front, top, half = size.front, size.height - BOARD - 0.12, size.width / 2 - 0.003
    radius, middle = 0.4 * min(size.width, top), (top + _PLINTH) / 2
    door = [
        box(both(half), (_PLINTH, top - 0.004), (front - BOARD, front), WHITE),
        rod(radius, 0.02, (0, middle, front), STEEL, "z", 20),
        rod(radius * 0.75, 0.025, (0, middle, front), 0x33475B, "z", 20),
    ]
    body = [
        *_carcass(size, WHITE, STEEL),
        box(both(half), (top, top + 0.12), (front - BOARD, front), 0xDFE3E6),
        rod(0.035, 0.02, (half / 2, top + 0.06, front), 0x77818A, "z"),
    ]
    boards, shelves = _inner_shelves(size._replace(height=top), STEEL)
    return Model([*body, *boards], shelves, [Leaf(door, hinged((half, 0, front), math.radians(95)))])


def _chest(size: Size) -> Model:
    (left, right), (back, front), top = size.across(), size.along(), size.height - min(0.04, size.height / 4)
    x, z, floor = size.across(BOARD), size.along(BOARD), max(top / 2, top - 0.14)
    body = [
        box(x, (0, floor), z, PINE),
        *(box(side, (0, top), (back, front), WALNUT) for side in ((left, x[0]), (x[1], right))),
        *(box(x, (0, top), side, WALNUT) for side in ((back, z[0]), (z[1], front))),
    ]
    lid = [box((left, right), (top, size.height), (back, front + 0.01), shade(WALNUT, 1.12))]
    for strap in both(size.width * 0.3):
        body.append(box(both(0.02, strap), (0, top), (front, front + 0.004), BRASS))
        lid.append(box(both(0.02, strap), (top, size.height + 0.003), (back, front + 0.013), BRASS))
    opened = hinged((0, size.height, back), -math.radians(88), "x")
    return Model(body, [Shelf(x, floor, z)], [Leaf(lid, opened)])


_LOW: dict[str, Callable[[Size], Model]] = {
    "drawer": partial(_drawers, SAGE, STONE, STEEL),
    "dresser": partial(_drawers, OAK, OAK, BRASS),
    "filing cabinet": partial(_drawers, 0x8794A1, 0x8794A1, WHITE),
    "dishwasher": _dishwasher,
    "washer": _washer,
}
"""One looks down into these."""
_CUPBOARDS: dict[str, Callable[[Size], Model]] = {
    "fridge": _fridge,
    "cupboard": partial(_cupboard, SAGE, STEEL),
    "pantry": partial(_cupboard, 0xEFE6D0, BLACK),
    "sideboard": partial(_cupboard, WALNUT, BRASS),
    "wardrobe": partial(_cupboard, OAK, BRASS),
    "closet": partial(_cupboard, WHITE, BRASS),
    "cabinet": partial(_cupboard, 0xBBD5E0, STEEL, inside=WHITE),
}
