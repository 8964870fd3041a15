"""Folders of files that can be made again, which many processes read and write at once."""

import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from uuid import uuid4

_KEPT_FOR = 30 * 24 * 3600


def write(path: Path, data: bytes) -> None:
    """Whole or not at all. A file is named for what it holds, so another's will do as well as ours."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{uuid4().hex}.draft{path.suffix}")
    try:
        draft.write_bytes(data)
        try:
            draft.replace(path)
        except PermissionError:  # Windows won't replace a file that is being read.
            if not path.exists():
                raise
    finally:
        draft.unlink(missing_ok=True)


@cache
def prune(folder: Path, pattern: str) -> None:
    """Delete the files that nobody has touched for 30 days. It looks once in each process."""
    for path in folder.glob(pattern):
        with suppress(OSError):  # Another process may be pruning too.
            if time.time() - path.stat().st_mtime > _KEPT_FOR:
                path.unlink()
