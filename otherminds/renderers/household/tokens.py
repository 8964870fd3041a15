"""A thing as a token, which shows its condition and whether it is shut away."""

from functools import lru_cache

import pygame
from pygame import Surface, Vector2

from otherminds.renderers import palette
from otherminds.renderers.household.glyphs import glyph
from otherminds.renderers.household.plan import put
from otherminds.renderers.palette import Colour
from otherminds.renderers.pen import Pen, disc, faded
from otherminds.sim.household.houses.house import CLEAN, FILLED, ON, Thing

BELIEF = palette.BLOCKS["pink"]
_GRIME, _WATER, _GLOW = (168, 112, 56), (84, 170, 255), (255, 244, 150)


@lru_cache(maxsize=1024)
def token(thing: Thing, condition: int, size: int, ring: Colour | None = None, shut: bool = False) -> Surface:
    """One that is shut away is square and behind bars if it has a ring, and faint if it has none."""
    sprite, middle = Surface((size, size), pygame.SRCALPHA), Vector2(size / 2)
    pen = Pen((size, size), size, ring or palette.PAGE)
    if ring:
        pen.box(ring, 0, 0, 1, 1, 0.16 if shut else 0.5)
        pen.box(palette.PAGE, 0.08, 0.08, 0.84, 0.84, 0.1 if shut else 0.42)
    elif not shut:
        pen.oval((*palette.PAGE, 190), 0.5, 0.5, 0.5)
    sprite.blit(pen.finish(), (0, 0))
    put(sprite, glyph(thing.kind, max(size - 2 * round(size * (0.17 if ring else 0.1)), 1)), middle)
    if ring and shut:
        sprite.blit(_bars(size, ring), (0, 0))
    sprite.blit(_marks(thing.can_be, condition, size), (0, 0))
    return faded(sprite, 0.5) if shut and not ring else sprite


@lru_cache(maxsize=128)
def ghost(kind: str, size: int) -> Surface:
    """Where the person wrongly thinks that a thing is."""
    pen, middle = Pen((size, size), size, BELIEF), Vector2(0.5)
    for start in range(0, 360, 45):
        ends = [middle + Vector2(0.45, 0).rotate(start + turn) for turn in (0, 18)]
        pen.line(BELIEF, [(end.x, end.y) for end in ends], 0.09)
    sprite = disc(palette.mix(palette.PAGE, BELIEF, 0.2), size).copy()
    put(sprite, faded(glyph(kind, round(size * 0.62)), 0.6), middle * size)
    sprite.blit(pen.finish(), (0, 0))
    return sprite


def _bars(size: int, colour: Colour) -> Surface:
    pen = Pen((size, size), size, colour)
    for y in (0.27, 0.47, 0.67):
        pen.box((*colour, 110), 0.08, y, 0.84, 0.06)
    return pen.finish()


def _marks(can_be: int, condition: int, size: int) -> Surface:
    """Each condition has its own corner: a sparkle or grime, a drop of water, and a light."""
    pen = Pen((size, size), size)
    if condition & CLEAN:
        points = [Vector2(0.09 if i % 2 else 0.24, 0).rotate(45 * i) + Vector2(0.76, 0.24) for i in range(8)]
        pen.polygon(palette.INK, points)
    elif can_be & CLEAN:
        for x, y, radius in ((0.62, 0.38, 0.11), (0.45, 0.56, 0.07)):
            pen.oval(_GRIME, x, y, radius)
    if condition & FILLED:
        pen.oval(palette.PAGE, 0.78, 0.78, 0.22)
        pen.oval(_WATER, 0.78, 0.8, 0.16)
        pen.polygon(_WATER, [(0.64, 0.74), (0.78, 0.5), (0.92, 0.74)])
    if condition & ON:
        pen.oval((*_GLOW, 130), 0.24, 0.24, 0.24)
        pen.oval(_GLOW, 0.24, 0.24, 0.15)
    return pen.finish()
