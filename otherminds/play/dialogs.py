"""Screens that lie over another: a card with buttons, a list to search, and a pop-up menu."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import pygame
from pygame import Rect, Surface
from pygame.event import Event

from otherminds.play.canvas import Canvas, columns, cut
from otherminds.play.widgets import Choices, Icons, Prose
from otherminds.play.window import Screen
from otherminds.renderers.palette import CARD, INK, MUTED, PAGE, TRACK

_PAD, _TITLE, _BUTTONS, _LONGEST_SEARCH = 24, 34, 40, 60


class Button(NamedTuple):
    label: str
    action: Callable[[], object] | None
    keys: Sequence[int] = ()


class Dialog(Screen):
    """A title, a text and a row of buttons, of which it `urges` the last. Subclasses replace the text."""

    width, urges = 560, True

    def __init__(self, title: str, text: str = "", buttons: Sequence[Button] = ()) -> None:
        self.title, self.prose, self.buttons = title, Prose(text), buttons

    def body_height(self, canvas: Canvas, width: int) -> int:
        return self.prose.height(canvas, width)

    def draw_body(self, canvas: Canvas, box: Rect) -> None:
        self.prose.draw(canvas, box)

    def draw(self, canvas: Canvas) -> None:
        canvas.veil()
        width = min(self.width, canvas.box.width - 32)
        height = self.body_height(canvas, width - 2 * _PAD) + 2 * _PAD + _TITLE + _BUTTONS + 26
        card = Rect(0, 0, width, min(height, canvas.box.height - 32))
        card.center = canvas.box.center
        canvas.plate(card, CARD, 14, TRACK)
        rest = card.inflate(-2 * _PAD, -2 * _PAD)
        canvas.fitted(self.title, cut(rest, "top", _TITLE + 2, 8), 23)
        row = cut(rest, "bottom", _BUTTONS, 16)
        row = cut(row, "right", min(row.width, 190 * len(self.buttons)))
        for button, box in zip(self.buttons, columns(row, len(self.buttons)), strict=True):
            canvas.button(
                button.label, box, button.action, button.keys, self.urges and button is self.buttons[-1]
            )
        self.draw_body(canvas, rest)


class Picker(Dialog):
    """One of very many, found by typing. It pops itself before `on_pick` gets the number."""

    urges = False

    def __init__(
        self,
        title: str,
        labels: Sequence[str],
        on_pick: Callable[[int], object],
        icons: Icons | None = None,
        cancel: Button | None = None,
    ) -> None:
        super().__init__(title, buttons=[cancel or Button("Cancel", self._cancel, [pygame.K_ESCAPE])])
        self._labels, self._on_pick, self._icons = labels, on_pick, icons
        self._search("")

    def handle(self, event: Event) -> None:
        if event.type != pygame.KEYDOWN:
            return
        if event.key == pygame.K_BACKSPACE:
            self._search(self._typed[:-1])
        elif event.key == pygame.K_RETURN and self._typed and self._found:
            self._pick(0)
        elif event.unicode and event.unicode.isprintable():
            self._search((self._typed + event.unicode)[:_LONGEST_SEARCH])

    def body_height(self, canvas: Canvas, width: int) -> int:
        return 44 + 40 * len(self._labels)

    def draw_body(self, canvas: Canvas, box: Rect) -> None:
        field = cut(box, "top", 36)
        canvas.plate(field, PAGE, 7, TRACK)
        field.inflate_ip(-20, 0)
        count = f"{len(self._found):,} of {len(self._labels):,}"
        canvas.text(count, cut(field, "right", 120), 12, MUTED, "right")
        canvas.text(self._typed or "Type to search", field, 14, INK if self._typed else MUTED)
        self._choices.draw(canvas, box)

    def _search(self, typed: str) -> None:
        words = typed.casefold().split()
        found = [i for i, label in enumerate(self._labels) if all(w in label.casefold() for w in words)]
        found.sort(key=lambda i: typed.casefold() not in self._labels[i].casefold())
        self._typed, self._found = typed, found
        self._choices = Choices([self._labels[i] for i in found], self._pick, icons=self._icon)

    def _icon(self, row: int, size: int) -> Surface | None:
        return self._icons(self._found[row], size) if self._icons else None

    def _pick(self, row: int) -> None:
        self.window.pop()
        self._on_pick(self._found[row])

    def _cancel(self) -> None:
        self.window.pop()


class Popup:
    """A short list beside what was clicked. It is part of a screen, so time goes on under it."""

    def __init__(self, title: str, labels: Sequence[str], on_pick: Callable[[int], object], at: Rect) -> None:
        """`at` is in points."""
        self._title, self._at, self._choices = title, at, Choices(labels, on_pick, pitch=36)

    def draw(self, canvas: Canvas) -> None:
        labels = self._choices.labels
        width = min(max(150, *map(partial(canvas.width, size=14), (self._title, *labels))) + 56, 360)
        card = Rect(0, 0, width, min(self._choices.height, 9 * 36) + 38)
        card.midleft = self._at.right + 8, self._at.centery
        if card.right > canvas.box.right - 8:
            card.right = self._at.left - 8
        card.clamp_ip(canvas.box.inflate(-16, -16))
        canvas.written = [entry for entry in canvas.written if not entry[1].colliderect(canvas.pixels(card))]
        canvas.plate(card, CARD, 10, MUTED)
        canvas.spot("", card, lambda: None)
        rest = card.inflate(-16, -12)
        canvas.text(self._title.upper(), cut(rest, "top", 22, 4).inflate(-8, 0), 11, MUTED)
        self._choices.draw(canvas, rest)
