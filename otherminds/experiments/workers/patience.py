"""Noticing that a step has hung.

A timer looks in a few times a second. It stops Python code by raising `Hang` in it, which leaves a traceback.
Compiled code never lets the timer in, and neither is `Hang` sure to get out, so a worker also keeps a fuse
burning, which ends its process unless the timer goes on finding all well.
"""

import faulthandler
import signal
import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import TextIO

_LOOK = 0.25
_GRACE, _COMPILING = 5.0, 600.0
"""Seconds that the fuse allows beyond the limit, and while the compiler may keep the timer out."""
_EXCUSED = ("numba.core.dispatcher", "bdb")
"""Time spent compiling kernels, or stopped in the debugger, doesn't count."""


class Hang(BaseException):
    """Not an `Exception`, so that a plug-in's own handlers let it through."""


class Patience:
    """Inside `with`, `pulse` must be called every `seconds`. A fuse writes its last words to `fuse`."""

    def __init__(self, seconds: float | None, fuse: TextIO | None = None) -> None:
        self._seconds, self._fuse = seconds, fuse
        self._pulsed: float | None = None

    def pulse(self) -> None:
        self._pulsed = time.monotonic()

    def __enter__(self) -> None:
        self.pulse()

    def __exit__(self, *exception: object) -> None:
        self._pulsed = None

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Run the timer. It needs signals, which Windows lacks, and which only the main thread gets."""
        able = hasattr(signal, "setitimer") and threading.current_thread() is threading.main_thread()
        if self._seconds is None or not able:
            yield
            return
        handler = signal.signal(signal.SIGALRM, self._look)
        timer = signal.setitimer(signal.ITIMER_REAL, _LOOK, _LOOK)
        self._light(self._seconds + _GRACE)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, handler or signal.SIG_DFL)
            signal.setitimer(signal.ITIMER_REAL, *timer)
            if self._fuse is not None:
                faulthandler.cancel_dump_traceback_later()

    def _look(self, number: int, frame: FrameType | None) -> None:
        assert self._seconds is not None
        callers = (caller.f_globals.get("__name__") for caller, _ in traceback.walk_stack(frame))
        excused = any(name in _EXCUSED for name in callers)
        if self._pulsed is not None and excused:
            self.pulse()
        if self._pulsed is not None and time.monotonic() - self._pulsed > self._seconds:
            raise Hang(f"One step took over {self._seconds:g} seconds. If it needs to, raise 'timeout'.")
        self._light(self._seconds + (_COMPILING if excused else _GRACE))

    def _light(self, seconds: float) -> None:
        if self._fuse is not None:
            faulthandler.dump_traceback_later(seconds, file=self._fuse, exit=True)
