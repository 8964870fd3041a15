"""A file that grows by one JSON object at a time, and keeps each whole one through a kill or a full disk."""

import io
import json
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from otherminds.errors import InputError
from otherminds.files.json_lines import parse_json
from otherminds.files.locks import try_lock
from otherminds.files.output import writing

MAX_BYTES = 256_000_000


class Log:
    """Adds to the file, which it creates if need be, and keeps other writers out until it is closed."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with writing(path):
            self._file = io.FileIO(path, "a+")
            if not try_lock(self._file.fileno()):
                self._file.close()
                raise InputError("Another otherminds is writing to it. Close that one first.").at(path)
            self._file.seek(0)
            self._size = self._file.readall().rfind(b"\n") + 1

    def add(self, entry: Mapping[str, Any]) -> None:
        """The entry is on the disk when this returns. If it fails, the log is as it was."""
        data = json.dumps(entry, separators=(",", ":"), allow_nan=False).encode() + b"\n"
        with writing(self.path):
            self._file.truncate(self._size)  # A kill may have left part of a line.
            try:
                rest = memoryview(data)
                while rest:
                    rest = rest[self._file.write(rest) :]
                os.fsync(self._file.fileno())
            except BaseException:
                self._file.truncate(self._size)
                raise
        self._size += len(data)

    def close(self) -> None:
        with writing(self.path):
            self._file.close()


def read_log(path: Path) -> list[dict[str, Any]]:
    """The whole entries. A log that isn't there has none."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"This log passes the limit of {MAX_BYTES:,} bytes. Move it away.").at(path)
        *lines, _unfinished = path.read_bytes().split(b"\n")
    except FileNotFoundError:
        return []
    except OSError as error:
        raise InputError(f"Can't read it: {error.strerror}. Check its permissions.").at(path) from None
    return [_entry(line, path, number) for number, line in enumerate(lines, 1) if line.strip()]


def _entry(line: bytes, path: Path, number: int) -> dict[str, Any]:
    with suppress(ValueError):  # InputError and UnicodeDecodeError too.
        return parse_json(line.decode())
    problem = InputError("This line is damaged. Restore the file, or delete this line and those after it.")
    raise problem.at(path, number)
