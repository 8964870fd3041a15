"""Locks between processes. The system lets go of them when their holder dies, so none goes stale."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from otherminds.errors import InputError
from otherminds.files.output import writing

_PATIENCE, _PAUSE = 30.0, 0.01

if sys.platform == "win32":
    import msvcrt

    def try_lock(descriptor: int) -> bool:
        """Hold the open file until it is closed. False if it is held already."""
        # Windows bars readers from a locked byte, so it is one far past the end.
        here = os.lseek(descriptor, 0, os.SEEK_CUR)
        os.lseek(descriptor, 2**30, os.SEEK_SET)
        try:
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        except PermissionError:
            return False
        finally:
            os.lseek(descriptor, here, os.SEEK_SET)
        return True

else:
    import fcntl

    def try_lock(descriptor: int) -> bool:
        """Hold the open file until it is closed. False if it is held already."""
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True


def is_held(path: Path) -> bool:
    with path.open("r+b") as file:
        return not try_lock(file.fileno())


@contextmanager
def holding(folder: Path) -> Iterator[None]:
    """Be the only run that writes to the folder, which is made if need be."""
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        lock = (folder / ".lock").open("ab")
    with lock:
        with writing(folder):  # Some network disks have no locks.
            free = try_lock(lock.fileno())
        if not free:
            problem = InputError("Another run is writing here. Wait for it to end, or choose another --out.")
            raise problem.at(folder)
        yield


@contextmanager
def turn_at(path: Path) -> Iterator[None]:
    """Wait for the only turn at changing the path. The lock is a file beside it, there only meanwhile."""
    lock, deadline = path.with_name(f".{path.name}.lock"), time.monotonic() + _PATIENCE
    while time.monotonic() < deadline:
        with lock.open("ab") as file:
            if try_lock(file.fileno()) and _still_at(lock, file.fileno()):
                try:
                    yield
                finally:
                    with suppress(PermissionError):  # Windows keeps a file that is open.
                        lock.unlink()
                return
        time.sleep(_PAUSE)
    raise InputError("Another otherminds has been changing it for too long. Close that one.").at(path)


def _still_at(path: Path, descriptor: int) -> bool:
    """The last holder may have removed the file between our opening it and our locking it."""
    try:
        return os.path.samestat(path.stat(), os.fstat(descriptor))
    except FileNotFoundError:
        return False
