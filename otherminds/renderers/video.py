"""An episode as a video: the pictures of the GIF, in full colour and with no step left out."""

import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO, Protocol

import pygame

from otherminds.errors import InputError
from otherminds.renderers.frame import Frame
from otherminds.renderers.gif import FRAME_MS, timeline
from otherminds.renderers.snapshot import Moment, Snapshot
from otherminds.sim.world import World

_MOST_FRAMES = 6000
"""Past this, a long episode loses the frames between its steps."""


class Picture(Protocol):
    size: tuple[int, int]

    def draw(self, surface: pygame.Surface, moment: Moment) -> None: ...


def write_video(file: BinaryIO, world: World, snapshots: Sequence[Snapshot], title: str) -> None:
    film(file, Frame(world, snapshots, title), snapshots)


def film(file: BinaryIO, frame: Picture, snapshots: Sequence[Snapshot]) -> None:
    """H.264 in an MP4, which browsers and slides can play."""
    import imageio.v2 as imageio

    surface = pygame.Surface(frame.size, 0, 32)
    with tempfile.TemporaryDirectory() as folder:  # An MP4 can't be written without seeking.
        path = Path(folder) / "episode.mp4"
        try:
            with imageio.get_writer(
                path,
                fps=1000 / FRAME_MS,
                quality=7,
                macro_block_size=2,
                output_params=["-preset", "veryfast"],
            ) as writer:
                for moment, duration in timeline(snapshots, max(_MOST_FRAMES, len(snapshots))):
                    frame.draw(surface, moment)
                    pixels = pygame.surfarray.array3d(surface).swapaxes(0, 1).copy()
                    for _ in range(round(duration / FRAME_MS)):
                        writer.append_data(pixels)
        except (ImportError, OSError, RuntimeError) as error:
            cause = str(error).strip().partition("\n")[0]
            raise InputError(
                f"FFmpeg couldn't make the video: {cause} Try `pip install imageio-ffmpeg`, or use --gif."
            ) from None
        file.write(path.read_bytes())
