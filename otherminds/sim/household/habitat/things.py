"""Small things, coloured as on the floor plan. Each is drawn to any scale, and stretched to its size."""

import zlib
from collections.abc import Callable
from functools import partial

import numpy as np

from otherminds.sim.household.habitat.models import BLACK, BRASS, STEEL, WALNUT, WHITE
from otherminds.sim.household.habitat.shapes import (
    Mesh,
    Part,
    Span,
    Vector,
    ball,
    both,
    box,
    joined,
    pad,
    rod,
    shade,
    turned,
)

_RED, _BLUE, _GREEN, _YELLOW, _ORANGE, _PLUM = 0xD9483B, 0x3F7CC4, 0x58A55C, 0xF2CB4B, 0xF08F35, 0x9460A8
_PINK = 0xF2A9C0
_ONE, _ORIGIN = both(1), (0, 0, 0)


def thing(kind: str, size: Vector) -> Part:
    """It fills its box, whose middle is the origin. A kind of the user's own is a parcel of some colour."""
    colours = (_RED, _BLUE, _GREEN, _ORANGE, _PLUM)
    whole = joined(_KINDS.get(kind, partial(_packet, colours[zlib.crc32(kind.encode()) % 5], WHITE))())
    low, high, (width, depth, height) = whole.vertices.min(0), whole.vertices.max(0), size
    scale = np.array([width, height, depth]) / (high - low)
    return whole._replace(vertices=(whole.vertices - (low + high) / 2) * scale)


def _vessel(colour: int, *outside: Span, handle: bool = False) -> Mesh:
    radius, top = outside[-1]
    inside = [(radius * 0.88, top), (outside[0][0] * 0.8, top * 0.25), (0, top * 0.25)]
    body = [
        turned([(0, 0), *outside, inside[0]], _ORIGIN, colour),
        turned(inside, _ORIGIN, shade(colour, 0.9)),
    ]
    return body + (_handle(colour, top) if handle else [])


def _handle(colour: int, top: float) -> Mesh:
    spans = [((0.7, 1.7), both(0.07 * top, y * top)) for y in (0.25, 0.8)] + [
        ((1.5, 1.75), (0.2 * top, 0.85 * top))
    ]
    return [box(x, y, both(0.15), colour) for x, y in spans]


def _packet(colour: int, label: int) -> Mesh:
    return [box(_ONE, (0, 1), _ONE, colour), box(both(1.01), (0.3, 0.65), both(1.01), label)]


def _carton(colour: int, label: int) -> Mesh:
    gable = turned([(1.41, 1), (0.3, 1.2), (0, 1.2)], _ORIGIN, colour, sides=4)
    return [*_packet(colour, label), gable, rod(0.4, 0.1, (0, 1.17, 0), label)]


def _jar(colour: int, lid: int) -> Mesh:
    return [rod(1, 1, _ORIGIN, colour), rod(1.03, 0.4, (0, 0.25, 0), WHITE), rod(0.9, 0.25, (0, 1, 0), lid)]


def _book(cover: int, plate: int) -> Mesh:
    boards = [box(_ONE, y, _ONE, cover) for y in ((0, 0.15), (0.85, 1))]
    title = box(both(0.6), (1, 1.03), (-0.65, -0.2), plate)
    return [
        *boards,
        title,
        box((-1, -0.9), (0.15, 0.85), _ONE, cover),
        box(both(0.9), (0.15, 0.85), both(0.95), WHITE),
    ]


def _cloth(colour: int, stripe: int) -> Mesh:
    folds = [pad(_ONE, (y, y + 0.5), _ONE, shade(colour, 0.88 + y / 4), 0.12) for y in (0, 0.5)]
    return folds + [pad(both(0.08, x), (0.5, 1.02), both(1.01), stripe, 0.08) for x in (-0.55, 0.55)]


def _gadget(colour: int, face: int) -> Mesh:
    return [box(_ONE, (0, 1), _ONE, colour), box(both(0.82), (1, 1.08), (-0.88, 0.7), face)]


def _tool(grip: int, *head: Part) -> Mesh:
    return [box(both(0.5), (0, 1), (0, 1), grip), *head]


def _stick(colour: int, end: int, wide: float = 1.0) -> Mesh:
    return [rod(1, 3, _ORIGIN, colour, "z"), rod(wide, 1, (0, 0, -1), end, "z")]


def _ring(at: Vector, colour: int, axis: str = "y") -> Part:
    return turned([(0.6, 0), (1, 0), (1, 0.3), (0.6, 0.3), (0.6, 0)], at, colour, axis, sides=8)


def _spectacles() -> Mesh:
    lenses = [rod(0.7, 0.1, (x, 0, 0.1), 0xBFE3F2, "z") for x in both(1.1)]
    arms = [box(both(0.12, x), (0.2, 0.5), (-1.5, 0), BLACK) for x in both(2)]
    return [*(_ring((x, 0, 0), BLACK, "z") for x in both(1.1)), *lenses, *arms]


def _kettle() -> Mesh:
    body = turned([(0, 0), (1, 0), (1, 0.3), (0.7, 1), (0, 1.08)], _ORIGIN, STEEL)
    spout = box((-1.3, -0.6), (0.72, 0.92), both(0.2), STEEL)
    return [body, spout, *_handle(BLACK, 1.1), rod(0.15, 0.1, (0, 1.05, 0), BLACK)]


def _lamp() -> Mesh:
    shade_ = turned([(0, 0.55), (1, 0.55), (0.6, 1), (0, 1)], _ORIGIN, 0xFFE9B0)
    return [rod(0.6, 0.06, _ORIGIN, BRASS), rod(0.1, 0.55, _ORIGIN, BRASS), shade_]


def _radio() -> Mesh:
    dial = box((0.6, 1.6), (1.1, 1.6), (1, 1.05), WHITE)
    return [pad(both(2), (0, 2), _ONE, _RED, 0.2), rod(0.7, 0.1, (-0.9, 0.95, 1), BLACK, "z"), dial]


_KINDS: dict[str, Callable[[], Mesh]] = {
    "plate": lambda: [*_vessel(WHITE, (0.6, 0), (1, 1)), rod(0.4, 0.3, _ORIGIN, 0x9CC3E6, sides=12)],
    "bowl": partial(_vessel, 0x6FA8DC, (0.5, 0), (0.85, 0.45), (1, 1)),
    "mug": partial(_vessel, _RED, (1, 0), (1, 1), handle=True),
    "glass": partial(_vessel, 0xC4E6F0, (0.75, 0), (1, 1)),
    "vase": partial(_vessel, _PLUM, (0.55, 0), (1, 0.35), (0.4, 0.8), (0.6, 1)),
    "jug": partial(_vessel, _GREEN, (0.8, 0), (1, 0.35), (0.7, 0.8), (0.85, 1), handle=True),
    "pan": lambda: [
        *_vessel(0x45484E, (0.85, 0), (1, 1)),
        box(both(0.12), (0.65, 0.95), (0.95, 2.3), WALNUT),
    ],
    "kettle": _kettle,
    "fork": lambda: _tool(
        STEEL,
        box(_ONE, (0, 1), (-0.2, 0), STEEL),
        *(box(both(0.2, x), (0, 1), (-0.6, -0.2), STEEL) for x in (-0.8, 0, 0.8)),
    ),
    "knife": lambda: _tool(BLACK, box((-0.5, 0.7), (0, 0.7), (-1.2, 0), STEEL)),
    "spoon": lambda: _tool(STEEL, ball((1.6, 0.5, 0.3), (0, 0.5, -0.25), STEEL)),
    "scissors": lambda: [
        *(_ring((x, 0, 1), _ORANGE) for x in _ONE),
        box(both(0.5), (0, 0.3), (-4, 0.5), STEEL),
    ],
    "keys": lambda: [
        _ring(_ORIGIN, STEEL),
        *(box((0.6, 3), (0, 0.3), both(0.3, z), BRASS) for z in both(0.45)),
    ],
    "toothbrush": lambda: _tool(_GREEN, box(both(0.5), (0, 1.6), (-0.22, 0), WHITE)),
    "pen": partial(_stick, _BLUE, BLACK),
    "torch": partial(_stick, _YELLOW, BLACK, 1.4),
    "biscuits": lambda: [rod(1, 3, _ORIGIN, _BLUE, "x"), rod(1.03, 1.2, (0.9, 0, 0), 0xE3B268, "x")],
    "umbrella": lambda: [
        turned([(0, 0), (0.3, 0), (1, 3), (0, 3)], _ORIGIN, _BLUE, "z", 8),
        rod(0.35, 1, (0, 0, 3), WALNUT, "z"),
    ],
    "milk": partial(_carton, WHITE, _BLUE),
    "juice": partial(_carton, _ORANGE, _GREEN),
    "cereal": partial(_packet, _ORANGE, WHITE),
    "rice": partial(_packet, _GREEN, WHITE),
    "pasta": partial(_packet, _YELLOW, _BLUE),
    "butter": partial(_packet, 0xF9E79A, BRASS),
    "cheese": lambda: [rod(1, 1, _ORIGIN, _YELLOW, sides=3)],
    "eggs": lambda: [
        box(both(3), (0, 1.2), both(2), 0xB9B29F),
        *(ball((0.85, 1.1, 0.85), (x, 1.4, z), 0xF3D9B8, 6) for x in (-2, 0, 2) for z in _ONE),
    ],
    "apple": lambda: [ball((1, 0.9, 1), _ORIGIN, _RED), rod(0.08, 0.3, (0, 0.85, 0), WALNUT, sides=4)],
    "medicine": partial(_jar, _GREEN, WHITE),
    "candle": lambda: [rod(1, 1, _ORIGIN, 0xFBF0D9), ball((0.2, 0.15, 0.2), (0, 1.15, 0), _ORANGE, 6)],
    "book": partial(_book, _GREEN, BRASS),
    "diary": partial(_book, _PLUM, BRASS),
    "notebook": partial(_book, _BLUE, WHITE),
    "magazine": partial(_book, _PINK, _YELLOW),
    "cards": partial(_gadget, WHITE, _RED),
    "phone": partial(_gadget, BLACK, 0x5C9BD6),
    "laptop": partial(_gadget, 0x7D868F, STEEL),
    "remote": lambda: [
        box(_ONE, (0, 1), both(3), BLACK),
        *(rod(0.5, 1.2, (0, 0, z), _RED) for z in (-2, -0.5)),
    ],
    "wallet": partial(_gadget, 0x5E3B24, WALNUT),
    "napkin": partial(_cloth, _PINK, WHITE),
    "blanket": partial(_cloth, _PLUM, 0xF0DDB5),
    "scarf": partial(_cloth, _RED, _YELLOW),
    "jumper": partial(_cloth, 0x4E7A5A, WHITE),
    "towel": partial(_cloth, 0x8CC7E0, WHITE),
    "cushion": lambda: [pad(_ONE, (0, 1), _ONE, _ORANGE, 0.45)],
    "soap": lambda: [pad(_ONE, (0, 1), _ONE, _PINK, 0.3)],
    "sponge": lambda: [box(_ONE, (0, 0.7), _ONE, _YELLOW), box(_ONE, (0.7, 1), _ONE, _GREEN)],
    "hat": lambda: [
        turned([(0, 0), (1, 0), (1, 0.08), (0.58, 0.12), (0.5, 0.9), (0, 1)], _ORIGIN, _PLUM),
        rod(0.6, 0.22, (0, 0.12, 0), BLACK, sides=12),
    ],
    "spectacles": _spectacles,
    "lamp": _lamp,
    "radio": _radio,
}
