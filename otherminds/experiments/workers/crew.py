"""Keeping Ray actors fed, and replacing those that die."""

import logging
import time
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from uuid import uuid4

import ray
from ray.exceptions import RayError
from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

from otherminds.errors import InputError
from otherminds.experiments.workers.actor import Worker, last_words
from otherminds.experiments.workers.cargo import Cargo
from otherminds.experiments.workers.job import TRIES, Chunk, Failure, Job
from otherminds.experiments.workers.schedule import Schedule
from otherminds.experiments.workers.source import source_digest

_THREAD_COUNTS = ("OMP", "OPENBLAS", "MKL", "NUMBA", "NUMEXPR", "RAYON")
_BRIEF = 2.0
"""Behind a chunk of fewer seconds than this, a second waits at the worker, which so never stands idle."""
_CENSUS, _UNEASY = 5.0, 60.0
"""Seconds between looks for new nodes, and with no worker before saying so."""


class Needs(NamedTuple):
    workers: int | None
    """None is as many as there is room for."""
    threads: int
    gpus: float
    timeout: float | None


@dataclass(eq=False)
class _Member:
    actor: Any
    name: str
    starting: Any
    """The answer to `prepare`, until it has come. Work sent to an actor with no place yet would be stuck."""
    node: str = ""
    sent: deque[tuple[Any, Chunk]] = field(default_factory=deque)


class Crew:
    def __init__(self, job: Job, cargo: Cargo, needs: Needs) -> None:
        self._job, self._needs = job, needs
        self._shared = ray.put(job), ray.put(cargo)
        counts = {f"{library}_NUM_THREADS": str(needs.threads) for library in _THREAD_COUNTS}
        counts["VECLIB_MAXIMUM_THREADS"] = str(needs.threads)
        self._actor_class = ray.remote(
            num_cpus=needs.threads, num_gpus=needs.gpus, runtime_env={"env_vars": counts}
        )(Worker)
        self._members: list[_Member] = []
        self._false_starts = 0

    def run(self, schedule: Schedule) -> Iterator[list[Any]]:
        """Each chunk's results. An empty list comes at least once a second."""
        counted = staffed = time.monotonic()
        wanted = self._room()
        try:
            while schedule or any(member.sent for member in self._members):
                if (now := time.monotonic()) - counted > _CENSUS:
                    counted, wanted = now, self._room()
                if any(member.starting is None for member in self._members):
                    staffed = now
                elif now - staffed > _UNEASY:
                    logging.getLogger("otherminds").warning(
                        "Still waiting for Ray to find room for a worker."
                    )
                    staffed = now
                busy = sum(bool(member.sent) for member in self._members)
                while len(self._members) < min(max(wanted, 1), busy + schedule.left):
                    self._hire()
                self._feed(schedule)
                yield self._collect(schedule)
        finally:
            self._dismiss()

    def _room(self) -> int:
        needs, has = self._needs, ray.cluster_resources()
        fits = has.get("CPU", 0) / needs.threads if needs.workers is None else needs.workers
        return int(min(fits, has.get("GPU", 0) / needs.gpus + 1e-9) if needs.gpus else fits)

    def _hire(self) -> None:
        actor, name = self._actor_class.remote(), uuid4().hex
        self._members.append(
            _Member(actor, name, actor.prepare.remote(*self._shared, self._needs.timeout, name))
        )

    def _feed(self, schedule: Schedule) -> None:
        ready = [member for member in self._members if member.starting is None]
        for depth in range(2):
            for member in ready:
                free = len(member.sent) == depth and all(schedule.lasts(c) < _BRIEF for _, c in member.sent)
                if free and schedule:
                    chunk = schedule.take()
                    member.sent.append((member.actor.run.remote(chunk), chunk))

    def _collect(self, schedule: Schedule) -> list[Any]:
        awaited = {m.starting or m.sent[0][0]: m for m in self._members if m.starting or m.sent}
        ray.wait(list(awaited), timeout=1.0)
        results = []
        for answer in ray.wait(list(awaited), num_returns=len(awaited), timeout=0)[0]:
            member = awaited[answer]
            try:
                value = ray.get(answer)
            except RayError as error:
                results += self._bury(member, error, schedule)
                continue
            if member.starting:
                self._welcome(member, *value)
            else:
                schedule.timed(member.sent.popleft()[1], value[1])
                results += value[0]
        return results

    def _welcome(self, member: _Member, node: str, digest: str) -> None:
        if digest != source_digest():
            raise InputError("A worker has another version of otherminds. Install this one on every node.")
        member.starting, member.node, self._false_starts = None, node, 0

    def _bury(self, member: _Member, error: RayError, schedule: Schedule) -> list[Any]:
        """Put a dead worker's chunks back. An item that goes on killing workers by itself is given up."""
        self._members.remove(member)
        ray.kill(member.actor)
        if member.starting:
            self._false_starts += 1
            if self._false_starts > TRIES * (len(self._members) + 1):
                raise InputError(f"Workers keep dying as they start. Is otherminds on every node? {error}")
            return []
        running, *waiting = (chunk for _, chunk in member.sent)
        for chunk in waiting:
            schedule.put_back(chunk)
        # One blown fuse proves nothing: the worker may have been suspended. Two do, and each takes long.
        words = self._last_words(member) if running.deaths else ""
        hung = words.startswith("Timeout")
        if running.deaths + 1 < TRIES and not hung:
            for item in running.items:
                schedule.put_back(Chunk(running.kind, [item], running.deaths + 1))
            return []
        if hung:
            summary = (
                f"Hang: One step took over {self._needs.timeout:g} seconds, and couldn't be interrupted."
            )
        else:
            summary = f"WorkerDied: It ended {TRIES} workers, by a crash, an exit or a lack of memory."
        return [self._job.lost(running.kind, running.items[0], Failure(summary, words or str(error)))]

    def _last_words(self, member: _Member) -> str:
        there = NodeAffinitySchedulingStrategy(member.node, soft=False)
        with suppress(RayError):  # The node itself may be gone.
            ask = ray.remote(num_cpus=0, scheduling_strategy=there)(last_words)
            return ray.get(ask.remote(member.name), timeout=60)
        return ""

    def _dismiss(self) -> None:
        idle = [m.actor.tidy.remote() for m in self._members if m.starting is None and not m.sent]
        ray.wait(idle, num_returns=len(idle), timeout=5)
        for member in self._members:
            ray.kill(member.actor)
