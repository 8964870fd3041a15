"""An episode as a video: the pictures of the GIF, in full colour and with no step left out."""

import subprocess
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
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
_ENCODING = (
    "-v error -vf pad=ceil(iw/2)*2:ceil(ih/2)*2 -c:v libx264 -pix_fmt yuv420p -crf 15 -preset veryfast"
)


class Picture(Protocol):
    size: tuple[int, int]

    def draw(self, surface: pygame.Surface, moment: Moment) -> None: ...


def write_video(file: BinaryIO, world: World, snapshots: Sequence[Snapshot], title: str) -> None:
    film(file, Frame(world, snapshots, title), snapshots)


def film(file: BinaryIO, frame: Picture, snapshots: Sequence[Snapshot]) -> None:
    """H.264 in an MP4, which browsers and slides can play."""
    from imageio_ffmpeg import get_ffmpeg_exe  # type: ignore[import-untyped]

    try:
        with tempfile.TemporaryDirectory() as folder:  # An MP4 can't be written without seeking.
            path = Path(folder) / "episode.mp4"
            source = f"-f rawvideo -pix_fmt rgb24 -s {frame.size[0]}x{frame.size[1]} -r 1000/{FRAME_MS} -i -"
            _feed(
                [get_ffmpeg_exe(), *source.split(), *_ENCODING.split(), str(path)], _frames(frame, snapshots)
            )
            data = path.read_bytes()
    except (OSError, RuntimeError) as error:
        cause = str(error).strip().partition("\n")[0].rstrip(".")
        raise InputError(
            f"FFmpeg couldn't make the video ({cause}). See that the temporary folder has room, or use --gif."
        ) from None
    file.write(data)


def _frames(frame: Picture, snapshots: Sequence[Snapshot]) -> Iterator[bytes]:
    surface = pygame.Surface(frame.size, 0, 32)
    for moment, duration in timeline(snapshots, max(_MOST_FRAMES, len(snapshots))):
        frame.draw(surface, moment)
        yield from [pygame.image.tobytes(surface, "RGB")] * round(duration / FRAME_MS)


def _feed(command: list[str], frames: Iterable[bytes]) -> None:
    """imageio's writer never asks how FFmpeg ended, so a video that a full disk cut off would pass."""
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdin is not None
        try:
            with suppress(OSError):  # It has ended, and says why below.
                process.stdin.writelines(frames)
            complaint = process.communicate()[1].decode(errors="replace").rpartition("] ")[2]
        finally:
            process.kill()
            with suppress(OSError):
                process.stdin.close()
    if process.returncode or complaint:
        raise RuntimeError(complaint or f"exit code {process.returncode}")
