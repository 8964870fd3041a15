"""A recording in the window: scrub, step, change speed, and watch it with another ToM module."""

import math
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from functools import partial
from itertools import islice

import pygame
from pygame import Rect
from pygame.event import Event

from otherminds import plugins
from otherminds.errors import InputError
from otherminds.play import chrome
from otherminds.play.canvas import Canvas, cut
from otherminds.play.dialogs import Button, Dialog, Picker
from otherminds.play.help import Help
from otherminds.play.panel import MindPanel, panel_width
from otherminds.play.reel import Reel
from otherminds.play.window import Screen
from otherminds.renderers.palette import GUESS, INK, MUTED, TRACK, TRUTH, mix
from otherminds.renderers.pen import disc
from otherminds.renderers.snapshot import Moment
from otherminds.sim.recording import Recording

SPEEDS, _STEPS_A_SECOND = (0.25, 0.5, 1, 2, 4, 8), 3
_HELP = (
    ("Space", "play or pause"),
    ("Left, Right", "step back or on"),
    ("Home, End, or drag", "go to the start, the end, or anywhere"),
    ("Up, Down", "go faster or slower"),
    ("T", "watch with another ToM module"),
    ("M", "show or hide the mind panel"),
    ("Page Up, Page Down", "the episode before, or after"),
)


class Replay(Screen):
    """Episodes are counted from 0, and read only as they are needed."""

    opaque = True

    def __init__(
        self,
        title: str,
        recordings: Iterable[Recording],
        tom: str,
        on_leave: Callable[[], object],
        first: int = 0,
        lm: str | None = None,
    ) -> None:
        self._lm = lm
        self._title, self._unread, self._on_leave = title, iter(recordings), on_leave
        self._recordings: list[Recording] = []
        self._minds = list(dict.fromkeys([tom, *plugins.names(plugins.MIND)]))
        self.tom, self.number, self.speed, self.playing = tom, first, 1.0, True
        self.position = 0.0
        """In steps. Between two whole ones, the agents are on their way."""
        self.reel: Reel | None = None
        self._panel_open, self._dragging, self._waited = True, False, 0.0
        self._dropped, self.slider = threading.Event(), Rect(0, 0, 1, 1)
        self._loading: Future[Reel] | None = None
        self._inferring: Future[None] | None = None

    @property
    def busy(self) -> bool:
        return self.playing or self._loading is not None or self._inferring is not None

    @property
    def stalled(self) -> bool:
        return self.reel is None or (self._inferring is not None and not self.reel.inferred)

    @property
    def last(self) -> int:
        return len(self.reel.snapshots) - 1 if self.reel else 0

    def enter(self) -> None:
        self._load(self.number, self.tom)

    def leave(self) -> None:
        self._dropped.set()

    def handle(self, event: Event) -> None:
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._dragging = self.slider.inflate(20, 30).collidepoint(event.pos)
        elif event.type == pygame.MOUSEBUTTONUP:
            self._dragging = False
        elif event.type == pygame.KEYDOWN:
            places = {
                pygame.K_LEFT: math.ceil(self.position) - 1,
                pygame.K_RIGHT: math.floor(self.position) + 1,
                pygame.K_HOME: 0,
                pygame.K_END: self.last,
            }
            if event.key in places:
                self._seek(places[event.key])
        if self._dragging and event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION):
            self._seek(round((event.pos[0] - self.slider.left) / self.slider.width * self.last))

    def update(self, seconds: float) -> None:
        self._waited += seconds
        try:
            self._collect()
        except InputError as error:
            if self.reel is None:
                raise
            back = Button("Back", self.window.pop, [pygame.K_RETURN, pygame.K_ESCAPE])
            self.window.push(Dialog("That can’t be shown", str(error), [back]))
        if self.reel is None:
            return
        if self.playing:  # It waits for the guesses, where they come more slowly than the steps.
            ready = self.last if self._inferring is None else max(self.reel.inferred - 1, self.position)
            self.position = min(self.position + seconds * self.speed * _STEPS_A_SECOND, ready)
            self.playing = self.position < self.last
        waiting = self.stalled or self.window.worker.compiling
        self._panel.note = chrome.thinking(self._waited, self.window.worker.compiling)[0] if waiting else ""
        self._panel.update(self.reel.snapshots[math.ceil(self.position)], seconds)

    def draw(self, canvas: Canvas) -> None:
        if self.reel is None:
            return chrome.draw_waiting(canvas, self._waited, self.window.worker.compiling)
        rest, tick = canvas.box.inflate(-2 * chrome.MARGIN, -2 * chrome.MARGIN), math.ceil(self.position)
        shown = self.reel.snapshots[: tick + 1]
        moment = Moment(shown[max(tick - 1, 0)], shown[tick], 1 - (tick - self.position))
        chrome.draw_title_bar(canvas, rest, self._title, f"step {tick:,} of {self.last:,}", self._buttons())
        goal, words = moment.after.goal, moment.after.goal_words
        heading = "The person’s goal" if goal is not None or words else "The recording doesn’t give the goal."
        heading = "Goal achieved" if moment.done else heading
        self._draw_transport(canvas, cut(rest, "bottom", 34), self.reel)
        if self._panel_open:
            self._panel.draw(canvas, cut(rest, "right", panel_width(canvas), 12), shown)
        else:
            moment = moment.with_guesses(())
        state = moment.after.state
        chrome.draw_goal(canvas, rest, self.reel.scene, heading, goal, state, moment.done, words=words)
        return self.reel.scene.draw(canvas.surface, canvas.pixels(rest.inflate(-4, -4)), moment)

    def _buttons(self) -> list[Button]:
        name = plugins.split(self.tom)[0].rpartition(":")[2]
        return [
            Button(f"ToM: {name[:14]} (T)", self._pick_mind, [pygame.K_t]),
            Button(f"{'Hide' if self._panel_open else 'Show'} mind (M)", self._toggle_panel, [pygame.K_m]),
            Button("Help (H)", self._help, [pygame.K_h, pygame.K_F1]),
            Button("Close", self._on_leave, [pygame.K_ESCAPE]),
        ]

    def _draw_transport(self, canvas: Canvas, row: Rect, reel: Reel) -> None:
        def stepper(side: Rect, text: str, less: Button, more: Button) -> None:
            for button, edge in ((less, cut(side, "left", 30, 0)), (more, cut(side, "right", 30, 0))):
                canvas.button(button.label, edge, button.action, button.keys, size=15)
            canvas.text(text, side, 13, INK, "centre")

        label = "Pause" if self.playing else "Play"
        canvas.button(label, cut(row, "left", 76), self._toggle_playing, [pygame.K_SPACE], primary=True)
        back, on = (partial(self._step, by) for by in (-1, 1))
        stepper(cut(row, "left", 104), "step", Button("<", back), Button(">", on))
        if len(self._recordings) > 1:
            earlier, later = (
                partial(self._load, number, self.tom) if 0 <= number < len(self._recordings) else None
                for number in (self.number - 1, self.number + 1)
            )
            turners = Button("«", earlier, [pygame.K_PAGEUP]), Button("»", later, [pygame.K_PAGEDOWN])
            stepper(cut(row, "right", 156), f"episode {self.number + 1}", *turners)
        slower, faster = (partial(self._change_speed, by) for by in (-1, 1))
        shifters = Button("–", slower, [pygame.K_DOWN]), Button("+", faster, [pygame.K_UP])
        stepper(cut(row, "right", 112), f"{self.speed:g}×", *shifters)
        track = row.inflate(-20, 8 - row.height)
        canvas.plate(track, TRACK, 4)
        reached = self.position / max(self.last, 1)
        for share, colour in ((reel.inferred / (self.last + 1), mix(TRACK, MUTED, 0.3)), (reached, GUESS)):
            canvas.plate(Rect(track.topleft, (track.width * share, track.height)), colour, 4)
        knob = Rect(track.left + track.width * reached - 9, track.centery - 9, 18, 18)
        canvas.picture(partial(disc, TRUTH), knob)
        self.slider = canvas.pixels(track)

    def _load(self, number: int, tom: str) -> None:
        def load() -> Reel:
            self._recordings += islice(self._unread, max(number + 2 - len(self._recordings), 0))
            if number >= (count := len(self._recordings)):
                raise InputError(f"{self._title} has no episode {number + 1}. It has {count}.")
            return Reel(self._recordings[number], tom, self._lm)

        self._dropped.set()
        self._waited = 0.0
        self._wanted, self._loading = (number, tom), self.window.worker.submit(load)

    def _collect(self) -> None:
        if self._loading and self._loading.done():
            loaded, self._loading = self._loading, None
            self.reel, self._dropped = loaded.result(), threading.Event()
            if self._wanted[0] != self.number:
                self.position, self.playing = 0, True
            (self.number, self.tom), self._panel = self._wanted, MindPanel(self.reel.scene)
            self._inferring = self.window.worker.submit(partial(self.reel.infer, self._dropped))
        if self._inferring and self._inferring.done():
            inferred, self._inferring = self._inferring, None
            inferred.result()

    def _seek(self, tick: int) -> None:
        self.position, self.playing = min(max(tick, 0), self.last), False

    def _step(self, by: int) -> None:
        self._seek(math.ceil(self.position) + by)

    def _toggle_playing(self) -> None:
        self.playing = not self.playing
        if not self.playing:
            self.position = math.ceil(self.position)
        elif self.position == self.last:
            self.position = 0

    def _change_speed(self, by: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + by, 0), len(SPEEDS) - 1)]

    def _toggle_panel(self) -> None:
        self._panel_open = not self._panel_open

    def _pick_mind(self) -> None:
        self.window.push(Picker("Watch with", self._minds, lambda i: self._load(self.number, self._minds[i])))

    def _help(self) -> None:
        text = "You see everything. The ToM module sees only what the assistant saw."
        self.window.push(Help("Replay", text, _HELP))
