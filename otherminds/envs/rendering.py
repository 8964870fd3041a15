"""Render modes. The renderers load on first use, so that training never starts pygame."""

from typing import Any

from otherminds.errors import unknown
from otherminds.sim.jit import Array
from otherminds.sim.view import State
from otherminds.sim.world import World

MODES = ("rgb_array", "ansi")


def metadata(**more: Any) -> dict[str, Any]:
    return {"render_modes": list(MODES), "render_fps": 8, **more}


def checked_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in MODES:
        raise unknown("render mode", mode, MODES)
    return mode


def picture(world: World, state: State) -> Array:
    from otherminds.renderers.picture import rgb_array

    return rgb_array(world, state)


def frame(mode: str, world: World, state: State) -> Array | str:
    if mode == "rgb_array":
        return picture(world, state)
    from otherminds.renderers.text import ansi

    return ansi(world, state)
