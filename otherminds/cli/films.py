"""The GIF and the video that a command may be asked for."""

import io
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING

from otherminds.errors import InputError
from otherminds.files.output import OutputFile

if TYPE_CHECKING:
    from otherminds.renderers.snapshot import Snapshot
    from otherminds.sim.body import Cameras
    from otherminds.sim.world import World


class Films:
    """Bad paths are refused at once. It is true until it has been saved, if there is anything to save."""

    def __init__(self, gif: Path | None, video: Path | None = None, overwrite: bool = False) -> None:
        if video and video.suffix.lower() != ".mp4":
            raise InputError(f"The video is an MP4, so {video} won't do. End its name with .mp4.")
        self._gif, self._video = (OutputFile(path, overwrite) if path else None for path in (gif, video))

    def __bool__(self) -> bool:
        return bool(self._gif or self._video)

    def save(
        self, world: "World", snapshots: Sequence["Snapshot"], title: str, cameras: "Cameras | None" = None
    ) -> None:
        """With `cameras`, the person's view and the assistant's are drawn too."""
        from otherminds.renderers.frame import VIEW
        from otherminds.renderers.gif import write_gif
        from otherminds.renderers.video import write_video
        from otherminds.renderers.views import with_views

        snapshots = with_views(snapshots, cameras, VIEW) if cameras else snapshots
        for file, write in ((self._gif, write_gif), (self._video, write_video)):
            if file:
                write(buffer := io.BytesIO(), world, snapshots, title)
                with file:
                    file.write(buffer.getvalue())
        self._gif = self._video = None


def keep_apart(**paths: Path | None) -> None:
    """Refuse two options that name one file."""
    given = {option: path for option, path in paths.items() if path}
    for (first, one), (second, other) in combinations(given.items(), 2):
        if one.resolve() == other.resolve():
            raise InputError(f"--{first} and --{second} both name {other}. Give each its own file.")
