"""The look of a world that has none of its own: its description, on a card."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import pygame
from pygame import Rect, Surface

from otherminds.renderers import palette
from otherminds.renderers.controls import Controls
from otherminds.renderers.lettering import lettered, line_height, printable, width
from otherminds.renderers.pen import plate
from otherminds.renderers.snapshot import Believed, Moment, Snapshot
from otherminds.sim.solver import Belief
from otherminds.sim.view import Goal, State
from otherminds.sim.world import World

_MARGIN, _SMALLEST, _LARGEST = 16, 10, 28


class _Described(NamedTuple):
    text: str


class CardScene:
    size = 384, 256

    def __init__(self, world: World) -> None:
        self._world, self.controls = world, Controls(world)

    def icon(self, goal: Goal, size: int) -> Surface | None:
        return None

    def as_seen(self, percept: Any) -> State:
        return _Described(self._world.describe_percept(percept))

    def checklist(self, goal: Goal, state: State) -> Sequence[tuple[str, bool]]:
        return ()

    def believed(self, belief: Belief, snapshot: Snapshot) -> Sequence[Believed]:
        return ()

    def draw(self, surface: Surface, box: Rect, moment: Moment, exact: bool = False) -> None:
        plate(surface, box, palette.CARD, 12)
        inner = box.inflate(-2 * _MARGIN, -2 * _MARGIN)
        state = moment.after.state
        words = state.text if isinstance(state, _Described) else self._world.describe(state)
        text = _typeset(words, inner.width, inner.height)
        surface.blit(text, text.get_rect(center=inner.center))


@lru_cache(maxsize=8)
def _typeset(text: str, across: int, down: int) -> Surface:
    """As large as fits, at a fixed pitch, because a description is often a map in characters."""
    lines = [printable(line) for line in text.expandtabs(4).splitlines()]
    for size in range(_LARGEST, _SMALLEST - 1, -1):
        pitch, leading = round(size * 0.72), line_height(size)
        columns, most = max(across // pitch, 1), max(down // leading, 1)
        rows = [line[i : i + columns] for line in lines for i in range(0, len(line) or 1, columns)]
        if len(rows) <= most and (len(rows) == len(lines) or size <= 14):
            break
    if len(rows) > most:
        rows[most - 1 :] = ["…"]
    sheet = Surface((pitch * max(map(len, rows), default=0), leading * len(rows)), pygame.SRCALPHA)
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            glyph = lettered(letter, size, palette.INK)
            if width(letter, size) > pitch:
                glyph = pygame.transform.smoothscale(glyph, (pitch, leading))
            sheet.blit(glyph, (x * pitch + (pitch - glyph.get_width()) // 2, y * leading))
    return sheet
