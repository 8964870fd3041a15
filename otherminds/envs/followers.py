"""What wrappers attach to an environment, to be shown one agent's view of every tick."""

from collections.abc import Sequence
from typing import Generic, Protocol, TypeVar

import numpy as np

from otherminds.sim.agent import Briefing
from otherminds.sim.batch import Batch, Ledger
from otherminds.sim.jit import Array
from otherminds.sim.streams import FIRST_AGENT, stream
from otherminds.sim.task import Scenario, Task
from otherminds.sim.view import State, View


class Follower(Protocol):
    def reset(self, briefing: Briefing, rng: np.random.Generator) -> None: ...

    def observe(self, view: View) -> None: ...


class BatchFollower(Protocol):
    compiled: bool
    """If so, several threads may call `follow` at once, for different environments."""

    def follow(self, envs: Array, fresh: Array) -> None:
        """The listed environments have just stepped, or have started an episode where they are `fresh`."""


def brief(follower: Follower, task: Task, seed: int, agent: int) -> None:
    """It gets the public facts, with no goal, and the stream of an agent in that seat."""
    follower.reset(task.briefing(agent), stream(seed, FIRST_AGENT + agent))


_Follower = TypeVar("_Follower", bound=Follower)


class OneByOne(Generic[_Follower]):
    """A follower for each environment of any batch, which gets the views of a single environment."""

    compiled = False

    def __init__(
        self, followers: Sequence[_Follower], agent: int, scenario: Scenario, batch: Batch, ledger: Ledger
    ) -> None:
        self.followers, self._agent = followers, agent
        self._scenario, self._batch, self._ledger = scenario, batch, ledger
        self._latest: dict[int, tuple[State, int]] = {}

    def follow(self, envs: Array, fresh: Array) -> None:
        for env in envs.tolist():
            (world, state), follower = self._batch.situation(env), self.followers[env]
            if fresh[env]:
                seed = int(self._ledger.seeds[env])
                brief(follower, self._scenario.task(seed), seed, self._agent)
                view = world.view(state, self._agent)
            else:
                before, tick = self._latest[env]
                events = world.events(before, self._batch.attempts(env))
                view = world.view(state, self._agent, tick + 1, events)
            self._latest[env] = state, view.tick
            follower.observe(view)
