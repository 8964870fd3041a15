"""Floors, lit by who can see them, and the walls and names around them."""

from functools import lru_cache

import pygame
from pygame import Rect, Surface, Vector2

from otherminds.renderers import palette
from otherminds.renderers.household.plan import Plan, covered, square
from otherminds.renderers.lettering import lettered, line_height, width, wrap
from otherminds.renderers.palette import Colour, mix
from otherminds.renderers.pen import plate
from otherminds.renderers.snapshot import Moment
from otherminds.sim.household.dynamics.scene import AGENTS, SPOT, TRUTH, Scene, at
from otherminds.sim.household.houses.house import Room
from otherminds.sim.view import ASSISTANT, PERSON

LAMPLIGHT, SCANLIGHT, SHARED_LIGHT = (88, 74, 66), (30, 76, 100), (66, 76, 110)
"""A floor that the person sees, that the assistant sees, and that both do."""
FOG = (44, 49, 66)

_NAME, _PRIVATE = mix(palette.ZONE, palette.INK, 0.45), (255, 150, 160)
_WALL = mix(palette.WALL_TOP, palette.ZONE, 0.22)
_DOORWAY, _TILE, _GLOOM, _FOG_DEPTH = 0.95, 0.7, 95, 105
_IN_EARSHOT = 0.4
"""How far a room is lit by one who sees only what is in their camera's cone."""


def draw_floors(surface: Surface, plan: Plan, moment: Moment) -> None:
    for number, room in plan.rooms.items():
        person, assistant = sight(plan, moment, number)
        light = mix(mix(palette.TILES[0], LAMPLIGHT, person), mix(SCANLIGHT, SHARED_LIGHT, person), assistant)
        box = plan.rect(room.box)
        surface.fill(light, box)
        surface.blit(flooring(box.size, plan.pixels(_TILE, 12, 48), room.private), box)
        # A rim for each watcher, so that shared sight isn't told by a shade alone.
        rim = box.inflate(-plan.wall, -plan.wall)
        for share, colour in ((person, palette.TRUTH), (assistant, palette.BLOCKS["cyan"])):
            if share:
                pygame.draw.rect(surface, mix(light, colour, 0.6 * share), rim, 2)
                rim.inflate_ip(-4, -4)
        for door in plan.world.house.doors if person or assistant else ():
            if room.name in door.rooms:
                gap = _doorway(box, plan.point(door.at), round(_DOORWAY * plan.scale), plan.wall + 8)
                surface.fill(light, gap.clip(box))


def dim_unseen(surface: Surface, plan: Plan, moment: Moment) -> None:
    """For a player it is fog, under which lies only what they remember."""
    colour, depth = (palette.TILES[0], _GLOOM) if moment.after.viewer is None else (FOG, _FOG_DEPTH)
    for number, room in plan.rooms.items():
        box = plan.rect(room.box)
        veil = Surface(box.size, 0, 32)
        veil.fill(colour)
        veil.set_alpha(round(depth * (1 - max(sight(plan, moment, number)))))
        surface.blit(veil, box)


def walls(plan: Plan) -> Surface:
    """A sheet as large as the plan's box, which is clear but for the walls."""
    sheet, thick = Surface(plan.box.size, pygame.SRCALPHA), plan.wall
    boxes = {
        room.name: plan.rect(room.box).move(-plan.box.left, -plan.box.top) for room in plan.rooms.values()
    }
    for box in boxes.values():
        plate(sheet, box.inflate(thick, thick), _WALL, thick // 2)
    for box in boxes.values():
        sheet.fill((0, 0, 0, 0), box.inflate(-thick, -thick))
    for door in plan.world.house.doors:
        for name in door.rooms:
            at = plan.point(door.at) - plan.box.topleft
            gap = _doorway(boxes[name], at, round(_DOORWAY * plan.scale), thick)
            sheet.fill((0, 0, 0, 0), gap)
    return sheet


def room_names(plan: Plan) -> list[tuple[Surface, Rect]]:
    """Each lies on its floor, as far as it can from furniture and from where people stand."""
    names, reach = [], plan.pixels(1.1, 12, 56)
    furniture = [plan.footprint(piece).inflate(6, 6) for piece in plan.pieces.values()]
    standing = [square(spot - (0, reach * 0.2), reach).inflate(-reach // 3, 0) for spot in plan.spots]
    for number, room in plan.rooms.items():
        # Whoever has nothing to do waits in the middle, so a name there would seldom be seen.
        middle = standing[len(plan.world.roster.furniture) + number].inflate(4, 6)
        box = plan.rect(room.box).inflate(-plan.wall - 4, -plan.wall - 4)
        sprite = _name(room, box, plan.pixels(0.34, 8, 13))
        solid, busy = ([box.clip(near) for near in box.collideobjectsall(r)] for r in (furniture, standing))
        places = [
            sprite.get_rect(center=(box.centerx + x * box.width // 16, box.centery + y * box.height // 24))
            for x in (0, -1, 1, -2, 2, -3, 3)
            for y in sorted(range(-8, 9), key=abs)
        ]
        inside = [place.clamp(box) for place in places]
        costs = [
            30 * covered(place, solid) + covered(place, busy) + 15 * covered(place, [middle])
            for place in inside
        ]
        names.append((sprite, inside[costs.index(min(costs))]))
    return names


def _name(room: Room, box: Rect, size: int) -> Surface:
    text, pitch = room.name.upper(), line_height(size)
    most = max(box.height // pitch, 0)
    room_across = min(box.width, max(box.width * 3 // 4, 60))
    lines = [
        lettered(line, size, _NAME) for line in wrap(text, size, room_across, min(most - room.private, 2))
    ]
    if room.private and most and width("private", size) <= box.width:
        lines.append(lettered("private", size, _PRIVATE))
    sprite = Surface(
        (max((line.get_width() for line in lines), default=0), pitch * len(lines)), pygame.SRCALPHA
    )
    for i, line in enumerate(lines):
        sprite.blit(line, ((sprite.get_width() - line.get_width()) // 2, i * pitch))
    return sprite


def sight(plan: Plan, moment: Moment, room: int) -> tuple[float, float]:
    """How far the room is in the person's sight and in the assistant's, as the light fades in or out."""

    def sees(state: Scene, agent: int) -> float:
        spot = state.array[TRUTH, AGENTS, at(agent, SPOT)]
        middle = len(plan.world.roster.furniture) + room
        shown = moment.after.viewer in (None, agent)
        there = shown and plan.world.has(state, agent) and bool(plan.world.tables.sight[spot, middle])
        return there * (_IN_EARSHOT if state.figures else 1.0)

    person, assistant = (
        moment.between(sees(moment.before.state, agent), sees(moment.after.state, agent))
        for agent in (PERSON, ASSISTANT)
    )
    return person, assistant


@lru_cache(maxsize=32)
def flooring(size: tuple[int, int], tile: int, private: bool) -> Surface:
    """A faint pattern to lay over the light: tiles, or stripes where the assistant can't go."""
    sheet, (across, down) = Surface(size, pygame.SRCALPHA), size
    ink: Colour = _PRIVATE if private else palette.INK
    if private:
        for x in range(-down, across, tile):
            pygame.draw.line(sheet, (*ink, 22), (x, down), (x + down, 0), tile // 3)
        return sheet
    for row, y in enumerate(range(0, down, tile)):
        for x in range(row % 2 * tile, across, 2 * tile):
            sheet.fill((*ink, 6), (x, y, tile, tile))
    return sheet


def _doorway(room: Rect, at: Vector2, wide: int, thick: int) -> Rect:
    """The gap in whichever wall of the room is nearest."""
    x = min((room.left, room.right), key=lambda edge: abs(edge - at.x))
    y = min((room.top, room.bottom), key=lambda edge: abs(edge - at.y))
    if abs(x - at.x) < abs(y - at.y):
        return Rect(x - thick // 2, round(at.y - wide / 2), thick, wide)
    return Rect(round(at.x - wide / 2), y - thick // 2, wide, thick)
