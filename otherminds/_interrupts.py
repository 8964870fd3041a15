"""Ctrl-C and SIGTERM. This imports almost nothing, so that it is in place before the slow imports begin."""

import _thread
import atexit
import math
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import FrameType

_GRACE = 5.0
"""Seconds for which clearing up isn't interrupted again."""
_DELAY = 0.02


@contextmanager
def interruptible() -> Iterator[None]:
    """For a whole program. Either signal raises `KeyboardInterrupt`, which ends it with no traceback."""
    handler = _Handler()
    for number in (signal.SIGINT, signal.SIGTERM):
        if signal.getsignal(number) != signal.SIG_IGN:  # A shell's background job is meant to go on.
            signal.signal(number, handler)
            atexit.register(signal.signal, number, signal.SIG_IGN)  # Python would put back the default.
    sys.unraisablehook = handler.unraisable
    try:
        yield
    except BaseException as error:
        handler.heeded = time.monotonic()  # The exit's own clearing up is still to come.
        if handler.number is None or (isinstance(error, SystemExit) and not error.code):
            raise
        raise SystemExit(128 + handler.number) from None


def is_interruption(error: BaseException | None) -> bool:
    """Compiled code may turn a `KeyboardInterrupt` into another error."""
    while error is not None and not isinstance(error, KeyboardInterrupt):
        error = error.__context__
    return error is not None


class _Handler:
    def __init__(self) -> None:
        self.number: int | None = None
        self.heeded = -math.inf

    def __call__(self, number: int, frame: FrameType | None) -> None:
        self.number = self.number or number
        if time.monotonic() - self.heeded < _GRACE:
            return
        if _in_compiler(frame):
            self._put_off()
            return
        self.heeded = time.monotonic()
        raise KeyboardInterrupt

    def unraisable(self, event: "sys.UnraisableHookArgs") -> None:
        """In a finaliser or a callback from C, Python would print the interruption, and then go on."""
        if is_interruption(event.exc_value):
            self.heeded = -math.inf
            self._put_off()
        else:
            sys.__unraisablehook__(event)

    def _put_off(self) -> None:
        timer = threading.Timer(_DELAY, _thread.interrupt_main, [self.number])
        timer.daemon = True
        with suppress(RuntimeError):  # No thread starts once the program is ending anyway.
            timer.start()


def _in_compiler(frame: FrameType | None) -> bool:
    """LLVM calls back into Python for a kernel's machine code, and would go on without it."""
    while frame is not None and not frame.f_globals.get("__name__", "").startswith("llvmlite.binding"):
        frame = frame.f_back
    return frame is not None
