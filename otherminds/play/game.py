"""A game in progress: whose move it is, and when the next step is taken."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import pygame
from pygame import Rect
from pygame.event import Event

from otherminds.errors import InputError
from otherminds.play.canvas import Canvas
from otherminds.play.chrome import draw_waiting
from otherminds.play.hands import Hand
from otherminds.play.match import Match, Turn
from otherminds.play.setup import Setup
from otherminds.play.table import Table
from otherminds.play.window import Screen
from otherminds.renderers.controls import Offer
from otherminds.renderers.snapshot import Moment, Snapshot
from otherminds.sim.episode import Episode
from otherminds.sim.view import IDLE, Goal

_STRIDE, _STROLL, _SPEECH, _LINGER = 0.11, 0.22, 2.0, 0.9
"""Seconds: for a step by key, for one that follows by itself, to read speech, and to see the end."""
_STALL = 0.5


@dataclass(frozen=True)
class Outcome:
    """A game that has ended, and has been recorded."""

    setup: Setup
    episode: Episode
    snapshots: list[Snapshot]
    guesses: dict[int, Goal]
    """A human assistant's guesses at the goal, by the tick at which each was made."""
    problem: str
    """Why the game couldn't be saved, or else empty."""
    cast: dict[str, str]
    note: str
    """Whether it was remembered, if it was to be."""


class Game(Screen):
    """`on_tick` is called once at each tick but the last, before anyone moves, and may push a screen.

    `on_match` is called on the worker, before anything is shown, and may take the match some steps on.
    The player can leave only if there is an `on_leave`. Bad input goes to `on_error`, or else is raised.
    """

    match: Match
    table: Table
    turn: Turn

    def __init__(
        self,
        setup: Setup,
        on_end: Callable[[Outcome], object],
        on_tick: Callable[["Game"], object] | None = None,
        on_leave: Callable[[], object] | None = None,
        on_error: Callable[[InputError], object] | None = None,
        on_match: Callable[[Match], object] | None = None,
    ) -> None:
        self.setup, self.on_leave = setup, on_leave
        self._on_end, self._on_tick, self._on_error, self._on_match = on_end, on_tick, on_error, on_match
        self.panel_open = setup.panel and setup.knows_goal

    @property
    def episode(self) -> Episode:
        """Read it only in `on_tick`, or while another screen is on top. The worker has it otherwise."""
        return self.match.episode

    @property
    def tick(self) -> int:
        return self.turn.snapshot.tick

    @property
    def moment(self) -> Moment:
        before = self.snapshots[-2] if len(self.snapshots) > 1 else self.snapshots[-1]
        return Moment(before, self.snapshots[-1], min(self._age / self._stride, 1))

    @property
    def busy(self) -> bool:
        if self._jobs or not self.snapshots or self._age < self._stride:
            return True
        if self.turn.over:
            return not self._ended
        return self._announced < self.tick or not (self.replies or self.awaited)

    @property
    def stalled(self) -> bool:
        return self.working > _STALL

    @property
    def awaited(self) -> list[int]:
        """The players who must move before the game goes on."""
        if self.turn.scripted or (self.setup.real_time and self._started):
            return []
        silent = [seat for seat, hand in self.hands.items() if hand.choice(self.turn.options[seat]) is None]
        return [] if self.setup.real_time and len(silent) < len(self.hands) else silent

    def enter(self) -> None:
        self.snapshots: list[Snapshot] = []
        self.hands = {seat: Hand() for seat in self.setup.seats}
        self.guesses: dict[int, Goal] = {}
        self.denied: set[Goal] = set()
        self.replies: list[Offer] = []
        self.working = 0.0
        """Seconds for which the worker's present job has kept the game waiting."""
        self._jobs: deque[tuple[Future[Any], Callable[[Any], None]]] = deque()
        self._age, self._stride, self._announced = _STRIDE, _STRIDE, -1
        self._started = self._ended = False
        self._made = self._ask(partial(Match, self.setup), self._begin)

    def leave(self) -> None:
        made = self._made
        if not made.cancel():
            self.window.worker.submit(lambda: made.result().end())

    def restart(self) -> None:
        self.leave()
        self.enter()

    def order(self, offer: Offer) -> None:
        self.replies = []
        self.hands[self.setup.seats[0]].order(offer)

    def guess(self, goal: Goal) -> None:
        self.guesses[self.tick] = goal
        self._ask(partial(self.match.keep_guesses, dict(self.guesses)))

    def deny(self, goal: Goal) -> None:
        self.denied.add(goal)
        self._ask(partial(self.match.deny, goal), self._show)

    def handle(self, event: Event) -> None:
        if not self.snapshots or self.turn.over or self.replies:
            return
        if event.type == pygame.KEYDOWN and not self.turn.scripted:
            keys = self.match.scene.controls.keys(len(self.hands))
            for hand, actions in zip(self.hands.values(), keys, strict=False):
                if event.key in actions:
                    hand.press(actions[event.key])
        self.table.handle(event)

    def update(self, seconds: float) -> None:
        self._age += seconds
        self.working = self.working + seconds if self._jobs else 0
        try:
            while self._jobs and self._jobs[0][0].done():
                future, then = self._jobs.popleft()
                self.working = 0
                then(future.result())
        except InputError as error:
            if self._on_error is None:
                raise
            self._on_error(error)
        if not self.snapshots or self.window.top is not self:
            return
        self.table.update(seconds)
        for hand in self.hands.values():
            hand.waited += seconds
        if not self._jobs and self._age >= self._stride:
            self._go_on()

    def draw(self, canvas: Canvas) -> None:
        if self.snapshots:
            self.table.draw(canvas)
        else:
            draw_waiting(canvas, self.working, self.window.worker.compiling)
            if self.on_leave:
                corner = Rect(canvas.box.right - 114, 14, 100, 32)
                canvas.button("Cancel", corner, self.on_leave, [pygame.K_ESCAPE], size=13)

    def _go_on(self) -> None:
        if self.turn.over:
            if self._age >= self._stride + _LINGER and not self._ended:
                self._ask(self.match.end, self._finish)
            return
        if self._announced < self.tick:
            self._announced = self.tick
            if self._on_tick:
                self._on_tick(self)
            if self.window.top is not self:
                for hand in self.hands.values():
                    hand.forget()
                return
        timed = not self.hands or (self.setup.real_time and self._started)
        pause = _SPEECH if self.turn.snapshot.said and not self.hands else self.setup.pace if timed else 0
        if not self.replies and not self.awaited and self._age >= pause:
            self._step()

    def _step(self) -> None:
        playing = {} if self.turn.scripted else self.hands
        taken = {seat: hand.take(self.turn.options[seat]) for seat, hand in playing.items()}
        actions = dict.fromkeys(self.hands, IDLE) | {seat: a or IDLE for seat, (a, _) in taken.items()}
        times = {seat: seconds for seat, (_, seconds) in taken.items() if seconds is not None}
        self._started |= bool(times)
        stride = _STRIDE if times else _STROLL
        self._ask(partial(self.match.step, actions, times), partial(self._advance, stride))
        self._ask(self.match.think, self._show)

    def _ask(self, job: Callable[[], Any], then: Callable[[Any], None] = lambda _: None) -> Future[Any]:
        future = self.window.worker.submit(job)
        self._jobs.append((future, then))
        return future

    def _begin(self, match: Match) -> None:
        self.match, self.table = match, Table(self, match)
        if self._on_match:
            self._ask(partial(self._on_match, match))
        self._ask(match.think, self._show)

    def _advance(self, stride: float, turn: Turn) -> None:
        """The old guesses stay up until the new ones come."""
        old = self.snapshots[-1] = replace(self.snapshots[-1], views={})  # Only the latest are shown.
        kept = {name: getattr(old, name) for name in ("guesses", "errand", "reason", "beliefs", "attitudes")}
        self.snapshots.append(replace(turn.snapshot, path=old.path[1:], **kept))
        self.turn, self._age, self._stride = turn, 0.0, stride
        for hand in self.hands.values():
            hand.waited = 0.0
        if len(self.hands) == 1 and not turn.scripted and not turn.over:
            [(legal, _)] = turn.options.values()
            self.replies = list(self.match.scene.controls.replies(turn.snapshot, legal))

    def _show(self, turn: Turn) -> None:
        self.turn, self.snapshots[-1:] = turn, [turn.snapshot]

    def _finish(self, _: None) -> None:
        self._ended = True
        match, played = self.match, (self.setup, self.episode, self.snapshots, self.guesses)
        self._on_end(Outcome(*played, match.saver.problem, match.cast, match.note))
