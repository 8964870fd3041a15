"""What never moves: the floor, the walls and the named zones."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from pygame import Surface

from otherminds.renderers import palette
from otherminds.renderers.construction.names import Name, area, zone_names
from otherminds.renderers.pen import Pen, plate
from otherminds.sim.construction.board import WALL, Board
from otherminds.sim.construction.goals import Zone


def room(board: Board, zones: Sequence[Zone], cell: int) -> tuple[Surface, list[Name]]:
    """The backdrop, and the names that found no wall in it and are still to be drawn."""
    return backdrop((board.grid == WALL).tobytes(), board.width, tuple(zones), cell)


@lru_cache(maxsize=8)
def backdrop(layout: bytes, width: int, zones: tuple[Zone, ...], cell: int) -> tuple[Surface, list[Name]]:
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
    names = zone_names(zones, walls, cell)
    surface.blits([(name.sprite, name.spot) for name in names if name.on_wall])
    return surface, [name for name in names if not name.on_wall]


@lru_cache(maxsize=64)
def _wall(cell: int, above: bool, below: bool, left: bool, right: bool) -> Surface:
    """Walls that touch run together, and are rounded where they don't."""
    radii = [0 if upright or level else 0.22 for upright in (above, below) for level in (left, right)]
    pen = Pen((cell, cell), cell, palette.WALL_FACE)
    pen.box(palette.WALL_FACE, 0, 0, 1, 1, radii)
    pen.box(palette.WALL_TOP, 0, 0, 1, 1 if below else 0.84, radii)
    return pen.finish()
