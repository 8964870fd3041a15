"""What a worker is given to do, and what comes of an attempt at it."""

import time
import traceback
from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple, Protocol, TypeVar

from otherminds._interrupts import is_interruption
from otherminds.errors import InputError, TransientError
from otherminds.experiments.workers.cargo import Site
from otherminds.experiments.workers.patience import Hang, Patience

TRIES = 3
"""At an episode that meets a transient fault, or whose worker dies."""
_LONGEST = 20_000
_Result = TypeVar("_Result")


class Failure(NamedTuple):
    error: str
    traceback: str
    bad_input: bool = False
    transient: bool = False


class Bench(NamedTuple):
    """What a job has to work with, wherever it runs."""

    site: Site
    patience: Patience

    def attempt(self, work: Callable[[], _Result]) -> _Result | Failure:
        """Whatever the work raises, and its hanging, become a `Failure`. Only Ctrl-C passes."""
        for _ in range(TRIES):
            try:
                with self.patience:
                    return work()
            except TransientError as error:
                failure = self._failure(error)
            except (Exception, SystemExit, Hang) as error:
                if is_interruption(error):
                    raise KeyboardInterrupt from None
                return self._failure(error)
        return failure

    def _failure(self, error: BaseException) -> Failure:
        # A SyntaxError's place comes before the message, indented, and any notes come after it.
        summary = next(part for part in traceback.format_exception_only(error) if part[0] != " ").strip()
        summary = summary.removeprefix(f"{type(error).__module__}.")
        said, trace = (
            self.site.original(text).encode(errors="replace").decode()
            for text in (summary, "".join(traceback.format_exception(error)))
        )
        kinds = isinstance(error, InputError), isinstance(error, TransientError)
        return Failure(said[: _LONGEST // 10], trace[-_LONGEST:], *kinds)


class Job(Protocol):
    """It is pickled to each worker once, and may keep there whatever is slow to make."""

    def run(self, bench: Bench, kind: Any, item: Any) -> Any:
        """Do one item. Items of a kind cost about the same."""

    def lost(self, kind: Any, item: Any, failure: Failure) -> Any:
        """What stands for the result of an item that kills every worker that tries it."""


class Chunk(NamedTuple):
    kind: Hashable
    items: Sequence[Any]
    deaths: int = 0
    """How many workers have died while running it. After the first, its items go one by one."""


def run_chunk(job: Job, bench: Bench, chunk: Chunk) -> tuple[list[Any], float]:
    """The results, and the seconds that the later ones took on average. The first may have had to warm up."""
    results, ends = [], [time.perf_counter()]
    with bench.patience.watching():
        for item in chunk.items:
            results.append(job.run(bench, chunk.kind, item))
            ends.append(time.perf_counter())
    first = min(1, len(results) - 1)
    return results, (ends[-1] - ends[first]) / (len(results) - first)
