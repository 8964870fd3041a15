"""A small picture of each goal."""

from functools import lru_cache

import pygame
from pygame import Rect, Surface

from otherminds.renderers import palette
from otherminds.renderers.construction.blocks import chip
from otherminds.renderers.figures import figure
from otherminds.renderers.pen import plate
from otherminds.sim.construction.goals import BlockGoal, Build, Gather, Pair, Stock, Visit
from otherminds.sim.view import PERSON


@lru_cache(maxsize=256)
def goal_icon(goal: BlockGoal, size: int) -> Surface:
    icon = Surface((size, size), pygame.SRCALPHA)
    match goal:
        case Visit():
            return figure(PERSON, size)
        case Pair():
            _lay_out(icon, {(0, 0): goal.first, (1, 0): goal.second}, 2, 1)
        case Gather():
            heap = [(0, 1), (1, 1), (0, 0), (1, 0)][: goal.count]
            _lay_out(icon, dict.fromkeys(heap, goal.colour), 2, 2)
        case Stock():
            colours = list(dict.fromkeys(part.colour for part in goal.parts))
            rows = {(x, y): colour for y, colour in enumerate(colours) for x in range(2)}
            _lay_out(icon, rows, 2, len(colours))
        case Build():
            x, y = goal.zone.x, goal.zone.y
            cells = {(a - x, b - y): part.colour for part in goal.parts for a, b in part.places}
            _lay_out(icon, cells, max(map(len, goal.pattern)), len(goal.pattern))
    return icon


def _lay_out(icon: Surface, colours: dict[tuple[int, int], str], columns: int, rows: int) -> None:
    size = icon.get_width()
    pitch = min(size / max(columns, rows), size / 2)
    if pitch >= 3:
        pitch = int(pitch)
    side = max(int(pitch) - 1, 1)
    left, top = (size - pitch * columns) // 2, (size - pitch * rows) // 2
    for y in range(rows):
        for x in range(columns):
            box = Rect(left + x * pitch, top + y * pitch, side, side)
            if colour := colours.get((x, y)):
                icon.blit(chip(colour, side), box)
            else:
                plate(icon, box, palette.TRACK, side // 5)
