"""Replies on disk, in an SQLite file that any number of processes may share."""

import hashlib
import json
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from otherminds.errors import InputError
from otherminds.files.output import writing

VERSION = 1
_FORMAT = int.from_bytes(b"omlm")
_PATIENCE = 60.0


def key(*parts: Any) -> str:
    """Only this digest of a prompt is stored."""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()


class Cache:
    """With no path it keeps nothing. The file is open only while it is read or written."""

    def __init__(self, path: Path | None) -> None:
        self.path = path

    def get(self, keys: Sequence[str]) -> dict[str, Any]:
        """Those of the keys that it holds, with their values."""
        if self.path is None or not self.path.exists():
            return {}
        with _opened(self.path) as database:
            if _is_new(database, self.path):
                return {}
            query = "SELECT key, value FROM replies WHERE key IN (SELECT value FROM json_each(?))"
            return {name: json.loads(value) for name, value in database.execute(query, [json.dumps(keys)])}

    def put(self, values: Mapping[str, Any]) -> None:
        if self.path is None or not values:
            return
        with writing(self.path):
            self.path.parent.mkdir(parents=True, exist_ok=True)
        with _opened(self.path) as database:
            database.execute("BEGIN IMMEDIATE")
            if _is_new(database, self.path):
                database.execute(f"PRAGMA application_id = {_FORMAT}")
                database.execute(f"PRAGMA user_version = {VERSION}")
                database.execute("CREATE TABLE replies (key TEXT PRIMARY KEY, value TEXT) WITHOUT ROWID")
            rows = [(name, json.dumps(value)) for name, value in values.items()]
            database.executemany("INSERT OR REPLACE INTO replies VALUES (?, ?)", rows)
            database.execute("COMMIT")


@contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(path, timeout=_PATIENCE, isolation_level=None)) as database:
            yield database
    except (sqlite3.Error, json.JSONDecodeError) as error:
        raise InputError(
            f"Can't use this as the cache of replies: {error}. "
            "Add ',cache=FILE' or ',cache=none' to the model."
        ).at(path) from None


def _is_new(database: sqlite3.Connection, path: Path) -> bool:
    """Refuses a file that is another program's, or a later version's."""
    query = "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    mark, version, tables = database.execute(query).fetchone()
    if tables and mark != _FORMAT:
        raise sqlite3.DatabaseError("it is another program's database")
    if tables and version > VERSION:
        raise InputError(
            f"This cache of replies is of version {version}, and this otherminds reads up to {VERSION}. "
            "Upgrade otherminds, or add ',cache=FILE' to the model."
        ).at(path)
    return not tables
