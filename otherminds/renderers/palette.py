"""The colours of everything that is drawn."""

from typing import TypeAlias

Colour: TypeAlias = tuple[int, int, int]

PAGE = (15, 19, 32)
CARD = (26, 32, 51)
TRACK = (43, 51, 77)
INK = (236, 240, 250)
MUTED = (143, 154, 186)
GUESS = (126, 146, 214)
TRUTH = (255, 205, 112)
SUCCESS = (94, 226, 160)
ALARM = (255, 132, 140)
PATH = (168, 186, 255)

TILES = ((28, 35, 56), (31, 39, 62))
WALL_TOP = (66, 77, 113)
WALL_FACE = (46, 55, 85)
ZONE = (150, 172, 240)

BLOCKS: dict[str, Colour] = {
    "green": (62, 201, 122),
    "blue": (72, 140, 255),
    "purple": (166, 112, 250),
    "pink": (255, 143, 200),
    "cyan": (72, 220, 232),
    "red": (244, 84, 92),
    "yellow": (252, 218, 72),
    "orange": (255, 150, 56),
}


def mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue
