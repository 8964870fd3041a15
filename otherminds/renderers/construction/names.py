"""The names of zones, placed where blocks won't hide them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from otherminds.renderers import palette
from otherminds.renderers.lettering import lettered, wrap
from otherminds.renderers.pen import plate
from otherminds.sim.construction.goals import Zone
from otherminds.sim.jit import Array

_INK = palette.mix(palette.ZONE, palette.INK, 0.55)


class Name(NamedTuple):
    sprite: Surface
    spot: Rect
    on_wall: bool
    """If not, it is a tag that belongs above the blocks."""


def area(zone: Zone, cell: int) -> Rect:
    return Rect(zone.x * cell, zone.y * cell, zone.width * cell, zone.height * cell)


def zone_names(zones: Sequence[Zone], walls: Array, cell: int) -> list[Name]:
    """A zone goes unnamed if every spot for it is off the map or has another name in it."""
    bounds = Rect(0, 0, walls.shape[1] * cell, walls.shape[0] * cell)

    def walled(spot: Rect) -> bool:
        rows = slice(spot.top // cell, (spot.bottom - 1) // cell + 1)
        return bool(walls[rows, spot.left // cell : (spot.right - 1) // cell + 1].all())

    names: list[Name] = []
    for zone in zones:
        for name in _candidates(zone, cell, bounds):
            free = bounds.contains(name.spot) and not any(name.spot.colliderect(n.spot) for n in names)
            if free and (not name.on_wall or walled(name.spot)):
                names.append(name)
                break
    return names


def _candidates(zone: Zone, cell: int, bounds: Rect) -> Iterator[Name]:
    """Best first: on a wall beside the zone, then as a tag on its edge."""
    box, size = area(zone, cell), min(max(round(cell * 0.3), 10), max(15, cell // 4))

    def fitted(side: int, size: int) -> list[Surface]:
        return [lettered(line, size, _INK) for line in wrap(zone.name.upper(), size, max(side, 7 * size), 1)]

    reach, lift = cell // 2, round(cell * 0.08)
    for angle, side, centre in [
        (0, box.width, (box.centerx, box.top - reach - lift)),
        (0, box.width, (box.centerx, box.bottom + reach - lift)),
        (90, box.height, (box.left - reach, box.centery)),
        (-90, box.height, (box.right + reach, box.centery)),
    ]:
        for text in fitted(side, size):
            sprite = pygame.transform.rotate(text, angle)
            yield Name(sprite, sprite.get_rect(center=centre), True)
    for text in fitted(box.width - 10, 10):
        tag = Surface((text.get_width() + 10, text.get_height() + 1), pygame.SRCALPHA)
        plate(tag, tag.get_rect(), palette.mix(palette.TILES[0], palette.ZONE, 0.3), 5)
        tag.blit(text, (5, 1))
        above = tag.get_rect(midbottom=(box.centerx, box.top + cell // 7))
        below = tag.get_rect(midtop=(box.centerx, box.bottom - cell // 7))
        for spot in sorted((above, below), key=lambda spot: spot.top < 0 or spot.bottom > bounds.bottom):
            yield Name(tag, spot.clamp(bounds), False)
