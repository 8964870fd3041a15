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
from otherminds.sim.household.catalogue import THINGS
from otherminds.sim.view import ASSISTANT, PERSON

HEIGHT = 24
_MARK, _SPACE, _GAP = 16, 5, 16


@lru_cache(maxsize=8)
def legend(room: int, assisted: bool, viewer: int | None = None) -> Surface:
    """As many entries as fit in one line, the most needed first."""
    lights = _swatch(LAMPLIGHT, palette.TRUTH), _swatch(SCANLIGHT, palette.BLOCKS["cyan"])
    if viewer is None:
        entries = [(lights[PERSON], "person sees"), (ghost("book", _MARK), "false belief")]
        entries[1:1] = [(lights[ASSISTANT], "assistant sees")] if assisted else []
    else:
        entries = [(lights[viewer], "you see"), (_swatch(FOG, palette.MUTED), "as you remember it")]
    entries += [
        (token(THINGS["book"], 0, _MARK, palette.TRUTH), "goal"),
        (token(THINGS["book"], 0, _MARK, palette.ZONE), "guess"),
        (token(THINGS["book"], 0, _MARK, palette.MUTED, True), "shut away"),
    ]
    strip, x = Surface((room, HEIGHT), pygame.SRCALPHA), 0
    for mark, text in entries:
        words = lettered(text, 11, palette.MUTED)
        if x + _MARK + _SPACE + words.get_width() > room:
            break
        strip.blit(mark, mark.get_rect(midleft=(x, HEIGHT // 2)))
        x = strip.blit(words, words.get_rect(midleft=(x + _MARK + _SPACE, HEIGHT // 2))).right + _GAP
    return strip.subsurface((0, 0, max(x - _GAP, 0), HEIGHT))


def _swatch(floor: Colour, rim: Colour) -> Surface:
    swatch = Surface((_MARK, _MARK), pygame.SRCALPHA)
    plate(swatch, swatch.get_rect(), palette.mix(floor, rim, 0.6), 3)
    plate(swatch, swatch.get_rect().inflate(-4, -4), floor, 1)
    return swatch
