"""Smooth shapes. pygame's own have jagged edges, so a pen draws them large and shrinks the result."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import TypeAlias

import pygame
from pygame import Rect, Surface, Vector2

from otherminds.renderers import palette
from otherminds.renderers.palette import Colour

OVERSAMPLE = 4
Point: TypeAlias = tuple[float, float]
Paint: TypeAlias = Colour | tuple[int, int, int, int]
"""A fourth number is opacity. A shape replaces what is under it, so a clear one cuts a hole."""


class Pen:
    """Draws a sprite of so many pixels, in coordinates whose unit is `unit` pixels.

    Shrinking mixes the clear background into the edges, so give the colour that they should have.
    """

    def __init__(self, size: tuple[int, int], unit: float = 1, edge: Colour = palette.PAGE) -> None:
        self._size, self._scale = size, unit * OVERSAMPLE
        self._sheet = Surface((size[0] * OVERSAMPLE, size[1] * OVERSAMPLE), pygame.SRCALPHA)
        self._sheet.fill((*edge, 0))

    def box(
        self,
        paint: Paint,
        x: float,
        y: float,
        width: float,
        height: float,
        radius: float | Sequence[float] = 0,
    ) -> None:
        """Four radii are for the top left, top right, bottom left and bottom right."""
        left, top, right, bottom = (round(v * self._scale) for v in (x, y, x + width, y + height))
        radii = [round(r * self._scale) for r in (radius if isinstance(radius, Sequence) else [radius] * 4)]
        pygame.draw.rect(self._sheet, paint, (left, top, right - left, bottom - top), 0, 0, *radii)

    def oval(self, paint: Paint, x: float, y: float, across: float, down: float | None = None) -> None:
        reach = Vector2(across, across if down is None else down) * self._scale
        pygame.draw.ellipse(self._sheet, paint, (Vector2(x, y) * self._scale - reach, reach * 2))

    def polygon(self, paint: Paint, points: Iterable[Point | Vector2]) -> None:
        pygame.draw.polygon(self._sheet, paint, [Vector2(point) * self._scale for point in points])

    def line(self, paint: Paint, points: Sequence[Point], width: float) -> None:
        for start, end in pairwise(map(Vector2, points)):
            if start != end:
                aside = (end - start).rotate(90).normalize() * width / 2
                self.polygon(paint, [start + aside, end + aside, end - aside, start - aside])
        for x, y in points:
            self.oval(paint, x, y, width / 2)

    def finish(self) -> Surface:
        return pygame.transform.smoothscale(self._sheet, self._size)


def plate(surface: Surface, box: Rect, colour: Colour, radius: int) -> None:
    """Fill a rounded rectangle. Only its corners need a pen, so any size is as quick."""
    radius = min(radius, box.width // 2, box.height // 2)
    pygame.draw.rect(surface, colour, box.inflate(-2 * radius, 0))
    pygame.draw.rect(surface, colour, box.inflate(0, -2 * radius))
    if radius > 0:
        for x in (box.left, box.right - 2 * radius):
            for y in (box.top, box.bottom - 2 * radius):
                surface.blit(disc(colour, 2 * radius), (x, y))


@lru_cache(maxsize=256)
def disc(colour: Colour, size: int) -> Surface:
    pen = Pen((size, size), size, colour)
    pen.oval(colour, 0.5, 0.5, 0.5)
    return pen.finish()


def faded(sprite: Surface, opacity: float) -> Surface:
    """A copy, since sprites are cached and shared."""
    copy = sprite.copy()
    copy.set_alpha(round(255 * opacity))
    return copy
