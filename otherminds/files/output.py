"""Creating a file without losing anything."""

import errno
import io
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, Self

from otherminds.errors import InputError
from otherminds.files.text import FilePath, as_path

_FULL = "The disk is full. Free some space, or write somewhere else."
_FORBIDDEN = "You have no permission to write there. Choose another place."
_PROBLEMS = {
    errno.EEXIST: "The file already exists. Pass --overwrite to replace it, or choose another name.",
    errno.EISDIR: "This is a folder. Name a file in it.",
    errno.ENOENT: "Its folder doesn't exist. Create the folder first, or choose another.",
    errno.EACCES: _FORBIDDEN,
    errno.EPERM: _FORBIDDEN,
    errno.EROFS: _FORBIDDEN,
    errno.ENOSPC: _FULL,
    errno.EDQUOT: _FULL,
}


def write_error(error: OSError, path: FilePath) -> InputError:
    other = f"Can't write it: {error.strerror}. Choose another place."
    return InputError(_PROBLEMS.get(error.errno or 0, other)).at(path)


@contextmanager
def writing(path: FilePath) -> Iterator[None]:
    """Whatever the system refuses in this block becomes a message about the path."""
    try:
        yield
    except OSError as error:
        raise write_error(error, path) from None


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A draft that takes the path's place, whole, when the block ends well. Allow one writer at a time."""
    with _draft_of(path) as draft, _filling(draft, path) as file:
        yield file


def replace_all(files: Mapping[Path, bytes]) -> None:
    """For files that belong together. None is replaced, in their order, until there was room for all."""
    with ExitStack() as drafts:
        for path, data in reversed(list(files.items())):
            with _filling(drafts.enter_context(_draft_of(path)), path) as file:
                file.write(data)


@contextmanager
def _draft_of(path: Path) -> Iterator[Path]:
    draft = path.with_name(f".{path.name}.draft")
    with writing(path):
        try:
            yield draft
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def _filling(draft: Path, path: Path) -> Iterator[BinaryIO]:
    with draft.open("wb") as file:
        if path.exists():
            with suppress(PermissionError):  # A memory stick may have no permissions to set.
                shutil.copymode(path, draft)
        yield file
        file.flush()
        os.fsync(file.fileno())


class OutputFile:
    """A file to write. A bad path is refused at once, but nothing is touched before the first write.

    So make it before the long work, whose failure then leaves the disk as it was. So does that of the
    first write: a file is overwritten only once there was room for what takes its place.
    """

    def __init__(self, path: FilePath, overwrite: bool = False) -> None:
        self.path, self._overwrite = as_path(path), overwrite
        self._file: io.FileIO | None = None
        self._size = 0
        with writing(self.path):
            self._check()

    def write(self, data: bytes) -> None:
        """Add all of the data, unbuffered, or else none of it."""
        try:
            self._append(data)
        except BrokenPipeError:
            raise  # The reader has seen enough, which is no fault in the input.
        except OSError as error:
            raise write_error(error, self.path) from None

    def close(self) -> None:
        if self._file is not None:
            with writing(self.path):  # A network disk may report that it is full only now.
                self._file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _check(self) -> None:
        path = self.path
        if path.is_dir():
            raise OSError(errno.EISDIR, "")
        if not path.parent.is_dir():
            raise OSError(errno.ENOENT, "")
        if path.is_file() and not self._overwrite:
            raise OSError(errno.EEXIST, "")
        changed = [path] if path.exists() else [path.parent]
        changed += [path.resolve().parent] if path.is_file() else []  # For the draft.
        if not all(os.access(each, os.W_OK) for each in changed):
            raise OSError(errno.EACCES, "")

    def _append(self, data: bytes) -> None:
        if self._file is None and self._overwrite and self.path.is_file():
            real = self.path.resolve()  # A link stays a link.
            with replacing(real) as draft:
                draft.write(data)
            self._file, self._size = io.FileIO(real, "a"), len(data)
            return
        try:
            if self._file is None:
                # A pipe or a device holds nothing to lose. "x" guards a file that has appeared since.
                there = self.path.exists() or self.path.is_symlink()
                self._file = io.FileIO(self.path, "w" if there and not self.path.is_file() else "x")
            rest = memoryview(data)
            while rest:
                rest = rest[self._file.write(rest) :]
        except BaseException:  # Ctrl-C too.
            self._take_back()
            raise
        self._size += len(data)

    def _take_back(self) -> None:
        if self._file is None or not self.path.is_file():
            return
        self._file.truncate(self._file.seek(self._size))
        if not self._size:  # An empty file would stand in the way of the next try.
            self._file.close()
            self._file = None
            self.path.resolve().unlink()
