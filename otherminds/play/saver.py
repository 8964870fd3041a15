"""Saving a game as it is played."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from otherminds.errors import InputError
from otherminds.sim.episode import Episode
from otherminds.sim.recording import Journal


class Saver:
    """A full disk doesn't stop the game. The journal catches up once there is room."""

    def __init__(self, path: Path | None, episode: Episode, **keys: Any) -> None:
        """With no path, nothing is saved. The `keys` are those of `Journal.begin`."""
        self.path, self._episode, self._keys = path, episode, keys
        self._journal = Journal(path) if path else None
        self.begun, self.problem = False, ""
        """Why the game can't be saved just now."""
        try:
            if path:
                episode.world.save(episode.task.start, episode.task.goals)
        except InputError as error:  # A world of the user's own needn't be one that can be recorded.
            self._journal, self.problem = None, str(error)

    def begin(self) -> None:
        """Call it before anything happens. A game that is left before then leaves no trace."""
        if self._journal and not self.begun:
            self.begun = True
            self._try(lambda journal: journal.begin(self._episode, **self._keys))

    def save(self, reaction_times: Mapping[int, float] | None = None, **keys: Any) -> None:
        self.begin()
        self._try(lambda journal: journal.step(self._episode, reaction_times, **keys))

    def end(self, **keys: Any) -> None:
        if self._episode.over:
            self.begin()
        self._try(lambda journal: journal.end(self._episode, **keys))

    def _try(self, write: Callable[[Journal], None]) -> None:
        if self._journal:
            try:
                write(self._journal)
                self.problem = ""
            except InputError as error:
                self.problem = str(error)
