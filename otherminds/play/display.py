"""Opening a window, and what to do where that can't be done. It imports pygame only when asked."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import TYPE_CHECKING

from otherminds.errors import InputError

if TYPE_CHECKING:
    from pygame import Surface

SMALLEST, USUAL = (800, 600), (1280, 800)
_USUAL_DESKTOP, _BARS = (1920, 1200), 100
"""A title bar and a task bar take so many of a desktop's rows."""
_NAMING_A_DISPLAY = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
_UNSEEN = ("dummy", "offscreen")
"""SDL falls back on these drivers, which open a window that nobody can see."""


def require_pygame_ce() -> None:
    """Call this before importing anything that draws."""
    import_module("otherminds.renderers")  # It quietens pygame's greeting.
    try:
        found = getattr(import_module("pygame"), "IS_CE", False)
    except ImportError:
        found = False
    if not found:
        pip = f'"{sys.executable}" -m pip' if " " in sys.executable else f"{sys.executable} -m pip"
        raise InputError(
            "The window needs pygame-ce, which is missing or has `pygame` installed over it. Run: "
            f"{pip} uninstall -y pygame pygame-ce && {pip} install pygame-ce"
        )


def display_driver() -> str:
    """The name of what would open a window."""
    with _display():
        import pygame

        return pygame.display.get_driver()


def open_display(size: tuple[int, int] | None, title: str) -> "Surface":
    """By default it has the usual size: less on a small desktop, and more on one with very many pixels."""
    with _display():
        import pygame

        if size is None:
            across, down = pygame.display.get_desktop_sizes()[0]
            scale = max(min(across / _USUAL_DESKTOP[0], down / _USUAL_DESKTOP[1]), 1)
            size = min(round(USUAL[0] * scale), across), min(round(USUAL[1] * scale), down - _BARS)
        pygame.display.set_caption(title)
        return pygame.display.set_mode(tuple(map(max, size, SMALLEST)), pygame.RESIZABLE)


@contextmanager
def _display() -> Iterator[None]:
    require_pygame_ce()
    import pygame

    try:
        # Left to look for one, SDL has Wayland's library print an error of its own.
        if sys.platform == "linux" and not any(map(os.environ.get, _NAMING_A_DISPLAY)):
            raise pygame.error("DISPLAY isn't set")
        pygame.display.init()
        if (driver := pygame.display.get_driver()) in _UNSEEN and os.environ.get("SDL_VIDEODRIVER") != driver:
            raise pygame.error("none was found")
        yield
    except pygame.error as error:
        pygame.display.quit()
        raise InputError(
            f"Can't open a window, since there is no display ({error}). Run this on a desktop, or over "
            "`ssh -X`. Without one, `otherminds demo` and `otherminds run --gif` draw to a file."
        ) from None
