"""Blocks. Each colour has a mark of its own, for those who can't tell the colours apart."""

from functools import lru_cache

from pygame import Surface, Vector2

from otherminds.renderers import palette
from otherminds.renderers.pen import Paint, Pen


@lru_cache(maxsize=512)
def block(colour: str, size: int) -> Surface:
    paint, pen = palette.BLOCKS[colour], Pen((size, size), size)
    pen.box(palette.PAGE, 0.06, 0.06, 0.88, 0.9, 0.19)
    pen.box(palette.mix(paint, palette.PAGE, 0.38), 0.09, 0.2, 0.82, 0.72, 0.16)
    pen.box(palette.mix(paint, palette.INK, 0.45), 0.09, 0.09, 0.82, 0.5, 0.16)
    pen.box(paint, 0.09, 0.125, 0.82, 0.685, 0.16)
    _mark(pen, colour, palette.mix(paint, palette.PAGE, 0.6), Vector2(0.5, 0.46), 0.19)
    return pen.finish()


@lru_cache(maxsize=256)
def chip(colour: str, size: int) -> Surface:
    """A flat block that fills its square, for icons."""
    paint = palette.BLOCKS[colour]
    pen = Pen((size, size), size, paint)
    pen.box(paint, 0, 0, 1, 1, 0.2)
    _mark(pen, colour, palette.mix(paint, palette.PAGE, 0.65), Vector2(0.5, 0.5), 0.27)
    return pen.finish()


@lru_cache(maxsize=64)
def ghost(colour: str, size: int) -> Surface:
    """The dashed outline of a block that isn't there yet."""
    paint = palette.BLOCKS[colour]
    pen, haze, stroke = Pen((size, size), size, paint), (*paint, 44), max(0.055, 1 / size)
    pen.box(paint, 0.11, 0.11, 0.78, 0.78, 0.16)
    pen.box(haze, 0.11 + stroke, 0.11 + stroke, 0.78 - 2 * stroke, 0.78 - 2 * stroke, 0.11)
    for gap in (0.33, 0.59):
        pen.box(haze, gap, 0.11, 0.08, 0.78)
        pen.box(haze, 0.11, gap, 0.78, 0.08)
    _mark(pen, colour, (*paint, 190), Vector2(0.5, 0.5), 0.15)
    return pen.finish()


def _mark(pen: Pen, colour: str, paint: Paint, centre: Vector2, radius: float) -> None:
    def spokes(*lengths: float, turn: float = 0) -> list[Vector2]:
        angle = 360 / len(lengths)
        return [centre + Vector2(0, -radius * r).rotate(turn + i * angle) for i, r in enumerate(lengths)]

    if colour in ("red", "purple"):
        ends = [(end.x, end.y) for end in spokes(*[0.85] * 4, turn=45 if colour == "purple" else 0)]
        pen.line(paint, ends[::2], radius * 0.6)
        pen.line(paint, ends[1::2], radius * 0.6)
    elif colour == "orange":
        for top in (-0.8, 0.2):
            pen.box(paint, centre.x - radius, centre.y + top * radius, 2 * radius, 0.6 * radius)
    else:
        outlines = {
            "green": [corner + Vector2(0, radius / 5) for corner in spokes(1.2, 1.2, 1.2)],
            "blue": spokes(*[0.92] * 32),
            "pink": spokes(*[1.15] * 4),
            "cyan": spokes(*[1.15] * 4, turn=45),
            "yellow": spokes(*[1.25, 0.56] * 5),
        }
        pen.polygon(paint, outlines[colour])
