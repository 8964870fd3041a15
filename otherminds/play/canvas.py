"""What screens draw on. Whatever can be clicked is declared as it is drawn, afresh on each frame."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

import pygame
from pygame import Rect, Surface

from otherminds.play.display import SMALLEST, USUAL
from otherminds.renderers import lettering, palette
from otherminds.renderers.palette import CARD, INK, MUTED, TRACK, Colour, mix
from otherminds.renderers.pen import plate

Align = Literal["left", "centre", "right"]
_SMALLEST_TEXT = 10


class Spot(NamedTuple):
    """Something to click, or to set off by one of its keys. Its box is in pixels."""

    label: str
    box: Rect
    action: Callable[[], object]
    keys: Sequence[int]


class Canvas:
    """Boxes and sizes are in points, of which `box` has at least 800×600. A large window has larger ones."""

    def __init__(self, surface: Surface, pointer: tuple[int, int] | None = None) -> None:
        across, down = surface.get_size()
        enlarged = max(int(8 * min(across / USUAL[0], down / USUAL[1])) / 8, 1)
        self.zoom = min(enlarged, across / SMALLEST[0], down / SMALLEST[1])
        self.surface, self.box = surface, Rect(0, 0, across / self.zoom, down / self.zoom)
        self.pointer = pointer
        """In pixels. There is none for a screen that is covered."""
        self.spots: list[Spot] = []
        self.wheels: list[tuple[Rect, Callable[[int], object]]] = []
        self.written: list[tuple[str, Rect]] = []
        """Each text with the pixels that it covers."""
        self.shortened: list[str] = []
        """The texts that didn't fit."""

    def pixels(self, box: Rect) -> Rect:
        left, top, right, bottom = (round(edge * self.zoom) for edge in (*box.topleft, *box.bottomright))
        return Rect(left, top, right - left, bottom - top)

    def points(self, box: Rect) -> Rect:
        return Rect([round(value / self.zoom) for value in box])

    def hovers(self, box: Rect) -> bool:
        return self.pointer is not None and self.pixels(box).collidepoint(self.pointer)

    def plate(self, box: Rect, colour: Colour = CARD, radius: int = 10, rim: Colour | None = None) -> None:
        area, radius = self.pixels(box), round(radius * self.zoom)
        if rim:
            plate(self.surface, area, rim, radius)
            area, radius = area.inflate(-2, -2), radius - 1
        plate(self.surface, area, colour, radius)

    def veil(self) -> None:
        """Dim all that has been drawn so far."""
        self.surface.fill((104, 104, 120), special_flags=pygame.BLEND_RGB_MULT)

    def picture(self, sprite_of: Callable[[int], Surface | None], box: Rect) -> bool:
        """Centre a square sprite, made for the size in pixels. False if there is none."""
        area = self.pixels(box)
        if sprite := sprite_of(min(area.size)):
            self.surface.blit(sprite, sprite.get_rect(center=area.center))
        return sprite is not None

    def text(
        self,
        text: str,
        box: Rect,
        size: int = 14,
        colour: Colour = INK,
        align: Align = "left",
        lines: int = 1,
    ) -> Rect:
        """Up to so many lines, midway down the box, ending in "…" if they don't fit. Returns their box."""
        area, size = self.pixels(box), self._size(size)
        covered = lettering.write(self.surface, text, area, size, colour, align, lines)
        if covered.height < len(lettering.wrap(text, size, area.width, lines + 1)) * lettering.line_height(
            size
        ):
            self.shortened.append(text)
        if covered:
            self.written.append((text, covered))
        return self.points(covered)

    def fitted(
        self, text: str, box: Rect, size: int = 14, colour: Colour = INK, align: Align = "left"
    ) -> None:
        """On as many lines as the box has room for, and smaller if that makes it fit."""
        area = self.pixels(box)
        while True:
            lines = area.height // lettering.line_height(self._size(size))
            if (
                size <= _SMALLEST_TEXT
                or len(lettering.wrap(text, self._size(size), area.width, lines + 1)) <= lines
            ):
                break
            size -= 1
        self.text(text, box, size, colour, align, lines)

    def width(self, text: str, size: int = 14) -> int:
        return int(lettering.width(lettering.printable(text), self._size(size)) / self.zoom) + 2

    def pitch(self, size: int = 14) -> int:
        """The height of a line."""
        return int(lettering.line_height(self._size(size)) / self.zoom + 0.999)

    def wrap(self, text: str, width: int, size: int = 14) -> list[str]:
        """All of a text as lines. Its own line breaks are kept."""
        room = int(width * self.zoom) - 1
        paragraphs = (lettering.wrap(part, self._size(size), room, len(part)) for part in text.splitlines())
        return [line for lines in paragraphs for line in lines or [""]]

    def spot(self, label: str, box: Rect, action: Callable[[], object], keys: Sequence[int] = ()) -> None:
        self.spots.append(Spot(label, self.pixels(box), action, keys))

    def wheel(self, box: Rect, scroll: Callable[[int], object]) -> None:
        """`scroll` gets the notches by which the wheel is turned over the box, with down positive."""
        self.wheels.append((self.pixels(box), scroll))

    def button(
        self,
        label: str,
        box: Rect,
        action: Callable[[], object] | None,
        keys: Sequence[int] = (),
        primary: bool = False,
        size: int = 14,
    ) -> None:
        """One with no action is greyed out."""
        ground, ink = (palette.TRUTH, palette.PAGE) if primary else (TRACK, INK)
        if action is None:
            ground, ink = mix(CARD, TRACK, 0.45), mix(MUTED, CARD, 0.35)
        else:
            ground = mix(ground, INK, 0.35 if primary else 0.14) if self.hovers(box) else ground
            self.spot(label, box, action, keys)
        self.plate(box, ground, 8)
        self.fitted(label, box.inflate(-12, -2), size, ink, "centre")

    def _size(self, size: int) -> int:
        return max(int(size * self.zoom), 1)


def cut(box: Rect, side: Literal["top", "bottom", "left", "right"], amount: int, gap: int = 8) -> Rect:
    """Take a strip off one side of the box, which shrinks by that and the gap."""
    part, rest = box.copy(), box.copy()
    length = "height" if side in ("top", "bottom") else "width"
    setattr(part, length, amount)
    setattr(rest, length, max(getattr(box, length) - amount - gap, 0))
    opposite = {"top": "bottom", "bottom": "top", "left": "right", "right": "left"}[side]
    setattr(part, side, getattr(box, side))
    setattr(rest, opposite, getattr(box, opposite))
    box.update(rest)
    return part


def columns(box: Rect, count: int, gap: int = 8) -> list[Rect]:
    width = (box.width - gap * (count - 1)) // max(count, 1)
    return [Rect(box.left + i * (width + gap), box.top, width, box.height) for i in range(count)]
