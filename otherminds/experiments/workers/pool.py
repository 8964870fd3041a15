"""The one way to run a job: in this process, on a local Ray, or on a cluster."""

from collections.abc import Generator, Sequence
from typing import Any, NamedTuple

from otherminds.errors import InputError
from otherminds.experiments.workers.cargo import Cargo, Site
from otherminds.experiments.workers.job import Bench, Job, run_chunk
from otherminds.experiments.workers.patience import Patience
from otherminds.experiments.workers.schedule import Pile, Schedule


class Pool(NamedTuple):
    workers: int | None = None
    """0 is this process alone. By default there is one for each core."""
    address: str | None = None
    """Of a Ray cluster to join."""
    threads: int = 1
    """For each worker."""
    timeout: float | None = None
    """The seconds that one step may take."""

    def run(self, job: Job, piles: Sequence[Pile], cargo: Cargo) -> Generator[list[Any], None, None]:
        """The results, a chunk at a time, in no fixed order. Close the iterator to stop early."""
        if self.workers != 0:
            raise InputError("Only --workers 0 is available.")
        schedule, bench = Schedule(piles), Bench(Site(), Patience(self.timeout))
        while schedule:
            chunk = schedule.take()
            results, seconds = run_chunk(job, bench, chunk)
            schedule.timed(chunk, seconds)
            yield results
