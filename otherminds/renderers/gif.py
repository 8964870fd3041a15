"""An episode as a GIF: the world beside the posterior."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import BinaryIO

import numpy as np
import pygame

from otherminds.errors import InputError
from otherminds.renderers.encoder import choose_colours, encode
from otherminds.renderers.frame import Frame
from otherminds.renderers.snapshot import Moment, Snapshot
from otherminds.sim.jit import Array
from otherminds.sim.world import World

MOST_FRAMES = 400
FRAMES_PER_STEP = 6
FRAME_MS, FIRST_MS, LAST_MS = 40, 1200, 3000
SPEECH_MS = 1800
"""The picture holds still for long enough to read what is said."""
_QUICKEST_STEP_MS = 80
_PALETTE_SAMPLES = 12


def write_gif(file: BinaryIO, world: World, snapshots: Sequence[Snapshot], title: str) -> None:
    """Write the snapshots, which are in order of tick. A long episode plays faster."""
    if not snapshots:
        raise InputError("There is nothing to draw. Give at least one snapshot.")
    frame = Frame(world, snapshots, title)
    surface = pygame.Surface(frame.size, 0, 32, (0xFF0000, 0xFF00, 0xFF, 0))

    def pixels(moment: Moment) -> Array:
        frame.draw(surface, moment)
        return pygame.surfarray.pixels2d(surface).T & 0xFFFFFF

    colours = choose_colours(pixels(Moment.at(sample)) for sample in _spread(snapshots, _PALETTE_SAMPLES))
    encode(
        file, colours, ((pixels(moment), duration) for moment, duration in timeline(snapshots, MOST_FRAMES))
    )


def timeline(snapshots: Sequence[Snapshot], most: int) -> Iterator[tuple[Moment, int]]:
    """Each frame with its milliseconds. In-between frames go first to meet the limit, and then steps."""
    shown = _spread(snapshots, most)
    count = min((most - 1) // max(len(shown) - 1, 1), FRAMES_PER_STEP)
    yield Moment.at(shown[0]), FIRST_MS
    for step, (before, after) in enumerate(pairwise(shown), 2):
        for i in range(1, count + 1):
            duration = max(FRAME_MS, _QUICKEST_STEP_MS // count)
            if i == count:
                duration = LAST_MS if step == len(shown) else SPEECH_MS if after.said else duration
            yield Moment(before, after, i / count), duration


def _spread(snapshots: Sequence[Snapshot], most: int) -> list[Snapshot]:
    """Evenly spaced, with the first and the last."""
    places = np.linspace(0, len(snapshots) - 1, min(most, len(snapshots)))
    return [snapshots[round(place)] for place in places.tolist()]
