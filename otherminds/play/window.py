"""The window, its loop, and the stack of screens in it."""

import sys
from typing import Self

import pygame
from pygame.event import Event

from otherminds.play.canvas import Canvas
from otherminds.play.display import open_display
from otherminds.play.keyboard import plain
from otherminds.play.worker import Worker
from otherminds.renderers import palette
from otherminds.renderers.figures import figure
from otherminds.sim.view import ASSISTANT

_FRAME_RATE, _SLOW_RATE, _REPEAT_MS, _PATIENCE = 60, 15, (230, 120), 3.0
_SETTLING = 1.0
"""Seconds after which a screen that waits for the user is drawn only once a second."""
_SWITCH_INTERVAL = 0.0005
"""Each blit gives up the interpreter, and by default would wait 5 ms to get it back from a busy worker."""


class Screen:
    """Only the top screen gets events and time. Those below it are drawn too, unless it is `opaque`."""

    window: "Window"
    opaque = False
    sidebar = 0
    """Points at the right that the screens below should keep clear of."""

    def enter(self) -> None:
        """It is now in `self.window`."""

    def leave(self) -> None:
        """It has been taken out, or the window is closing."""

    def handle(self, event: Event) -> None:
        """Any event that no button took."""

    def update(self, seconds: float) -> None:
        """So much time has passed with this screen on top."""

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    @property
    def busy(self) -> bool:
        """Whether it will change by itself, without waiting for the user."""
        return False

    @property
    def stalled(self) -> bool:
        """Whether it has long waited for the worker, from which fewer frames then take less time."""
        return False


class Window:
    def __init__(self, size: tuple[int, int] | None = None, title: str = "otherminds") -> None:
        self.canvas = Canvas(open_display(size, title))
        """As the top screen last drew on it."""
        self.screens: list[Screen] = []
        self.worker = Worker()
        self._pointer: tuple[int, int] | None = None
        self._held: set[int] = set()
        self._stale, self._still = False, 0.0
        pygame.display.set_icon(figure(ASSISTANT, 64))
        pygame.key.set_repeat(*_REPEAT_MS)

    @property
    def top(self) -> Screen | None:
        return self.screens[-1] if self.screens else None

    def show(self, screen: Screen) -> None:
        """In place of all the others."""
        self.quit()
        self.push(screen)

    def push(self, screen: Screen) -> None:
        """Over the others, which stand still until it is popped."""
        self.screens.append(screen)
        screen.window, self._stale = self, True
        screen.enter()

    def pop(self) -> None:
        self._stale = True
        self.screens.pop().leave()

    def quit(self) -> None:
        """Take out every screen, which ends `run`."""
        while self.screens:
            self.pop()

    def run(self, screen: Screen | None = None) -> None:
        if screen is not None:
            self.show(screen)
        clock, interval = pygame.time.Clock(), sys.getswitchinterval()
        sys.setswitchinterval(_SWITCH_INTERVAL)
        try:
            while self.screens:
                self.frame(clock.tick(_SLOW_RATE if self.screens[-1].stalled else _FRAME_RATE) / 1000)
        finally:
            sys.setswitchinterval(interval)

    def frame(self, seconds: float) -> None:
        """Take in the events, let so much time pass, and draw unless all has long been still."""
        events = pygame.event.get()
        stirring = events or self._stale or (self.top is not None and self.top.busy)
        self._still = 0 if stirring else self._still + seconds
        for event in events:
            if self._stale:  # The buttons of the last frame may be gone.
                self.draw()
            if self.top is not None:
                self._dispatch(self.top, event)
        if self.top is not None:
            self.top.update(seconds)
        if self._still <= _SETTLING or self._stale or self._still % 1 < seconds:
            self.draw()
            pygame.display.flip()

    def draw(self) -> None:
        surface = pygame.display.get_surface()
        assert surface is not None
        surface.fill(palette.PAGE)
        for depth, screen in enumerate(self.screens, 1):
            if any(above.opaque for above in self.screens[depth:]):
                continue
            self.canvas = Canvas(surface, self._pointer if screen is self.top else None)
            self.canvas.box.width -= max((above.sidebar for above in self.screens[depth:]), default=0)
            screen.draw(self.canvas)
        self._stale = False

    def close(self) -> None:
        try:
            self.quit()
        finally:
            pygame.display.quit()
            self.worker.stop(_PATIENCE)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _dispatch(self, screen: Screen, event: Event) -> None:
        spots = []
        if event.type == pygame.QUIT:
            return self.quit()
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            self._pointer = event.pos
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            spots = [spot for spot in self.canvas.spots if spot.box.collidepoint(event.pos)]
        elif event.type == pygame.MOUSEWHEEL:
            for box, scroll in self.canvas.wheels:
                if len(self.canvas.wheels) == 1 or (self._pointer and box.collidepoint(self._pointer)):
                    scroll(-event.y)
        elif event.type == pygame.KEYUP:
            self._held.discard(event.key)
        elif event.type == pygame.KEYDOWN:
            repeated = event.key in self._held
            self._held.add(event.key)
            if (pressed := plain(event)) is None:
                return None
            event = pressed
            spots = [spot for spot in self.canvas.spots if event.key in spot.keys]
            if spots and repeated:  # A key that is held down presses no button.
                return None
        if not spots:
            return screen.handle(event)
        self._stale = True
        spots[-1].action()
        return None
