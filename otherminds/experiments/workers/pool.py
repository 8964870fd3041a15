"""The one way to run a job: in this process, on a local Ray, or on a cluster."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from typing import Any, Self

from otherminds.errors import InputError
from otherminds.experiments.workers.cargo import Cargo, Site
from otherminds.experiments.workers.job import Bench, Job, run_chunk
from otherminds.experiments.workers.patience import Patience
from otherminds.experiments.workers.schedule import Pile, Schedule

MAX_WORKERS = 10_000


def gpus_of(target: object, label: str) -> float:
    """What a plug-in asks for, in its attribute `gpus`."""
    gpus = getattr(target, "gpus", 0)
    if not isinstance(gpus, int | float) or not (0 <= gpus <= 1 or gpus in range(1025)):
        raise InputError(f"{label!r} has gpus = {gpus!r}. Give a share of one GPU, or a whole number.")
    return float(gpus)


@dataclass(frozen=True)
class Pool:
    workers: int | None = None
    """0 is this process alone. By default there is one for each core."""
    address: str | None = None
    """Of a Ray cluster to join."""
    threads: int = 1
    """For each worker."""
    timeout: float | None = None
    """The seconds that one step may take."""

    def __post_init__(self) -> None:
        if self.workers is not None and not 0 <= self.workers <= MAX_WORKERS:
            raise InputError(f"Can't have {self.workers} workers. Give a number from 0 to {MAX_WORKERS:,}.")
        if self.workers == 0 and self.address is not None:
            raise InputError("With 0 workers there is no Ray. Leave out either that or the address.")

    @classmethod
    def on_request(cls, workers: int | None, address: str | None) -> Self:
        """For short jobs, which stay in this process unless the user asks for Ray."""
        return cls(0 if workers is None and address is None else workers, address)

    def run(self, job: Job, piles: Sequence[Pile], cargo: Cargo) -> Generator[list[Any], None, None]:
        """The results, a chunk at a time, in no fixed order. Close the iterator to stop early."""
        piles = [pile for pile in piles if pile.size]
        return self._on_ray(job, piles, cargo) if self.workers != 0 and piles else self._here(job, piles)

    def _here(self, job: Job, piles: Sequence[Pile]) -> Generator[list[Any], None, None]:
        bench = Bench(Site(), Patience(self.timeout))
        schedule = Schedule(piles)
        while schedule:
            chunk = schedule.take()
            results, seconds = run_chunk(job, bench, chunk)
            schedule.timed(chunk, seconds)
            yield results

    def _on_ray(self, job: Job, piles: Sequence[Pile], cargo: Cargo) -> Generator[list[Any], None, None]:
        import ray

        from otherminds.experiments.workers.cluster import connected
        from otherminds.experiments.workers.crew import Crew, Needs

        cpus = self.workers and self.workers * self.threads
        with connected(self.address, cpus, sum(map(len, cargo.files.values()))):
            for resource, most in (("GPU", max(pile.gpus for pile in piles)), ("CPU", self.threads)):
                # A cluster that is asked for more may grow. A local Ray would only wait for ever.
                if self.address is None and most > (has := ray.cluster_resources().get(resource, 0)):
                    raise InputError(
                        f"A worker asks for {most:g} of Ray's {has:g} {resource}s. Ask for fewer, join a "
                        "cluster with --address, or ignore the request with --workers 0."
                    )
            # One kind of worker at a time, or those without a GPU could take every core from those with one.
            for gpus in sorted({pile.gpus for pile in piles}):
                crew = Crew(job, cargo, Needs(self.workers, self.threads, gpus, self.timeout))
                yield from crew.run(Schedule(pile for pile in piles if pile.gpus == gpus))
