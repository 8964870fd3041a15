"""Furniture that things lie on."""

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
    Model,
    Shelf,
    Size,
    bar,
    legs,
    top_of,
)
from otherminds.sim.household.habitat.shapes import Mesh, both, box, pad, rod, shade

_IN_SIGHT = 1.25
"""Nobody sees onto a top that is higher."""
_SPINES = (0xB5483A, 0x3E6A8A, 0xD9B45B, 0x4F7D5C, 0x7B5A8C, 0xE8E0CE, 0x35465C)


def surface(kind: str, size: Size, tap: bool) -> Model:
    """A kind of the user's own is a table, or a counter if it has a tap, or shelves if it is tall."""
    if size.height > _IN_SIGHT:
        return _shelves(PINE, size)
    if tap:
        return _sink(WHITE if kind == "basin" else SAGE, size)
    return _KINDS.get(kind, partial(_table, WALNUT))(size)


def _table(colour: int, size: Size) -> Model:
    under, dark = size.height - 0.035, shade(colour, 0.85)
    top = box(size.across(), (under, size.height), size.along(), colour)
    apron = box(size.across(0.03), (under - 0.06, under), size.along(0.03), dark)
    return Model([top, apron, *legs(size, under, dark)], [top_of(size)])


def _with_drawers(colour: int, share: float, rows: int, size: Size) -> Model:
    """A table with drawers under its right-hand `share`."""
    table, right, top = _table(colour, size), size.width / 2 - 0.015, size.height - 0.04
    left, front, step = right - share * (size.width - 0.03), size.front - 0.015, min(0.19, top / (rows + 0.6))
    table.body.append(box((left, right), (top - rows * step, top), size.along(0.015), shade(colour, 0.7)))
    for row in range(rows):
        middle = top - (row + 0.5) * step
        face = (left + 0.01, right - 0.01), both(step / 2 - 0.006, middle), (front, front + 0.01)
        table.body.extend(
            [box(*face, colour), *bar((left + right) / 2, middle, front + 0.01, 0.1, "x", BRASS)]
        )
    return table


def _base(colour: int, size: Size, top: float) -> Mesh:
    """The closed unit under a worktop."""
    front, half = size.front - 0.03, size.width / 2 - 0.01
    parts = [
        box(size.across(0.02), (0, 0.09), (-size.front, front - 0.04), BLACK),
        box(size.across(0.005), (0.09, top), (-size.front, front), shade(colour, 0.8)),
    ]
    for side in (-1, 1):
        parts.append(box((side * 0.005, side * half), (0.1, top - 0.01), (front, front + 0.015), colour))
        parts += bar(side * 0.05, top - 0.14, front + 0.015, 0.14, "y")
    return parts


def _counter(size: Size) -> Model:
    under = size.height - 0.04
    top = box(size.across(), (under, size.height), size.along(), STONE)
    splash = box(size.across(), (size.height, size.height + 0.12), (-size.front, 0.015 - size.front), WHITE)
    return Model([*_base(SAGE, size, under), top, splash], [top_of(size)])


def _sink(colour: int, size: Size) -> Model:
    """The bowl is on the left, and a draining board on the right. Things lie in both."""
    (left, right), (back, front), top = size.across(), size.along(), size.height
    x, z, bed = (left + 0.04, left + 0.55 * size.width), (back + 0.1, front - 0.04), top - 0.06
    rim, middle = (bed - 0.02, top), sum(x) / 2
    parts = [
        *_base(colour, size, bed - 0.02),
        box((left, x[0]), rim, (back, front), STONE),
        box((x[1], right), rim, (back, front), STONE),
        box(x, rim, (back, z[0]), STONE),
        box(x, rim, (z[1], front), STONE),
        box(x, (bed - 0.02, bed), z, 0x9FB0BA),
        rod(0.016, 0.24, (middle, top, back + 0.05), STEEL),
        rod(0.014, 0.14, (middle, top + 0.225, back + 0.05), STEEL, "z"),
        rod(0.018, 0.05, (middle - 0.08, top, back + 0.05), 0xD06A5A),
        rod(0.018, 0.05, (middle + 0.08, top, back + 0.05), 0x5A8AD0),
    ]
    return Model(parts, [Shelf((x[1], right), top, size.along(0.01)), Shelf(x, bed, z)])


def _seat(colour: int, size: Size) -> Model:
    """The height is the seat's."""
    (left, right), (back, front), top = size.across(), size.along(), size.height
    arm, dark, count = min(0.13, size.width / 6), shade(colour, 0.86), max(1, round(size.width / 0.7))
    x, z = (left + arm, right - arm), (back + 0.22, front)
    parts = [
        *legs(size, 0.1, WALNUT),
        box(size.across(0.01), (0.1, top - 0.13), size.along(0.01), dark),
        pad(size.across(0.005), (0.1, top + 0.36), (back, back + 0.12), dark),
        pad((left, x[0]), (0.1, top + 0.16), (back + 0.01, front), dark, 0.04),
        pad((x[1], right), (0.1, top + 0.16), (back + 0.01, front), dark, 0.04),
        pad(x, (top - 0.13, top), (back + 0.1, front), colour),
    ]
    for i in range(count):
        span = both((x[1] - x[0]) / count / 2 - 0.006, x[0] + (i + 0.5) * (x[1] - x[0]) / count)
        parts.append(pad(span, (top, top + 0.42), (back + 0.1, z[0]), shade(colour, 1.08), 0.05))
    return Model(parts, [Shelf(x, top, (z[0], front - 0.03))])


def _bed(size: Size) -> Model:
    (back, front), top = size.along(), size.height
    fold = back + size.depth * 0.3
    parts = [
        *legs(size, 0.15, WALNUT, 0.03),
        box(size.across(), (0.15, top - 0.22), size.along(), OAK),
        pad(size.across(), (0, top + 0.45), (back, back + 0.05), OAK, 0.02),
        pad(size.across(0.03), (top - 0.22, top - 0.03), size.along(0.04), WHITE),
        pad(size.across(0.01), (top - 0.24, top), (fold, front - 0.01), 0x6C8EBF, 0.05),
        pad(size.across(0.005), (top - 0.2, top + 0.012), both(0.1, fold), 0xDCE6F4, 0.05),
    ]
    for x in both(size.width / 4 - 0.01):
        pillow = both(size.width / 5, x), (top - 0.03, top + 0.09), (back + 0.08, fold - 0.14)
        parts.append(pad(*pillow, 0xFFFDF6, 0.06))
    return Model(parts, [Shelf(size.across(0.08), top, (max(fold + 0.12, front - 1.0), front - 0.08))])


def _shelves(colour: int, size: Size, books: bool = False) -> Model:
    count, (left, right) = max(1, round(size.height / 0.4)), size.across(BOARD)
    levels = [0.08 + i * (size.height - 0.08) / count for i in range(count + 1)]
    parts = [box((x, x + BOARD), (0, size.height), size.along(), colour) for x in (left - BOARD, right)]
    parts += [box((left, right), (y - BOARD, y), size.along(), colour) for y in levels]
    parts.append(
        box((left, right), (0, size.height - BOARD), both(0.004, 0.005 - size.front), shade(colour, 0.6))
    )
    if books:  # They fill the bottom shelf, where nothing else is put.
        for i in range(min(40, int((right - left) / 0.045))):
            y = (levels[0], levels[0] + (levels[1] - levels[0]) * (0.55 + 0.05 * (i * 3 % 5)))
            spine = both(0.02, left + 0.025 + 0.045 * i), y, size.along(0.03)
            parts.append(box(*spine, _SPINES[i * 5 % len(_SPINES)]))
    usable = [y for y in levels[books:] if y <= _IN_SIGHT]
    return Model(parts, [Shelf((left, right), y, size.along(0.005)) for y in reversed(usable)])


def _bench(size: Size) -> Model:
    under, (back, _) = size.height - 0.05, size.along()
    parts = [*legs(size, under, WHITE), pad(size.across(), (under, size.height), size.along(), PINE, 0.01)]
    for x in size.across(0.04):
        parts.append(box(both(0.02, x), (size.height, size.height + 0.42), (back, back + 0.02), WHITE))
    for y in (size.height + 0.16, size.height + 0.34):
        parts.append(box(size.across(), both(0.05, y), (back + 0.02, back + 0.035), PINE))
    return Model(parts, [top_of(size)])


_KINDS: dict[str, Callable[[Size], Model]] = {
    "counter": _counter,
    "kitchen table": partial(_table, PINE),
    "dining table": partial(_table, OAK),
    "coffee table": partial(_table, WALNUT),
    "hall table": partial(_with_drawers, WALNUT, 1.0, 1),
    "nightstand": partial(_with_drawers, OAK, 1.0, 2),
    "desk": partial(_with_drawers, OAK, 0.35, 3),
    "sofa": partial(_seat, 0x4F8A8B),
    "armchair": partial(_seat, 0xC7794F),
    "bed": _bed,
    "bookshelf": partial(_shelves, WALNUT, books=True),
    "shelf": partial(_shelves, PINE),
    "bench": _bench,
}
