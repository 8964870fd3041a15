"""Habitat's own process, from the parent's side.

A request and its reply are each one line of JSON, on a socket. Frames come back through shared memory,
which is a file with no name, so that nothing is left behind however either process ends.
"""

import atexit
import json
import math
import mmap
import os
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Sequence
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import IO, Any, NoReturn

import numpy as np

from otherminds.errors import InputError, TransientError
from otherminds.sim.household.habitat import interpreter
from otherminds.sim.jit import Array

PATIENCE, STARTING, OWN_SCENE = 60.0, 120.0, 600.0
"""Seconds after which the child counts as hung: over most requests, over importing Habitat, and over loading
or charting a user's scene, which may be of any size."""
UNPICKLABLE = (
    "Habitat's process can't be pickled or copied. Send the scenario's name and the seed instead, "
    "and make the episode or the environment in the process that uses it."
)
_MEMORY = 1 << 28
"""Only the pages that are written take up room."""


class Child:
    """A running child. `program` replaces the arguments of its interpreter."""

    def __init__(self, python: str, program: Sequence[str] = ("-m", "child")) -> None:
        self.python, self.lock, self._parent = python, threading.RLock(), os.getpid()
        self.holds: object = None
        """Its users' note of what it has loaded."""
        self._fate: str | None = None
        self._socket, theirs = socket.socketpair()
        self._replies, self._log = self._socket.makefile("rb"), tempfile.TemporaryFile()  # noqa: SIM115
        with theirs, _nameless_file() as memory:
            memory.truncate(_MEMORY)
            self._memory = mmap.mmap(memory.fileno(), _MEMORY)
            self._process = self._start(program, (theirs.fileno(), memory.fileno()))
        self.pid = self._process.pid

    @property
    def alive(self) -> bool:
        """A forked copy of the parent can't use it either."""
        return self._fate is None and self._process.returncode is None and self._parent == os.getpid()

    @property
    def killed(self) -> bool:
        """Whether it was ended from outside, and not by a fault of its own."""
        return self._process.returncode in (-signal.SIGKILL, -signal.SIGTERM)

    def call(self, request: str, patience: float = PATIENCE, **details: Any) -> Any:
        if self._parent != os.getpid():
            raise RuntimeError(UNPICKLABLE)
        line = json.dumps([request, details], default=lambda number: number.item()).encode() + b"\n"
        with self.lock:
            if self._fate is not None:
                raise TransientError(self._fate)
            outcome, value = json.loads(self._exchange(request, line, patience))
        if outcome == "refused":
            raise InputError(value)
        if outcome == "failed":
            raise RuntimeError(f"Habitat-Sim failed at {request!r}:\n{value}")
        return value

    def frame(self, offset: int, shape: Sequence[int], kind: str) -> Array:
        """A copy of what the last reply left in shared memory. Hold the lock from the call until now."""
        return np.frombuffer(self._memory, kind, math.prod(shape), offset).reshape(shape).copy()

    def close(self) -> None:
        if self._parent == os.getpid():
            self._end("Habitat's process was closed. Start a new episode.")

    def __reduce__(self) -> NoReturn:
        raise TypeError(UNPICKLABLE)

    def __del__(self) -> None:
        for file in (self._replies, self._socket, self._log):
            file.close()

    def _start(self, program: Sequence[str], files: tuple[int, int]) -> "subprocess.Popen[bytes]":
        started = Future[subprocess.Popen[Any]]()
        launch = partial(
            subprocess.Popen,
            [self.python, "-B", *program, *map(str, (self._parent, *files))],
            cwd=Path(__file__).parent,
            env=interpreter.environment(self.python),
            stdin=subprocess.DEVNULL,
            stdout=self._log,
            stderr=self._log,
            pass_fds=files,
            process_group=0,  # Ctrl-C is for the parent.
        )

        def keep() -> None:
            """Linux kills the child when the *thread* that started it ends, so this one outlasts it."""
            try:
                started.set_result(launch())
            except OSError as error:
                problem = f"Can't run {self.python}: {error.strerror}. {interpreter.INSTALL}"
                started.set_exception(InputError(problem))
            else:
                started.result().wait()

        threading.Thread(target=keep, name="habitat", daemon=True).start()
        return started.result()

    def _exchange(self, request: str, line: bytes, patience: float) -> bytes:
        printed = self._printed()
        try:
            if self._socket.gettimeout() != patience:
                self._socket.settimeout(patience)
            self._socket.sendall(line)
            if (reply := self._replies.readline()).endswith(b"\n"):
                return reply
        except TimeoutError:
            self._end(f"Habitat's process hung for {patience:g} s at {request!r}, and was ended.")
        except OSError:
            pass  # It has died, which is told below.
        except BaseException:  # After Ctrl-C, its late reply would be taken for the next one.
            self._end("Habitat's process was interrupted. Start a new episode.")
            raise
        self._end(f"Habitat's process died at {request!r} ({self._cause()}).{self._last_words(printed)}")
        raise TransientError(self._fate)

    def _printed(self) -> int:
        return os.fstat(self._log.fileno()).st_size

    def _last_words(self, since: int) -> str:
        text = os.pread(self._log.fileno(), 2000, max(since, self._printed() - 2000)).decode(errors="replace")
        lines = [line.strip() for line in text.splitlines() if line.strip()]
        return f" Its last words: {' '.join(lines[-3:])[-500:]}" if lines else ""

    def _cause(self) -> str:
        try:
            code = self._process.wait(5)
        except subprocess.TimeoutExpired:
            return "it stopped answering"
        return f"exit code {code}" if code >= 0 else str(signal.strsignal(-code)).lower()

    def _end(self, fate: str) -> None:
        self._fate = self._fate or fate
        self._process.kill()
        self._process.wait()


def _nameless_file() -> IO[bytes]:
    if sys.platform == "linux":
        return os.fdopen(os.memfd_create("frames"), "r+b")
    return tempfile.TemporaryFile()


def start() -> tuple[Child, dict[str, str]]:
    """A child whose renderer works, and its `version`, `python` and `renderer`."""
    if sys.platform == "win32":
        raise InputError("Habitat-Sim doesn't run on Windows. Use Linux, as under WSL, or macOS.")
    child = Child(interpreter.find())
    try:
        return child, child.call("start", patience=STARTING)
    except InputError as error:
        child.close()
        raise InputError(f"{child.python} {error} {interpreter.INSTALL}") from None
    except TransientError as error:
        if child.killed:
            raise
        raise InputError(
            f"Habitat-Sim can't start under {child.python}. {error}\n{interpreter.remedy()}"
        ) from None


_shared: Child | None = None
_starting = threading.Lock()


def shared() -> Child:
    """This process's child, which is started at first use and again whenever it has died."""
    global _shared
    with _starting:
        if _shared is None or not _shared.alive:
            _shared, _ = start()
        return _shared


@atexit.register
def _close_shared() -> None:
    if _shared is not None:
        _shared.close()
