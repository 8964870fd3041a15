"""Drives the real window with the events that a keyboard and a mouse would send."""

from itertools import combinations

import pygame

MOST_FRAMES = 3000


class Driver:
    """A frame stands for a quarter of a second, and waits for the worker, so tests never depend on speed."""

    def __init__(self, window):
        self.window = window

    @property
    def top(self):
        return self.window.top

    @property
    def texts(self):
        """What the top screen has written."""
        return [text for text, _ in self.window.canvas.written]

    @property
    def labels(self):
        """What can be clicked."""
        return [spot.label for spot in self.window.canvas.spots]

    def says(self, words):
        return words in " ".join(self.texts)

    def show(self, screen):
        self.window.show(screen)
        self.settle()
        return screen

    def frame(self, seconds=0.25):
        self.window.worker.submit(lambda: None).result()
        self.window.frame(seconds)

    def until(self, condition):
        for _ in range(MOST_FRAMES):
            if condition():
                return
            self.frame()
        raise AssertionError(f"It never happened. The screen says: {self.texts}")

    def settle(self):
        """Go on until the window waits for the user."""
        self.frame()
        self.until(lambda: self.top is None or not self.top.busy)

    def post(self, kind, **attributes):
        pygame.event.post(pygame.event.Event(kind, **attributes))

    def press(self, key, letter="", settle=True):
        self.post(pygame.KEYDOWN, key=key, unicode=letter, mod=0)
        self.post(pygame.KEYUP, key=key, unicode=letter, mod=0)
        self.settle() if settle else self.frame()

    def type(self, text):
        for letter in text:
            self.post(pygame.KEYDOWN, key=ord(letter.lower()), unicode=letter, mod=0)
            self.post(pygame.KEYUP, key=ord(letter.lower()), unicode=letter, mod=0)
        self.settle()

    def click_at(self, point, settle=True):
        self.post(pygame.MOUSEMOTION, pos=point, rel=(0, 0), buttons=(0, 0, 0))
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.post(kind, pos=point, button=pygame.BUTTON_LEFT)
        self.settle() if settle else self.frame()

    def click(self, label, settle=True):
        """The button or choice with this label, or else the first that starts so. It pages down to it."""
        for _ in range(100):
            spots = sorted(self.window.canvas.spots, key=lambda spot: spot.label != label)
            if spot := next((spot for spot in spots if spot.label.startswith(label)), None):
                return self.click_at(spot.box.center, settle)
            if "Page down" not in self.labels:
                break
            self.press(pygame.K_PAGEDOWN, settle=False)
        raise AssertionError(f"Nothing says {label!r}. There are: {self.labels}")

    def resize(self, size):
        pygame.display.set_mode(size, pygame.RESIZABLE)
        self.post(pygame.VIDEORESIZE, size=size)
        self.frame(0)

    def check_text(self):
        """No text of the top screen overlaps another, or leaves the window."""
        written, bounds = self.window.canvas.written, self.window.canvas.surface.get_rect()
        assert [text for text, box in written if not bounds.contains(box)] == []
        assert [(a, b) for (a, one), (b, other) in combinations(written, 2) if one.colliderect(other)] == []
