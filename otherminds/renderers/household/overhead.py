"""A house's marks, over its Habitat scene from above."""

import io
import math

from PIL import Image, ImageDraw, ImageFont

from otherminds.renderers import palette
from otherminds.sim.household.habitat.scouting import Chart
from otherminds.sim.household.houses.house import Box, House

_MARGIN = 44
_ROOM, _MARKED, _ADDED, _DOOR = palette.PATH, palette.TRUTH, palette.SUCCESS, palette.ALARM
_LEGEND = {"room": _ROOM, "door": _DOOR, "furniture": _MARKED, "added furniture": _ADDED}


def overhead(house: House, chart: Chart) -> bytes:
    """A PNG, ruled in metres. What can't be walked on is dimmed, and a dot is where one stands."""
    scene, area = Image.fromarray(chart.picture), chart.area
    walkable = Image.fromarray(chart.walkable.T).convert("L").resize(scene.size, Image.Resampling.NEAREST)
    scene = Image.composite(scene, scene.point(lambda level: level * 6 // 10), walkable)
    page = Image.new("RGB", (max(scene.width, 600) + 2 * _MARGIN, scene.height + 2 * _MARGIN), palette.PAGE)
    page.paste(scene, (_MARGIN, _MARGIN))
    pen, font, scale = ImageDraw.Draw(page, "RGBA"), ImageFont.load_default(15), scene.width / area.width

    def at(x: float, y: float) -> tuple[float, float]:
        return _MARGIN + (x - area.x) * scale, _MARGIN + (y - area.y) * scale

    def corners(box: Box) -> list[tuple[float, float]]:
        return [at(box.x, box.y), at(box.x + box.width, box.y + box.depth)]

    def write(point: tuple[float, float], words: str, colour: palette.Colour, anchor: str = "mm") -> None:
        pen.text(point, words, colour, font, anchor, stroke_width=2, stroke_fill=palette.PAGE)

    step = math.ceil(36 / scale)
    for x in range(math.ceil(area.x / step) * step, math.floor(area.x + area.width) + 1, step):
        pen.line(corners(Box(x, area.y, 0, area.depth)), (128, 128, 128, 90))
        write((at(x, 0)[0], _MARGIN / 2), str(x), palette.MUTED)
    for y in range(math.ceil(area.y / step) * step, math.floor(area.y + area.depth) + 1, step):
        pen.line(corners(Box(area.x, y, area.width, 0)), (128, 128, 128, 90))
        write((_MARGIN / 2, at(0, y)[1]), str(y), palette.MUTED)
    for room in house.rooms:
        pen.rectangle(corners(room.box), outline=_ROOM, width=3)
        write(at(room.box.centre[0], room.box.centre[1] + room.box.depth / 4), room.name, _ROOM)
    for door in house.doors:
        pen.circle(at(*door.at), 8, _DOOR)
    for piece in house.furniture:
        colour = _ADDED if house.backdrop and piece.name in house.backdrop.added else _MARKED
        pen.rectangle(corners(piece.box), outline=colour, width=2)
        pen.line([at(*piece.box.centre), at(*piece.stand)], colour)
        pen.circle(at(*piece.stand), 5, colour, palette.PAGE)
        write(at(*piece.box.centre), piece.name, colour)
    left = float(_MARGIN)
    for words, colour in (_LEGEND | {"dimmed: can't be walked on": palette.MUTED}).items():
        write((left, page.height - _MARGIN / 2), words, colour, "lm")
        left += pen.textlength(words, font) + 24
    buffer = io.BytesIO()
    page.save(buffer, "PNG")
    return buffer.getvalue()
