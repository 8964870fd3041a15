"""Clears up after a local Ray whose driver was killed. It runs as a script, and reads until the driver ends.

Most of Ray ends with the driver. Its two agents would stay for a minute, trying to report that.
"""

import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress


@contextmanager
def janitor(folder: str) -> Iterator[Callable[[Iterable[int]], None]]:
    """Gives a function that takes the processes to end. If the block is left, in any way, none is ended."""
    command = [sys.executable, "-I", "-S", __file__, folder]
    with subprocess.Popen(command, stdin=subprocess.PIPE, text=True, start_new_session=True) as process:
        try:
            yield lambda numbers: print(*numbers, file=process.stdin, flush=True)
        finally:
            process.kill()


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # On Windows it shares the driver's console.
    for number in sys.stdin.read().split():
        with suppress(OSError):
            os.kill(int(number), getattr(signal, "SIGKILL", signal.SIGTERM))
    shutil.rmtree(sys.argv[1], ignore_errors=True)
