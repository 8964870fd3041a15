"""The thread on which agents think and kernels compile."""

from collections.abc import Callable
from concurrent.futures import Future
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar

from numba.core import event

_Result = TypeVar("_Result")


class _Compiler(event.Listener):  # type: ignore[misc]
    heard = False

    def on_start(self, _: object) -> None:
        self.heard = True

    def on_end(self, _: object) -> None:
        pass


class Worker:
    """Runs jobs one at a time, in order, so they may share a world. It never keeps the program alive."""

    def __init__(self) -> None:
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = SimpleQueue()
        self._compiler = _Compiler()
        self._thread = Thread(target=self._work, name="otherminds-worker", daemon=True)
        self._thread.start()

    @property
    def compiling(self) -> bool:
        """Whether the job in hand has needed a kernel that wasn't in the cache."""
        return self._compiler.heard

    def submit(self, job: Callable[[], _Result]) -> Future[_Result]:
        future: Future[_Result] = Future()
        self._jobs.put((job, future))
        return future

    def stop(self, patience: float) -> None:
        """Wait up to so many seconds for the jobs in hand."""
        self._jobs.put(None)
        self._thread.join(patience)

    def _work(self) -> None:
        for job, future in iter(self._jobs.get, None):
            if future.set_running_or_notify_cancel():
                try:
                    with event.install_listener("numba:compile", self._compiler):
                        result = job()
                    future.set_result(result)
                except BaseException as error:  # Whoever asks for the result gets it.
                    future.set_exception(error)
                self._compiler.heard = False
