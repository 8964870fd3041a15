"""From the journals beside a recording back to episodes, and into the recording.

A journal is `<file>.<game>.journal`. Its first line holds the record as the game began, and each later line
what has changed. The record keeps its `game`, so one that is in the file and still in a journal counts once.
"""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from otherminds.errors import InputError
from otherminds.files.json_lines import Numbered, read_json_lines
from otherminds.files.locks import is_held, turn_at
from otherminds.files.log import read_log
from otherminds.files.output import replacing, writing
from otherminds.files.text import FilePath, as_path
from otherminds.sim.recording.lines import line_of

FORMAT, VERSION = "otherminds.journal", 1
_GROWING = ("actions", "answers", "reaction_times")


def real_path(path: FilePath) -> Path:
    """Journals lie beside the file itself, by whichever link it is named."""
    return Path(os.path.realpath(as_path(path)))


def journals(path: FilePath) -> dict[str, Path]:
    """The journal of each game, oldest first."""
    file = real_path(path)
    pattern = re.compile(rf"{re.escape(file.name)}\.(\d{{8}}T\d{{12}}-[0-9a-f]{{8}})\.journal")
    try:
        beside = sorted(file.parent.iterdir())
    except OSError:  # Opening the file will say what is wrong with its folder.
        return {}
    return {found[1]: other for other in beside if (found := pattern.fullmatch(other.name))}


def recover(journal: Path) -> dict[str, Any] | None:
    """The record as of the last whole line, or None where there is no such line."""
    if not (entries := read_log(journal)):
        return None
    first, *changes = entries
    if (first.get("format"), first.get("version")) != (FORMAT, VERSION):
        problem = InputError(f"This is no journal of version {VERSION}. Upgrade otherminds, or move it away.")
        raise problem.at(journal, 1)
    try:
        record = dict(first["episode"])
        for change in changes:
            for key, value in change.items():
                if key in _GROWING:
                    record.setdefault(key, []).extend(value)
                else:
                    record[key] = value
        if not any(time is not None for step in record.get("reaction_times", ()) for time in step):
            record["reaction_times"] = None
    except (AttributeError, KeyError, TypeError, ValueError):
        raise InputError("This journal is damaged. Restore it, or move it away.").at(journal) from None
    return {key: value for key, value in record.items() if value is not None}


def read_with_journals(path: FilePath) -> Iterator[Numbered]:
    """The file's records, then those of its journals, numbered as if they were folded in. Changes nothing."""
    # Journals come first, so that a game which is folded in meanwhile is met in one place or the other.
    waiting = {game: record for game, journal in journals(path).items() if (record := recover(journal))}
    line, file = 0, as_path(path)
    if not waiting or (file.exists() and file.stat().st_size):
        for line, record in read_json_lines(path):
            waiting.pop(str(record.get("game")), None)
            yield line, record
    yield from enumerate(waiting.values(), line + 1)


def fold_in(path: FilePath) -> None:
    """Move the games that nobody is playing from their journals to the file.

    The file is replaced in one move, so it never holds part of a line, and journals go only after that.
    """
    file = real_path(path)
    with writing(path), turn_at(file):
        ended: dict[Path, dict[str, Any] | None] = {}
        for journal in journals(file).values():
            # A damaged journal, or another user's, stays for readers to report, and holds up no other game.
            with suppress(InputError, PermissionError):
                if not is_held(journal):
                    ended[journal] = recover(journal)
        if records := [record for record in ended.values() if record]:
            _extend(file, records)
        for journal in ended:
            with suppress(PermissionError):  # Windows keeps one that a reader has open, until the next time.
                journal.unlink()


def _extend(file: Path, records: list[dict[str, Any]]) -> None:
    new = {f'"{record.get("game")}"'.encode(): record for record in records}
    with replacing(file) as draft:
        with suppress(FileNotFoundError), file.open("rb") as old:
            for line in old:
                new = {game: record for game, record in new.items() if game not in line}
                draft.write(line if line.endswith(b"\n") else line + b"\n")
        for record in new.values():
            draft.write(line_of(record, file))
