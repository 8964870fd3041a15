"""The way that the person is expected to go."""

from collections.abc import Sequence
from itertools import pairwise

from pygame import Surface, Vector2

from otherminds.renderers import palette
from otherminds.renderers.pen import disc, faded

_FADE = 0.6


def draw_trail(surface: Surface, points: Sequence[Vector2], size: int) -> None:
    """Dots, `size` pixels wide, which fade toward a ring at the end."""
    dots = [
        start.lerp(end, i / count)
        for start, end in pairwise(points)
        if start != end and (count := max(round(start.distance_to(end) / (2.6 * size)), 1))
        for i in range(1, count + 1)
    ]
    for i, dot in enumerate(dots):
        sprite = faded(disc(palette.PATH, size), 1 - _FADE * i / len(dots))
        surface.blit(sprite, sprite.get_rect(center=dot))
    if dots:
        for sprite in (disc(palette.PATH, 2 * size + 2), disc(palette.PAGE, size + 2)):
            surface.blit(sprite, sprite.get_rect(center=dots[-1]))
