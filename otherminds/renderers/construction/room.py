"""What never moves: the floor, the walls and the named zones."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pygame
from pygame import Rect, Surface

from otherminds.renderers import palette
from otherminds.renderers.lettering import lettered, wrap
from otherminds.renderers.pen import Pen, plate
from otherminds.sim.construction.board import WALL, Board
from otherminds.sim.construction.goals import Zone
from otherminds.sim.jit import Array

_NAME = palette.mix(palette.ZONE, palette.INK, 0.55)


def room(board: Board, zones: Sequence[Zone], cell: int) -> Surface:
    return _room((board.grid == WALL).tobytes(), board.width, tuple(zones), cell)


def area(zone: Zone, cell: int) -> Rect:
    return Rect(zone.x * cell, zone.y * cell, zone.width * cell, zone.height * cell)


@lru_cache(maxsize=8)
def _room(layout: bytes, width: int, zones: tuple[Zone, ...], cell: int) -> Surface:
    walls = np.frombuffer(layout, bool).reshape(-1, width)
    height = len(walls)
    surface = Surface((width * cell, height * cell), 0, 32)
    for y, x in np.ndindex(height, width):
        # The page shows behind the rounded corners of an outer wall.
        outside = walls[y, x] and x in (0, width - 1) and y in (0, height - 1)
        surface.fill(
            palette.PAGE if outside else palette.TILES[(x + y) % 2], (x * cell, y * cell, cell, cell)
        )
    for zone in zones:
        box = area(zone, cell).inflate(-2 * (cell // 20), -2 * (cell // 20))
        plate(surface, box, palette.mix(palette.TILES[0], palette.ZONE, 0.42), cell // 5)
        plate(surface, box.inflate(-2, -2), palette.mix(palette.TILES[0], palette.ZONE, 0.11), cell // 5 - 1)
    padded = np.pad(walls, 1).tolist()
    for y, x in np.argwhere(walls).tolist():
        neighbours = padded[y][x + 1], padded[y + 2][x + 1], padded[y + 1][x], padded[y + 1][x + 2]
        surface.blit(_wall(cell, *neighbours), (x * cell, y * cell))
    names: list[Rect] = []
    for zone in zones:
        _name(surface, zone, cell, walls, names)
    return surface


@lru_cache(maxsize=64)
def _wall(cell: int, above: bool, below: bool, left: bool, right: bool) -> Surface:
    """Walls that touch run together, and are rounded where they don't."""
    radii = [0 if upright or level else 0.22 for upright in (above, below) for level in (left, right)]
    pen = Pen((cell, cell), cell, palette.WALL_FACE)
    pen.box(palette.WALL_FACE, 0, 0, 1, 1, radii)
    pen.box(palette.WALL_TOP, 0, 0, 1, 1 if below else 0.84, radii)
    return pen.finish()


def _name(surface: Surface, zone: Zone, cell: int, walls: Array, taken: list[Rect]) -> None:
    """Name the zone on a wall beside it if there is one, where no block can hide the name.

    A zone goes unnamed if every spot is off the map or has another name in it.
    """
    box, size = area(zone, cell), min(max(round(cell * 0.3), 10), 15)
    reach, lift = max(cell, size + 6) // 2, round(cell * 0.08)
    spots = [
        (0, box.width, (box.centerx, box.top - reach - lift)),
        (0, box.width, (box.centerx, box.bottom + reach - lift)),
        (90, box.height, (box.left - reach, box.centery)),
        (-90, box.height, (box.right + reach, box.centery)),
        (0, box.width, box.center),
    ]
    options = []
    for angle, side, centre in spots:
        for text in wrap(zone.name.upper(), size, max(side, 5 * size), 1):
            sprite = pygame.transform.rotate(lettered(text, size, _NAME), angle)
            spot = sprite.get_rect(center=centre)
            if surface.get_rect().contains(spot) and spot.collidelist(taken) < 0:
                rows = slice(spot.top // cell, (spot.bottom - 1) // cell + 1)
                under = walls[rows, spot.left // cell : (spot.right - 1) // cell + 1]
                inside = bool(box.contains(spot))
                options.append(((bool(under.all()), inside, not under.any()), sprite, spot))
    if options:
        _, sprite, spot = max(options, key=lambda option: option[0])
        taken.append(surface.blit(sprite, spot))
