"""Recording games while they are played."""

import secrets
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from otherminds.errors import InputError
from otherminds.files.json_lines import MAX_LINE, parse_json
from otherminds.files.locks import turn_at
from otherminds.files.log import Log
from otherminds.files.output import OutputFile, writing
from otherminds.files.text import FilePath, as_path
from otherminds.sim.episode import Episode
from otherminds.sim.recording import chance
from otherminds.sim.recording.header import read_header
from otherminds.sim.recording.lines import line_of
from otherminds.sim.recording.recovery import FORMAT, VERSION, fold_in, real_path
from otherminds.sim.recording.writing import chance_used, progress, record
from otherminds.sim.streams import CHANCE, stream


class Journal:
    """Adds games to a recording, one after another, saving each step as it is made.

    A bad path is refused at once. Several journals, in any processes, may share a recording.
    Where the disk is full a method raises `InputError`, and the next call saves what that one couldn't.
    """

    def __init__(self, path: FilePath) -> None:
        self.path, self._file = as_path(path), real_path(path)
        self._log: Log | None = None
        self._game: str | None = None
        self._first: dict[str, Any] | None = None
        self._saved = 0
        self._times: dict[int, Mapping[int, float]] = {}
        self._keys: dict[str, Any] = {}
        with writing(path):
            if not self._file.parent.exists():
                self._file.parent.mkdir(parents=True, exist_ok=True)
            OutputFile(path, overwrite=True)
            if self._file.exists() and not self._takes_more():
                problem = InputError(
                    "Games can be added only to a recording in UTF-8, with an episode on each line. "
                    "Choose another name."
                )
                raise problem.at(path)

    def begin(self, episode: Episode, *, scenario: str, cast: Mapping[str, str], **keys: Any) -> None:
        """Start on a game, whose record gets the `keys` too. One that wasn't ended is kept as it stands."""
        self._close()
        game = f"{datetime.now(UTC):%Y%m%dT%H%M%S%f}-{secrets.token_hex(4)}"
        start = record(episode, scenario=scenario, cast=cast) | {
            "game": game,
            "chance": chance.position(stream(episode.seed, CHANCE)),
            "unfinished": True,
            "reaction_times": [[None] * episode.count] * episode.tick,
        }
        if taken := start.keys() & keys.keys():
            raise ValueError(f"A recording has its own {min(taken)!r}. Give the key another name.")
        line_of(start | keys, self.path)
        self._game, self._saved, self._times, self._keys = game, episode.tick, {}, {}
        self._first = {"format": FORMAT, "version": VERSION, "episode": start | keys}
        self._opened()

    def step(self, episode: Episode, reaction_times: Mapping[int, float] | None = None, **keys: Any) -> None:
        """Save all that is new, and any `keys`. `reaction_times` has people's seconds over the last step."""
        if reaction_times:
            self._times[episode.tick - 1] = dict(reaction_times)
        self._save(episode, **keys)

    def end(self, episode: Episode, **keys: Any) -> None:
        """Move the game, finished or not, into the recording, with any last `keys`. Only one call counts."""
        if self._game is not None:
            self._save(episode, chance=chance_used(episode), **keys)
            self._close()
            fold_in(self.path)

    def _save(self, episode: Episode, **keys: Any) -> None:
        self._keys |= keys
        steps = [self._times.get(tick, {}) for tick in range(self._saved, episode.tick)]
        times = [
            [round(float(step[agent]), 3) if agent in step else None for agent in range(episode.count)]
            for step in steps
        ]
        change = {"reaction_times": times, "unfinished": None if episode.over else True}
        self._opened().add(progress(episode, self._saved) | change | self._keys)
        self._saved, self._times, self._keys = episode.tick, {}, {}

    def _opened(self) -> Log:
        if self._game is None:
            raise RuntimeError("No game has begun. Call `begin` first.")
        if self._log is None:
            # Until it is locked, a new journal looks like one that was left behind.
            with writing(self.path), turn_at(self._file):
                self._log = Log(self._file.with_name(f"{self._file.name}.{self._game}.journal"))
        if self._first is not None:
            self._log.add(self._first)
            self._first = None
        return self._log

    def _close(self) -> None:
        log, self._log, self._game = self._log, None, None
        if log is not None:
            log.close()

    def _takes_more(self) -> bool:
        if not self._file.is_file():
            return False
        with self._file.open("rb") as file:
            first = next((line for line in iter(lambda: file.readline(MAX_LINE), b"") if line.strip()), None)
        try:
            return first is None or bool(read_header(parse_json(first.decode())))
        except ValueError:
            return False
