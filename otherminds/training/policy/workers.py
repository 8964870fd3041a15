"""Ray workers that each keep a task of their own from one call to the next."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple
from uuid import uuid4

import ray
from ray.exceptions import RayError

from otherminds.errors import InputError, TransientError
from otherminds.experiments.workers.actor import Worker
from otherminds.experiments.workers.cargo import Cargo, Site
from otherminds.experiments.workers.cluster import connected
from otherminds.experiments.workers.job import Bench, Chunk, Failure
from otherminds.experiments.workers.source import source_digest

_ONE_THREAD = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL", "NUMBA")}
_UNEASY = 60.0
"""Seconds with a worker missing before saying so."""


class _Post(NamedTuple):
    task: Callable[[Site, Any], Any]

    def run(self, bench: Bench, kind: Any, item: Any) -> Any:
        """Not by `bench.attempt`: a second try would go on from wherever the first broke off."""
        try:
            return self.task(bench.site, item)
        except InputError as error:
            return Failure(bench.site.original(str(error)), "", bad_input=True)


@contextmanager
def staffed(
    tasks: Sequence[Callable[[Site, Any], Any]], cargo: Cargo, address: str | None
) -> Iterator[Callable[[Any], list[Any]]]:
    """A function that gives one item to every task, and returns their results in order."""
    with connected(address, len(tasks), sum(map(len, cargo.files.values()))):
        hire = ray.remote(num_cpus=1, runtime_env={"env_vars": _ONE_THREAD})(Worker)
        workers, shared = [hire.remote() for _ in tasks], ray.put(cargo)

        def ask(item: Any) -> list[Any]:
            chunk = ray.put(Chunk(None, [item]))
            results = [result for (result,), _ in _answers([worker.run.remote(chunk) for worker in workers])]
            if failure := next((result for result in results if isinstance(result, Failure)), None):
                raise InputError(failure.error)
            return results

        try:
            pairs = zip(workers, tasks, strict=True)
            starts = [worker.prepare.remote(_Post(task), shared, None, uuid4().hex) for worker, task in pairs]
            while ray.wait(starts, num_returns=len(starts), timeout=_UNEASY)[1]:
                logging.getLogger("otherminds").warning("Still waiting for Ray to find room for a worker.")
            if any(digest != source_digest() for _, digest in _answers(starts)):
                raise InputError(
                    "A worker has another version of otherminds. Install this one on every node."
                )
            yield ask
            _answers([worker.tidy.remote() for worker in workers])
        finally:
            for worker in workers:
                ray.kill(worker)


def _answers(calls: list[Any]) -> list[Any]:
    try:
        return ray.get(calls)
    except ray.exceptions.RayTaskError:
        raise
    except RayError as error:
        cause = str(error).partition("\n")[0]
        raise TransientError(f"A Ray worker was lost, and the run stands at its last save. {cause}") from None
