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

from numba.core import event

_LOOK = 0.25
_GRACE, _COMPILING = 5.0, 600.0
"""Seconds that the fuse allows beyond the limit, and while the compiler may keep the timer out."""
_EXCUSED = (
    "importlib._bootstrap",
    "bdb",
    "otherminds.sim.household.habitat.process",
    "otherminds.lm.answers",
)
"""The last two have limits of their own, and whatever passes them is worth another try."""


class Hang(BaseException):
    """Not an `Exception`, so that a plug-in's own handlers let it through."""


class Patience(event.Listener):  # type: ignore[misc]
    """Inside `with`, `pulse` must be called every `seconds`. A fuse writes its last words to `fuse`.

    Time spent importing, compiling kernels, waiting for Habitat or a language model, suspended or in the
    debugger doesn't count.
    """

    def __init__(self, seconds: float | None, fuse: TextIO | None = None) -> None:
        self._seconds, self._fuse = seconds, fuse
        self._working, self._pulsed, self._compilers = False, False, 0
        self._waited, self._looked = 0.0, (0.0, 0.0)

    def pulse(self) -> None:
        self._pulsed = True

    def __enter__(self) -> None:
        self._working = self._pulsed = True

    def __exit__(self, *exception: object) -> None:
        self._working = False

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Run the timer. It needs signals, which Windows lacks, and which only the main thread gets."""
        able = hasattr(signal, "setitimer") and threading.current_thread() is threading.main_thread()
        if self._seconds is None or not able:
            yield
            return
        handler = signal.signal(signal.SIGALRM, self._look)
        timer = signal.setitimer(signal.ITIMER_REAL, _LOOK, _LOOK)
        self._light()
        try:
            with event.install_listener("numba:compiler_lock", self):
                yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, handler or signal.SIG_DFL)
            signal.setitimer(signal.ITIMER_REAL, *timer)
            if self._fuse is not None:
                faulthandler.cancel_dump_traceback_later()

    def on_start(self, compiling: event.Event) -> None:
        self._compilers += 1
        if self._compilers == 1:
            self._light()

    def on_end(self, compiling: event.Event) -> None:
        self.pulse()
        self._compilers -= 1
        if not self._compilers:
            self._light()

    def _look(self, number: int, frame: FrameType | None) -> None:
        assert self._seconds is not None
        (wall, cpu), self._looked = self._looked, (time.monotonic(), time.process_time())
        callers = (caller.f_globals.get("__name__") for caller, _ in traceback.walk_stack(frame))
        if self._pulsed or self._compilers or not self._working or any(name in _EXCUSED for name in callers):
            self._waited, self._pulsed = 0.0, False
        else:  # A look that comes late, with no work done meanwhile, means that the process was suspended.
            self._waited += min(self._looked[0] - wall, self._looked[1] - cpu + _LOOK)
        if self._waited > self._seconds:
            raise Hang(f"One step took over {self._seconds:g} seconds. If it needs to, raise 'timeout'.")
        self._light()

    def _light(self) -> None:
        if self._fuse is not None and self._seconds is not None:
            seconds = self._seconds + (_COMPILING if self._compilers else _GRACE)
            faulthandler.dump_traceback_later(seconds, file=self._fuse, exit=True)
