"""The key to the floor plan."""

from functools import lru_cache

import pygame
from pygame import Surface

from otherminds.renderers import palette
from otherminds.renderers.household.rooms import FOG, LAMPLIGHT, SCANLIGHT
from otherminds.renderers.household.tokens import ghost, token
from otherminds.renderers.lettering import lettered
from otherminds.renderers.palette import Colour
from otherminds.renderers.pen import plate
from otherminds.sim.household.houses.catalogue import THINGS
from otherminds.sim.view import ASSISTANT, PERSON

HEIGHT = 24
_MARK, _SPACE, _GAP = 16, 5, 16


@lru_cache(maxsize=8)
def legend(room: int, assisted: bool, viewer: int | None = None, zoom: float = 1) -> Surface:
    """As many entries as fit in one line, the most needed first."""
    height, side, space, gap = (round(length * zoom) for length in (HEIGHT, _MARK, _SPACE, _GAP))
    lights = _swatch(LAMPLIGHT, palette.TRUTH, side), _swatch(SCANLIGHT, palette.BLOCKS["cyan"], side)
    if viewer is None:
        entries = [(lights[PERSON], "person sees"), (ghost("book", side), "false belief")]
        entries[1:1] = [(lights[ASSISTANT], "assistant sees")] if assisted else []
    else:
        entries = [(lights[viewer], "you see"), (_swatch(FOG, palette.MUTED, side), "as you remember it")]
    entries += [
        (token(THINGS["book"], 0, side, palette.TRUTH), "goal"),
        (token(THINGS["book"], 0, side, palette.ZONE), "guess"),
        (token(THINGS["book"], 0, side, palette.MUTED, True), "shut away"),
    ]
    strip, x = Surface((room, height), pygame.SRCALPHA), 0
    for mark, text in entries:
        words = lettered(text, round(11 * zoom), palette.MUTED)
        if x + side + space + words.get_width() > room:
            break
        strip.blit(mark, mark.get_rect(midleft=(x, height // 2)))
        x = strip.blit(words, words.get_rect(midleft=(x + side + space, height // 2))).right + gap
    return strip.subsurface((0, 0, max(x - gap, 0), height))


def _swatch(floor: Colour, rim: Colour, side: int) -> Surface:
    swatch = Surface((side, side), pygame.SRCALPHA)
    plate(swatch, swatch.get_rect(), palette.mix(floor, rim, 0.6), 3)
    plate(swatch, swatch.get_rect().inflate(-4, -4), floor, 1)
    return swatch
