"""Standard output and standard error, which may be closed, be full, or lack some letters."""

import errno
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import Any, TextIO, cast


class OutputLost(BaseException):
    """Standard output takes no more. It is no `Exception`, or it might pass for a plug-in's own failure."""

    def __init__(self, error: OSError) -> None:
        self.reason = error.strerror
        # Windows reports a closed pipe as an invalid argument.
        self.reader_left = isinstance(error, BrokenPipeError) or error.errno == errno.EINVAL


@contextmanager
def guarded_streams() -> Iterator[None]:
    """A failure of standard output ends the block. One of standard error loses only the messages."""
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        if getattr(sys, name) is None:  # The next file to be opened would get its number, and its text.
            _discard(number)
            setattr(sys, name, open(number, "w" if number else "r", encoding="utf-8", closefd=False))  # noqa: SIM115
    out, err = (cast(TextIO, _Guard(*each)) for each in ((sys.stdout, True), (sys.stderr, False)))
    with redirect_stdout(out), redirect_stderr(err):
        try:
            yield
        finally:
            with suppress(OutputLost):  # It is too late to matter.
                out.flush()


class _Guard:
    def __init__(self, stream: TextIO, vital: bool) -> None:
        self._stream, self._vital = stream, vital
        self._failure: OSError | None = None

    def write(self, text: str) -> int:
        with self._guarding():
            try:
                self._stream.write(text)
            except UnicodeEncodeError:
                encoding = self._stream.encoding
                self._stream.write(text.encode(encoding, "replace").decode(encoding))
        return len(text)

    def flush(self) -> None:
        with self._guarding():
            self._stream.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    @contextmanager
    def _guarding(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            with suppress(OSError):  # Else Python fails once more, as it flushes on the way out.
                _discard(self._stream.fileno())
            self._failure = error
        if self._failure and self._vital and threading.current_thread() is threading.main_thread():
            raise OutputLost(self._failure)


def _discard(number: int) -> None:
    """Point a file descriptor at nothing."""
    if (nothing := os.open(os.devnull, os.O_RDWR)) == number:
        os.set_inheritable(number, True)
    else:
        os.dup2(nothing, number)
        os.close(nothing)
