import pytest

from otherminds.play.window import Window
from tests.play.driver import Driver


@pytest.fixture
def driver(monkeypatch):
    """A real window, which nobody sees."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    with Window((800, 600)) as window:
        yield Driver(window)
