"""Text that stays inside its box, in the font that ships with pygame."""

import unicodedata
from bisect import bisect_left
from functools import lru_cache
from typing import Literal

import pygame
from pygame import Rect, Surface

from otherminds.renderers.palette import Colour
from otherminds.renderers.pen import OVERSAMPLE

LONGEST = 400
"""No line has room for more characters than this, so the rest needn't be measured."""

_DEFAULT_FONT_SHRINKAGE = 0.6875
_IN_NO_FONT = "\ufdd0"


def write(
    surface: Surface,
    text: str,
    box: Rect,
    size: int,
    colour: Colour,
    align: Literal["left", "centre", "right"] = "left",
    lines: int = 1,
) -> Rect:
    """Write up to so many lines, as far as they fit, midway down the box. Returns what they cover."""
    pitch = line_height(size)
    rows = wrap(text, size, box.width, min(lines, box.height // pitch))
    top, covered = box.top + (box.height - pitch * len(rows)) // 2, []
    for i, row in enumerate(rows):
        sprite = lettered(row, size, colour)
        spare = box.width - sprite.get_width()
        left = box.left + {"left": 0, "centre": spare // 2, "right": spare}[align]
        covered.append(surface.blit(sprite, (left, top + i * pitch)))
    return covered[0].unionall(covered) if covered else Rect(box.topleft, (0, 0))


def line_height(size: int) -> int:
    return round(size * 1.3)


def printable(text: str) -> str:
    """With accents joined to their letters, and spaces for the control characters that fonts refuse."""
    composed = unicodedata.normalize("NFC", text)
    return "".join(letter if letter.isprintable() else " " for letter in composed)


def undrawable(text: str) -> str:
    """The characters of the text that the font lacks, and would draw as an empty box."""
    font = _font(12)

    def look(letter: str) -> bytes:
        return pygame.image.tobytes(font.render(letter, True, "white", "black"), "P")

    box = look(_IN_NO_FONT)
    letters = (letter for letter in dict.fromkeys(printable(text)) if not letter.isascii())
    return "".join(letter for letter in letters if font.size(letter)[0] and look(letter) == box)


@lru_cache(maxsize=1024)
def wrap(text: str, size: int, room: int, lines: int) -> tuple[str, ...]:
    """Lines no wider than `room`, broken between words if possible. An ellipsis marks what is left out."""
    rest, rows = " ".join(printable(text).split()), list[str]()
    while rest and len(rows) < lines:
        fitting = _fitting(rest, size, room)
        if fitting == len(rest):
            return (*rows, rest)
        if len(rows) == lines - 1 or not fitting:
            if width("…", size) <= room:
                rows.append(rest[: _fitting(rest, size, room, "…")].rstrip() + "…")
            break
        cut = max(rest.rfind(" ", 0, fitting + 1), 0) or fitting
        rows.append(rest[:cut])
        rest = rest[cut:].lstrip()
    return tuple(rows)


@lru_cache(maxsize=4096)
def width(text: str, size: int) -> int:
    return -(-_font(size).size(text)[0] // OVERSAMPLE)


@lru_cache(maxsize=256)  # A line takes some 13 kB, and a screen has about a hundred.
def lettered(text: str, size: int, colour: Colour) -> Surface:
    """One line of printable text. Set large and shrunk, because hinting spaces small letters unevenly."""
    font, final = _font(size), (width(text, size), line_height(size))
    sheet = Surface((final[0] * OVERSAMPLE, final[1] * OVERSAMPLE), pygame.SRCALPHA)
    sheet.fill((*colour, 0))
    if final[0]:
        large = font.render(text, True, colour)
        sheet.blit(large, (0, (sheet.get_height() - large.get_height()) // 2), None, pygame.BLEND_RGBA_MAX)
    return pygame.transform.smoothscale(sheet, final)


def _fitting(text: str, size: int, room: int, ending: str = "") -> int:
    """How many of the first characters fit."""
    if len(text) <= LONGEST and width(text + ending, size) <= room:
        return len(text)
    counts = range(1, min(len(text), LONGEST) + 1)
    return bisect_left(counts, True, key=lambda count: width(text[:count] + ending, size) > room)


def _font(size: int) -> pygame.font.Font:
    # Results are cached and fonts aren't: a font dies when anyone calls `pygame.quit`.
    pygame.font.init()
    return pygame.font.Font(None, round(size * OVERSAMPLE / _DEFAULT_FONT_SHRINKAGE))
