"""What agents' cameras show, beside the world."""

import pygame
from pygame import Rect, Surface

from otherminds.renderers import palette
from otherminds.renderers.lettering import write
from otherminds.sim.body import Views
from otherminds.sim.view import ASSISTANT, PERSON

GAP, _HEADING = 16, 24
_WIDEST = 0.4
"""Of the box, so that the world keeps the greater part."""
_HEADINGS = {
    PERSON: ("THE PERSON’S VIEW", palette.TRUTH),
    ASSISTANT: ("THE ASSISTANT’S VIEW", palette.BLOCKS["cyan"]),
}


def side_of(box: Rect, count: int) -> int:
    """Of each of so many views."""
    return max(min(box.height // count - _HEADING, int(box.width * _WIDEST)), 1)


def draw_views(surface: Surface, box: Rect, views: Views, side: int | None = None) -> Rect:
    """One above the other, down the left of the box. Returns what is left of it."""
    if not views:
        return box
    side = side or side_of(box, len(views))
    top = box.centery - len(views) * (side + _HEADING) // 2
    for agent, frame in views.items():
        heading, colour = _HEADINGS[agent]
        write(surface, heading, Rect(box.left, top, side, _HEADING), 11, colour)
        picture = pygame.image.frombuffer(frame.tobytes(), frame.shape[1::-1], "RGB")
        surface.blit(pygame.transform.smoothscale(picture, (side, side)), (box.left, top + _HEADING))
        top += side + _HEADING
    return Rect(box.left + side + GAP, box.top, box.width - side - GAP, box.height)
