"""Creating a file without losing anything."""

import errno
import io
import os
from typing import Self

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


class OutputFile:
    """A file to write. A bad path is refused at once, but nothing is touched before the first write.

    So make it before the long work, whose failure then leaves the disk as it was.
    """

    def __init__(self, path: FilePath, overwrite: bool = False) -> None:
        self.path, self._overwrite = as_path(path), overwrite
        self._file: io.FileIO | None = None
        self._size = 0
        try:
            self._check()
        except OSError as error:
            raise self._explain(error) from None

    def write(self, data: bytes) -> None:
        """Add all of the data, unbuffered, or else none of it."""
        try:
            self._append(data)
        except BrokenPipeError:
            raise  # The reader has seen enough, which is no fault in the input.
        except OSError as error:
            raise self._explain(error) from None

    def close(self) -> None:
        if self._file is not None:
            try:
                self._file.close()
            except OSError as error:  # A network disk may report that it is full only now.
                raise self._explain(error) from None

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
        if not os.access(path if path.exists() else path.parent, os.W_OK):
            raise OSError(errno.EACCES, "")

    def _append(self, data: bytes) -> None:
        if self._file is None:
            # A pipe or a device holds nothing to lose. "x" guards a file that has appeared since the check.
            stream = self.path.exists() and not self.path.is_file()
            self._file = io.FileIO(self.path, "w" if self._overwrite or stream else "x")
        try:
            rest = memoryview(data)
            while rest:
                rest = rest[self._file.write(rest) :]
        except BaseException:  # Ctrl-C too.
            if self.path.is_file():
                self._file.truncate(self._file.seek(self._size))
            raise
        self._size += len(data)

    def _explain(self, error: OSError) -> InputError:
        other = f"Can't write it: {error.strerror}. Choose another place."
        return InputError(_PROBLEMS.get(error.errno or 0, other)).at(self.path)
