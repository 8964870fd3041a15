"""Text and lists that scroll when they are too long for their box."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame
from pygame import Rect, Surface

from otherminds.play.canvas import Canvas, cut
from otherminds.renderers.palette import CARD, INK, MUTED, TRACK, TRUTH, Colour, mix

Icons = Callable[[int, int], Surface | None]
"""From a row's number and a size in pixels to its picture."""


class _Scrolling:
    first = 0
    """The first row in view."""

    def _rows(self, canvas: Canvas, box: Rect, count: int, pitch: int) -> list[tuple[int, Rect]]:
        """The rows in view with their boxes. It draws a scroll bar if there are others."""
        box, room = box.copy(), max(box.height // pitch, 1)
        self.first = min(max(self.first, 0), max(count - room, 0))
        if count > room:
            canvas.wheel(box, lambda notches: self._scroll(min(3, room) * notches))
            bar = cut(box, "right", 14, 2)
            above, below = (bar.height * rows // count for rows in (self.first, count - room - self.first))
            thumb = Rect(bar.left + 4, bar.top + above, 6, max(bar.height - above - below, 16)).clamp(bar)
            canvas.plate(bar.inflate(-8, 0), TRACK, 3)
            canvas.plate(thumb, MUTED, 3)
            upper = cut(bar, "top", thumb.centery - bar.top, 0)
            canvas.spot("Page up", upper, partial(self._scroll, -room), [pygame.K_PAGEUP])
            canvas.spot("Page down", bar, partial(self._scroll, room), [pygame.K_PAGEDOWN])
        shown = range(self.first, min(self.first + room, count))
        return [(i, Rect(box.left, box.top + (i - self.first) * pitch, box.width, pitch)) for i in shown]

    def _scroll(self, rows: int) -> None:
        self.first += rows


class Prose(_Scrolling):
    """Wrapped text of any length."""

    def __init__(self, text: str, size: int = 15, colour: Colour = INK) -> None:
        self.text, self._size, self._colour = text, size, colour

    def height(self, canvas: Canvas, width: int) -> int:
        """What it needs so as not to scroll."""
        return len(self._lines(canvas, width)) * (canvas.pitch(self._size) + 3)

    def draw(self, canvas: Canvas, box: Rect) -> None:
        lines = self._lines(canvas, box.width)
        for i, row in self._rows(canvas, box, len(lines), canvas.pitch(self._size) + 3):
            canvas.text(lines[i], row, self._size, self._colour)

    def _lines(self, canvas: Canvas, width: int) -> list[str]:
        return canvas.wrap(self.text, width - 16, self._size)


class Choices(_Scrolling):
    """A list of which one is `selected`, by its number. `on_pick` hears of each click."""

    def __init__(
        self,
        labels: Sequence[str],
        on_pick: Callable[[int], object] | None = None,
        selected: int | None = None,
        icons: Icons | None = None,
        pitch: int = 40,
    ) -> None:
        self.labels, self.selected = labels, selected
        self._on_pick, self._icons, self._pitch = on_pick, icons, pitch

    @property
    def height(self) -> int:
        """What it needs so as not to scroll."""
        return len(self.labels) * self._pitch

    def draw(self, canvas: Canvas, box: Rect) -> None:
        for i, row in self._rows(canvas, box, len(self.labels), self._pitch):
            row.height -= 4
            chosen = i == self.selected
            ground = mix(CARD, TRUTH, 0.14) if chosen else mix(CARD, TRACK, 1 if canvas.hovers(row) else 0.5)
            canvas.plate(row, ground, 7, TRUTH if chosen else None)
            canvas.spot(self.labels[i], row, partial(self.pick, i))
            words, icon = row.inflate(-20, 0), Rect(row.left + 8, row.top + 3, row.height - 6, row.height - 6)
            if self._icons and canvas.picture(partial(self._icons, i), icon):
                cut(words, "left", icon.width)
            canvas.fitted(self.labels[i], words, 14, TRUTH if chosen else INK)

    def pick(self, number: int) -> None:
        self.selected = number
        if self._on_pick:
            self._on_pick(number)
