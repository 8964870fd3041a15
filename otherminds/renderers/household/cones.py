"""Where agents with cameras are looking."""

import math

import pygame
from pygame import Surface, Vector2

from otherminds.renderers import palette
from otherminds.renderers.household.plan import Plan
from otherminds.renderers.snapshot import Moment
from otherminds.sim.household.dynamics.scene import AGENTS, SPOT, TRUTH, at
from otherminds.sim.household.habitat.poses import FIELD_OF_VIEW
from otherminds.sim.household.houses.tables import ROOM
from otherminds.sim.view import ASSISTANT, PERSON

_COLOURS, _OPACITY = {PERSON: palette.TRUTH, ASSISTANT: palette.BLOCKS["cyan"]}, 52


def draw_cones(surface: Surface, plan: Plan, moment: Moment) -> None:
    """A wedge of light for each, as far as the walls of their room."""
    before, after = moment.before.state, moment.after.state
    for agent, colour in _COLOURS.items() if after.figures else ():
        if moment.after.viewer not in (None, agent) or (figure := after.figures[agent]) is None:
            continue
        end, start = figure.pose, (before.figures[agent] or figure).pose
        spot = (after if moment.progress == 1 else before).array[TRUTH, AGENTS, at(agent, SPOT)]
        room = plan.rect(plan.rooms[plan.world.tables.spots[spot, ROOM]].box).inflate(-plan.wall, -plan.wall)
        apex = plan.point(start[:2]).lerp(plan.point(end[:2]), moment.progress) - room.topleft
        heading = start.heading + moment.progress * math.remainder(end.heading - start.heading, math.tau)
        ahead = Vector2(2 * (room.width + room.height), 0).rotate_rad(heading)
        light = Surface((max(room.width, 1), max(room.height, 1)), pygame.SRCALPHA)
        edges = [apex + ahead.rotate(side * FIELD_OF_VIEW / 2) for side in (-1, 1)]
        pygame.draw.polygon(light, (*colour, _OPACITY), [apex, *edges])
        surface.blit(light, room)
