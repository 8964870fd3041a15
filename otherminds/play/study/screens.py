"""What a participant sees besides the games: pages to read, rating scales, and the questions of a pause."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from typing import Any

import pygame
from pygame import Rect

from otherminds.play.canvas import Canvas, columns, cut
from otherminds.play.dialogs import Button, Dialog
from otherminds.play.study.design import Scale
from otherminds.play.study.questions import WORDING, Question
from otherminds.play.widgets import Choices, Icons, Prose
from otherminds.play.window import Screen
from otherminds.renderers.figures import figure
from otherminds.renderers.palette import CARD, MUTED, TRACK
from otherminds.sim.view import PERSON

ENTER = (pygame.K_RETURN,)
_TEXT, _SCALE, _WIDE = 16, 108, 440
_DOUBLE_CLICK = 0.5


def paragraphs(text: str) -> str:
    """The lines of a paragraph run on, so that they wrap to the window. The items of a list don't."""
    lines: list[str] = []
    for line in map(str.strip, text.splitlines()):
        mark = line.partition(" ")[0]
        listed = mark in ("-", "*", "•") or (mark[:-1].isdecimal() and mark[-1] in ".)")
        if line and lines and lines[-1] and not listed:
            lines[-1] += f" {line}"
        else:
            lines.append(line)
    return "\n".join(lines)


class _Timed(Screen):
    _shown = 0.0

    def update(self, seconds: float) -> None:
        self._shown += seconds

    @property
    def seconds(self) -> float:
        """For how long it has been on top."""
        return round(self._shown, 3)


class Reading(_Timed, Dialog):
    """Its last button works only once the end of the text has been in view, and none takes a double click."""

    width = 720

    def __init__(self, title: str, text: str, buttons: Sequence[Button]) -> None:
        super().__init__(title)
        self.prose, self._given = Prose(paragraphs(text), _TEXT), buttons
        self._room, self._long, self._read = 1, False, False
        self._changed = True
        """Whether the buttons, which are drawn before the text, are a frame behind it."""

    def draw(self, canvas: Canvas) -> None:
        *others, last = self._given
        more = [Button("Read on", self._read_on, [pygame.K_SPACE, pygame.K_DOWN])] * self._long
        self.buttons = [*others, *more, last if self._read else last._replace(action=None)]
        state = self._long, self._read
        super().draw(canvas)
        if self.seconds < _DOUBLE_CLICK:
            canvas.spot("", canvas.box, lambda: None)
        self._changed = state != (self._long, self._read)

    def draw_body(self, canvas: Canvas, box: Rect) -> None:
        super().draw_body(canvas, box)
        height, pitch = self.body_height(canvas, box.width), canvas.pitch(_TEXT) + 3
        self._room, self._long = box.height // pitch, height > box.height
        self._read |= (self.prose.first + self._room) * pitch >= height

    @property
    def busy(self) -> bool:
        return self._changed or self.seconds < _DOUBLE_CLICK

    def _read_on(self) -> None:
        self.prose.first += max(self._room - 1, 1)


class RatingScale(_Timed, Dialog):
    """Nothing is chosen at first, so that no rating is a default."""

    width = 720

    def __init__(self, scale: Scale, on_rate: Callable[[int, float], object], stop: Button) -> None:
        super().__init__("Your opinion")
        self.prose = Prose(paragraphs(scale.question), 19)
        self._scale, self._on_rate, self._stop = scale, on_rate, stop
        self._rating: int | None = None

    def body_height(self, canvas: Canvas, width: int) -> int:
        return super().body_height(canvas, width) + _SCALE + 8

    def draw(self, canvas: Canvas) -> None:
        go_on = None if self._rating is None else partial(self._on_rate, self._rating, self.seconds)
        self.buttons = [self._stop, Button("Continue", go_on, ENTER)]
        super().draw(canvas)

    def draw_body(self, canvas: Canvas, box: Rect) -> None:
        scale = cut(box, "bottom", _SCALE)
        super().draw_body(canvas, box)
        cut(scale, "top", 14, 0)
        for rating, cell in enumerate(columns(cut(scale, "top", 48, 4), self._scale.points), 1):
            keys = [pygame.K_0 + rating] * (rating < 10)
            canvas.button(str(rating), cell, partial(self._choose, rating), keys, rating == self._rating, 18)
        low, high = columns(scale, 2, 24)
        canvas.text(self._scale.low, low, 14, MUTED, lines=2)
        canvas.text(self._scale.high, high, 14, MUTED, "right", lines=2)

    def _choose(self, rating: int) -> None:
        self._rating = rating


class Asking(_Timed):
    """It stands beside the game, which stays in full view."""

    sidebar = 316

    def __init__(
        self, question: Question, icons: Icons | None, on_answer: Callable[[int, float], object], stop: Button
    ) -> None:
        self.question, self._on_answer, self._stop = question, on_answer, stop
        self._icons = icons
        self._choices: Choices | None = None

    def _fitted(self, canvas: Canvas) -> Choices:
        """A choice that is cut short can't be told from another, so icons give way, and then the map."""
        labels = self.question.choices

        def fit(width: int) -> bool:
            return all(len(canvas.wrap(label, width, 12)) <= 2 for label in labels)

        if not fit(self.sidebar - 62):
            self.sidebar = _WIDE
        return Choices(labels, icons=self._icons if fit(self.sidebar - 112) else None, pitch=48)

    def draw(self, canvas: Canvas) -> None:
        self._choices = self._choices or self._fitted(canvas)
        card = cut(canvas.box.inflate(-28, -28), "right", self.sidebar - 14)
        card.height = min(card.height, self._choices.height + 138)
        canvas.plate(card, CARD, 12, TRACK)
        rest = card.inflate(-24, -24)
        heading = cut(rest, "top", 48, 10)
        canvas.picture(partial(figure, PERSON), cut(heading, "left", 44))
        canvas.text(WORDING[self.question.ask], heading, 18, lines=2)
        choice = self._choices.selected
        stop, answer = columns(cut(rest, "bottom", 40), 2)
        canvas.button(self._stop.label, stop, self._stop.action, self._stop.keys)
        go_on = None if choice is None else partial(self._on_answer, choice, self.seconds)
        canvas.button("Answer", answer, go_on, ENTER, primary=True)
        self._choices.draw(canvas, rest)
        for number in range(len(self.question.choices)):
            canvas.spot("", Rect(0, 0, 0, 0), partial(self._choices.pick, number), [pygame.K_1 + number])


class Waiting(Screen):
    """Holds the screens below still while the worker does a job. It pops itself before `then` is called."""

    def __init__(self, job: Callable[[], Any], then: Callable[["Future[Any]"], object]) -> None:
        self._job, self._then = job, then

    def enter(self) -> None:
        self._future = self.window.worker.submit(self._job)

    def update(self, seconds: float) -> None:
        if self._future.done():
            self.window.pop()
            self._then(self._future)

    def draw(self, canvas: Canvas) -> None:
        pass

    @property
    def busy(self) -> bool:
        return True
