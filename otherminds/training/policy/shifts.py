"""Collecting a rollout, in this process or in shares on Ray workers."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import torch

from otherminds.agents.learned.network import Network
from otherminds.errors import InputError
from otherminds.experiments.workers.cargo import Site
from otherminds.experiments.workers.pool import Pool
from otherminds.files.checkpoint import Arrays
from otherminds.sim.jit import Array
from otherminds.training.policy.course import Course
from otherminds.training.policy.design import Design
from otherminds.training.policy.rollouts import Collector, Ending, Rollout, joined
from otherminds.training.policy.targets import TargetReader
from otherminds.training.run import Means
from otherminds.training.tensors import weights_of


class Order(NamedTuple):
    stage: int
    seeds: list[int] | None
    """One for each environment, if they are to start afresh."""
    draws: Array
    """Steps × environments × seats."""


Collect: TypeAlias = Callable[[Order], tuple[Rollout, list[Ending]]]


class Shift:
    """Plays the environments that have these numbers. It makes them where it runs."""

    def __init__(self, design: Design, course: Course, numbers: range) -> None:
        self._design, self._settings, self._numbers = design, course.settings, numbers
        self._blueprint, self._stage = (course.senses, course.agents, design.network), -1
        self._network: Network | None = None

    def play(self, site: Site, network: Network, order: Order) -> tuple[Rollout, list[Ending]]:
        ours = slice(self._numbers.start, self._numbers.stop)
        if order.stage != self._stage:
            envs = self._settings[order.stage].environments(self._design, self._numbers, site)
            self._collector = Collector(envs, network, TargetReader(envs, self._design.auxiliary.weights))
            self._stage = order.stage
        if order.seeds is not None:
            self._collector.restart(order.seeds[ours])
        return self._collector.collect(order.draws[:, ours].reshape(len(order.draws), -1))

    def __call__(self, site: Site, item: tuple[Arrays, Order]) -> tuple[Rollout, list[Ending]]:
        """On a worker, with a network of its own."""
        weights, order = item
        self._network = self._network or Network(*self._blueprint)
        self._network.load_state_dict({name: torch.tensor(array) for name, array in weights.items()})
        return self.play(site, self._network, order)


@contextmanager
def collecting(design: Design, course: Course, network: Network, means: Means) -> Iterator[Collect]:
    """Rollouts come from the network as it is at the time."""
    count, pool = design.ppo.envs, Pool(means.workers, means.address)
    if not pool.workers:
        shift = Shift(design, course, range(count))
        yield lambda order: shift.play(Site(), network, order)
        return
    if pool.workers > count:
        raise InputError(f"There are only {count} environments to share. Have at most as many --workers.")
    from otherminds.training.policy.workers import staffed

    shares = [range(share[0], share[-1] + 1) for share in np.array_split(range(count), pool.workers)]
    with staffed([Shift(design, course, share) for share in shares], course.cargo, means.address) as ask:

        def collect(order: Order) -> Any:
            rollouts, endings = zip(*ask((weights_of(network), order)), strict=True)
            return joined(list(rollouts)), [ending for some in endings for ending in some]

        yield collect
