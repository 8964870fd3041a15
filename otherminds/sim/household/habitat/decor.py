"""What makes a room look lived in. None of it is in anyone's way.

What hangs on a wall is drawn with x along the wall from its middle, and z out of it.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from otherminds.sim.household.habitat.models import BLACK, WALNUT
from otherminds.sim.household.habitat.shapes import Mesh, Part, Span, Vector, both, box, rgb, shade, turned
from otherminds.sim.household.houses.house import Box

_TRIM = 0xFFFFFF
_CURTAINS = (0xC9785D, 0x6F93A8, 0xD8B96A, 0x8BA587)
_PAINTINGS = ((0xF3D9A4, 0xD9734E, 0x5B7F86), (0xCFE3EC, 0xF2C14E, 0x3F6B5A), (0xF1E7DA, 0x39557A, 0xC2594B))


def trim(half: float, gaps: Sequence[Span], lintel: float, wall: float) -> Mesh:
    """Skirting, and a frame round each doorway."""
    ends = [-half, *(end for gap in gaps for end in gap), half]
    parts = [box(span, (0, 0.1), (0, 0.012), _TRIM) for span in zip(ends[::2], ends[1::2], strict=True)]
    for start, end in gaps:
        z = (-wall, 0.016)
        parts += [
            box(x, (0, lintel), z, _TRIM) for x in ((start - 0.06, start + 0.004), (end - 0.004, end + 0.06))
        ]
        parts.append(box((start - 0.06, end + 0.06), (lintel - 0.004, lintel + 0.07), z, _TRIM))
    return parts


def hangings(half: float, taken: Sequence[Span], inner: Sequence[Span], seed: int) -> Mesh:
    """A window where the wall is an outside one, and pictures, as far as there is room."""
    parts, taken = Mesh(), list(taken)

    def clear(span: Span, others: Iterable[Span]) -> bool:
        return max(map(abs, span)) < half and all(span[1] < low or high < span[0] for low, high in others)

    for x in (0, -half / 2, half / 2):
        if not parts and clear(both(0.72, x), [*taken, *inner]):
            parts += _window(x, _CURTAINS[seed // 4 % len(_CURTAINS)])
            taken.append(both(0.75, x))
    for i, x in enumerate((0, half * (0.58 if seed % 2 else -0.58))):
        if clear(both(0.45, x), taken):
            parts += _picture(x, *_PAINTINGS[(seed + i) % len(_PAINTINGS)])
            taken.append(both(0.45, x))
    return parts


def lamp(at: Vector) -> Mesh:
    dome = turned([(0, -0.11), (0.16, -0.08), (0.24, -0.02)], at, _TRIM)
    rim = turned([(0, -0.02), (0.26, -0.02), (0.26, 0)], at, shade(WALNUT, 1.3))
    return [dome._replace(colours=0 * dome.colours + rgb(0xFFF8DC)), rim]


def rug(room: Box, colour: int) -> Mesh:
    (x, y), across, down = room.centre, min(1.2, room.width / 5), min(0.85, room.depth / 6)
    bands = [(1.0, colour), (0.88, 0xEADDC4), (0.8, colour), (0.45, shade(colour, 1.18))]
    return [
        _patch(both(across - (1 - share) * down, x), both(down * share, y), 0.004 + 0.002 * i, tint)
        for i, (share, tint) in enumerate(bands)
    ]


def shadows(pieces: Iterable[Box], floor: int) -> Mesh:
    return [
        _patch(
            both(p.width / 2 + 0.02, p.centre[0]),
            both(p.depth / 2 + 0.02, p.centre[1]),
            0.002,
            shade(floor, 0.62),
        )
        for p in pieces
    ]


def _patch(x: Span, z: Span, y: float, colour: int) -> Part:
    corners = [(x[0], y, z[1]), (x[1], y, z[1]), (x[1], y, z[0]), (x[0], y, z[0])]
    return Part(np.array(corners), np.tile(rgb(colour), (4, 1)))


def _pane(x: Span, y: Span, z: float, below: int, above: int) -> Part:
    corners = [(x[0], y[0], z), (x[1], y[0], z), (x[1], y[1], z), (x[0], y[1], z)]
    return Part(np.array(corners), np.array([rgb(below), rgb(below), rgb(above), rgb(above)]))


def _window(x: float, curtain: int) -> Mesh:
    parts = [
        box(both(0.52, x), (1.05, 2.1), (0, 0.01), _TRIM),
        _pane(both(0.47, x), (1.1, 1.35), 0.014, 0x7FB069, 0xB7D9A0),
        _pane(both(0.47, x), (1.35, 2.05), 0.014, 0xEAF6FF, 0x8EC5F2),
        box(both(0.015, x), (1.1, 2.05), (0, 0.022), _TRIM),
        box(both(0.47, x), both(0.015, 1.62), (0, 0.02), _TRIM),
        box(both(0.72, x), (2.15, 2.17), (0, 0.04), BLACK),
    ]
    for side in (-1, 1):
        for fold in range(4):
            span = both(0.028, x + side * (0.5 + 0.056 * fold))
            parts.append(_pane(span, (1.0, 2.15), 0.024, *[shade(curtain, 1 - 0.13 * (fold % 2))] * 2))
    return parts


def _picture(x: float, sky: int, sun: int, land: int) -> Mesh:
    return [
        box(both(0.34, x), (1.42, 1.92), (0, 0.02), WALNUT),
        _pane(both(0.31, x), (1.45, 1.89), 0.023, sky, shade(sky, 0.92)),
        _pane(both(0.31, x), (1.45, 1.6), 0.026, shade(land, 0.8), land),
        turned([(0.075, 0), (0, 0)], (x + 0.12, 1.73, 0.026), sun, "z"),
    ]
