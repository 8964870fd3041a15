"""A tiny picture of each kind of thing, as a few shapes on a grid of ten by ten."""

from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from pygame import Surface

from otherminds.renderers import palette
from otherminds.renderers.palette import Colour
from otherminds.renderers.pen import Pen

_GREEN, _BLUE, _PURPLE, _PINK, _CYAN, _RED, _YELLOW, _ORANGE = (
    palette.mix(palette.BLOCKS[name], palette.INK, 0.15)
    for name in ("green", "blue", "purple", "pink", "cyan", "red", "yellow", "orange")
)
_WHITE, _STEEL, _BROWN, _DARK = palette.INK, (176, 188, 212), (214, 160, 100), (44, 52, 78)


class _Shape(NamedTuple):
    numbers: tuple[float, ...]
    stroke: float | None
    """The width of a line through points, or None for a box with rounded corners."""
    colour: Colour | None
    """None for the thing's own."""


def _box(
    x: float, y: float, across: float, down: float, radius: float = 1, ink: Colour | None = None
) -> _Shape:
    return _Shape((x, y, across, down, radius), None, ink)


def _dot(x: float, y: float, radius: float, ink: Colour | None = None) -> _Shape:
    return _box(x - radius, y - radius, 2 * radius, 2 * radius, radius, ink)


def _line(stroke: float, *points: float, ink: Colour | None = None) -> _Shape:
    return _Shape(points, stroke, ink)


_DISH = _dot(5, 5, 4.6), _dot(5, 5, 2.8, _STEEL)
_BOWL = _box(1.6, 3.4, 6.8, 5.2, 2.6), _box(0.6, 3, 8.8, 3, 1.4), _line(1, 1, 3.2, 9, 3.2, ink=_WHITE)
_MUG = _line(1.1, 6, 3.4, 9, 3.6, 9, 6.2, 6, 6.8), _box(1, 1.6, 6, 7.2, 1.4)
_GLASS = _box(2.4, 1, 5.2, 8.2, 1.2), _line(0.9, 4, 2.6, 4, 6.6, ink=_WHITE)
_FORK = _line(1.3, 5, 1, 5, 9.2), _line(1, 2.8, 1, 2.8, 3.8, 5, 5, 7.2, 3.8, 7.2, 1)
_KNIFE = _line(2.4, 8, 2, 4.6, 5.4), _line(1.6, 4, 6, 1.4, 8.6, ink=_BROWN)
_SPOON = _line(1.3, 6, 4, 1.4, 8.6), _dot(6.9, 3.1, 2.4)
_CLOTH = _box(0.8, 1.8, 8.4, 6.4), *(_line(0.8, x, 2.2, x, 7.8, ink=_WHITE) for x in (2.8, 7.2))
_BOTTLE = _box(3.7, 0.4, 2.6, 3, 0.5, _STEEL), _box(2.3, 2.4, 5.4, 7.2, 1.6), _box(2.3, 5, 5.4, 2.2, 0, _BLUE)
_CARTON = _box(1.8, 0.8, 6.4, 8.4, 0.7), _dot(5, 5.4, 1.8, _WHITE)
_BAR = _box(0.6, 5.8, 8.8, 2, 1, _WHITE), _box(1.6, 2.8, 6.8, 4)
_CHEESE = _line(2.4, 1.6, 7.4, 8.2, 7.4, 8.2, 2.8, 1.6, 7.4, 7, 5.6), _dot(6.8, 5.8, 1, _BROWN)
_EGGS = _box(0.6, 1.8, 4.2, 5.6, 2.1), _box(5.2, 1.8, 4.2, 5.6, 2.1), _box(0.4, 6, 9.2, 2.4, 1, _BROWN)
_BISCUIT = _dot(5, 5, 4.2), *(_dot(x, y, 0.8, _DARK) for x, y in ((3.4, 4), (6.4, 3.8), (5.2, 6.8)))
_FRUIT = _dot(3.9, 6, 3.1), _dot(6.1, 6, 3.1), _line(1.4, 5, 2.8, 6.6, 1.2, ink=_GREEN)
_BOOK = (
    _box(1.6, 0.8, 6.8, 8.4),
    _box(2.6, 7, 5.8, 1.3, 0, _WHITE),
    _line(0.9, 3.6, 3.2, 6.4, 3.2, ink=_WHITE),
)
_LENSES = _dot(2.6, 5, 2.5), _dot(7.4, 5, 2.5), _dot(2.6, 5, 1.5, _DARK), _dot(7.4, 5, 1.5, _DARK)
_PILLOW = _box(1, 1, 8, 8, 2.4), _dot(5, 5, 1, _DARK)
_LAMP = (
    _line(1.2, 5, 4, 5, 8.8, 3, 8.8, 7, 8.8, ink=_STEEL),
    _line(2.4, 2.6, 4.2, 4, 1.8, 6, 1.8, 7.4, 4.2, 2.6, 4.2),
)
_RADIO = _line(0.8, 3, 4, 7.6, 1, ink=_STEEL), _box(0.6, 3.4, 8.8, 5.6), _dot(3.4, 6.2, 1.7, _DARK)
_VASE = _dot(5, 6.4, 3.2), _box(3.7, 1, 2.6, 4, 0), _line(1.1, 3, 1.1, 7, 1.1)
_JUG = *_MUG, _line(1.4, 0.8, 1.6, 3, 2.4)
_KEY = _dot(3, 3.2, 2.7), _line(1.4, 4, 4.2, 8.6, 8.8), _line(1.2, 6.8, 7, 5.4, 8.4), _dot(2.8, 3, 1, _DARK)
_PHONE = _box(2.4, 0.6, 5.2, 8.8), _box(3.2, 1.6, 3.6, 5.4, 0.3, _DARK)
_LAPTOP = _box(1.4, 1.6, 7.2, 5.4), _box(2.3, 2.5, 5.4, 3.6, 0, _DARK), _line(1.3, 0.8, 8, 9.2, 8)
_WALLET = _box(0.8, 2, 8.4, 6), _box(6, 4, 3.4, 2, 1, _DARK)
_STICK = _line(1.8, 1.6, 8.4, 7, 3), _line(2.2, 7, 3, 8.2, 1.8, ink=_WHITE)
_SCISSORS = (
    _line(1, 3, 7, 7.6, 1, ink=_STEEL),
    _line(1, 7, 7, 2.4, 1, ink=_STEEL),
    _dot(2.8, 7.6, 1.8),
    _dot(7.2, 7.6, 1.8),
)
_UMBRELLA = _line(1, 5, 4, 5, 9, 3.4, 9, ink=_STEEL), _box(0.6, 1, 8.8, 4, 2)
_HAT = _box(2.6, 2, 4.8, 5, 1.6), _line(1.6, 1, 7, 9, 7)
_JUMPER = _line(2, 1.2, 6, 2.6, 2.6, 7.4, 2.6, 8.8, 6), _box(2.8, 2, 4.4, 7)
_PAN = _line(1.4, 5, 5, 9, 1, ink=_BROWN), _dot(4, 6, 3.6), _dot(4, 6, 2.5, _DARK)
_CANDLE = _box(3.2, 4, 3.6, 5.4, 0.6), _box(4, 0.4, 2, 3.2, 1, _ORANGE)
_PARCEL = _box(1, 1, 8, 8), _line(1, 5, 1.5, 5, 8.5, ink=_WHITE), _line(1, 1.5, 5, 8.5, 5, ink=_WHITE)

_FAMILIES: dict[tuple[_Shape, ...], dict[str, Colour]] = {
    _DISH: {"plate": _WHITE},
    _BOWL: {"bowl": _BLUE},
    _MUG: {"mug": _RED},
    _GLASS: {"glass": _CYAN},
    _FORK: {"fork": _WHITE},
    _KNIFE: {"knife": _WHITE},
    _SPOON: {"spoon": _WHITE},
    _CLOTH: {"napkin": _PINK, "blanket": _PURPLE, "scarf": _RED, "towel": _CYAN},
    _BOTTLE: {"milk": _WHITE, "juice": _ORANGE, "medicine": _GREEN},
    _CARTON: {"rice": _GREEN, "pasta": _YELLOW, "cereal": _ORANGE, "cards": _RED},
    _BAR: {"butter": _YELLOW, "soap": _PINK, "sponge": _GREEN},
    _CHEESE: {"cheese": _YELLOW},
    _EGGS: {"eggs": _WHITE},
    _BISCUIT: {"biscuits": _BROWN},
    _FRUIT: {"apple": _RED},
    _BOOK: {"book": _GREEN, "magazine": _PINK, "notebook": _BLUE, "diary": _PURPLE},
    _LENSES: {"spectacles": _CYAN},
    _PILLOW: {"cushion": _ORANGE},
    _LAMP: {"lamp": _YELLOW},
    _RADIO: {"radio": _RED},
    _VASE: {"vase": _PURPLE},
    _JUG: {"jug": _GREEN, "kettle": _STEEL},
    _KEY: {"keys": _YELLOW},
    _PHONE: {"phone": _WHITE, "remote": _STEEL},
    _LAPTOP: {"laptop": _STEEL},
    _WALLET: {"wallet": _BROWN},
    _STICK: {"pen": _BLUE, "torch": _YELLOW, "toothbrush": _GREEN},
    _SCISSORS: {"scissors": _ORANGE},
    _UMBRELLA: {"umbrella": _BLUE},
    _HAT: {"hat": _PURPLE},
    _JUMPER: {"jumper": _GREEN},
    _PAN: {"pan": _STEEL},
    _CANDLE: {"candle": _WHITE},
}
LOOKS = {kind: (shapes, colour) for shapes, kinds in _FAMILIES.items() for kind, colour in kinds.items()}


@lru_cache(maxsize=1024)
def glyph(kind: str, size: int) -> Surface:
    """A kind with no look of its own is a parcel, whose colour comes from its name."""
    colours = list(palette.BLOCKS.values())
    shapes, own = LOOKS.get(kind, (_PARCEL, colours[crc32(ascii(kind).encode()) % len(colours)]))
    pen = Pen((size, size), size / 10, own)
    for numbers, stroke, colour in shapes:
        if stroke is None:
            pen.box(colour or own, *numbers)
        else:
            pen.line(colour or own, list(zip(numbers[::2], numbers[1::2], strict=True)), stroke)
    return pen.finish()
