"""A state as an array of pixels."""

import numpy as np
import pygame

from otherminds.renderers import palette
from otherminds.renderers.scene import scene_of
from otherminds.renderers.snapshot import Moment, Snapshot
from otherminds.sim.jit import Array
from otherminds.sim.view import State
from otherminds.sim.world import World


def rgb_array(world: World, state: State) -> Array:
    """Height × width × 3 bytes. Every state of a world gives the same shape."""
    scene = scene_of(world)
    surface = pygame.Surface(scene.size, 0, 32)
    surface.fill(palette.PAGE)
    scene.draw(surface, surface.get_rect(), Moment.at(Snapshot(0, state)), exact=True)
    width, height = scene.size
    return np.frombuffer(pygame.image.tobytes(surface, "RGB"), np.uint8).reshape(height, width, 3).copy()
