"""The thread on which agents think and kernels compile."""

from collections.abc import Callable
from concurrent.futures import Future
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar

_Result = TypeVar("_Result")


class Worker:
    """Runs jobs one at a time, in order, so they may share a world. It never keeps the program alive."""

    def __init__(self) -> None:
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = SimpleQueue()
        self._thread = Thread(target=self._work, name="otherminds-worker", daemon=True)
        self._thread.start()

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
                    future.set_result(job())
                except BaseException as error:  # Whoever asks for the result gets it.
                    future.set_exception(error)
