"""`with_credit`: the shared reward, scaled, and each agent's credit for its own progress."""

from typing import Any, Protocol, runtime_checkable

import numpy as np

from otherminds.envs.vector import VectorEnvironment
from otherminds.envs.wrappers.vector import BatchWrapper
from otherminds.errors import InputError
from otherminds.sim.batch import SEATS, Batch, Batchable, Ledger, Outputs
from otherminds.sim.jit import Array


class Creditor(Protocol):
    def credit(self, envs: Array, fresh: Array, goals: Array, out: Array) -> None:
        """Fill in −1, 0 or 1 for each driven agent. Call it after every `advance`."""


@runtime_checkable
class Crediting(Protocol):
    """A compiled batch that can tell what each agent's own action did for the goal."""

    def creditor(self) -> Creditor: ...


class Credited(BatchWrapper):
    def __init__(self, env: Any, team: float, own: float) -> None:
        super().__init__(env)
        self._own, self._team, self._books = own, team, _Books(self._base) if own else None

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        observations, shared, terminated, truncated, info = self.env.step(actions)
        rewards = self._team * shared
        if self._books:
            rewards = self._base._seated(rewards[:, None] + self._own * self._books.settle())
        return observations, rewards, terminated, truncated, info


class _Books:
    def __init__(self, base: VectorEnvironment) -> None:
        self.compiled, self._goals = base.compiled, base._ledger.goals
        self._replay = None if base.compiled else _Replay(base)
        batch = self._replay.batch if self._replay else base._batch
        if not isinstance(batch, Crediting):
            raise InputError(
                "An agent's own progress is known only in a scenario that has a compiled batch, and this "
                "has none. Do without the reward 'own'."
            )
        self._creditor: Creditor = batch.creditor()
        self._latest: Array = np.zeros((base.num_envs, len(base._driven)))
        self._earned: Array = self._latest.copy()
        base._attach(self)

    def follow(self, envs: Array, fresh: Array) -> None:
        if self._replay:
            self._replay.follow(envs, fresh)
        self._creditor.credit(envs, fresh, self._goals, self._latest)
        self._earned[envs] += self._latest[envs]  # An episode may end, and the next start, in one step.

    def settle(self) -> Array:
        earned, self._earned = self._earned, np.zeros_like(self._earned)
        return earned


class _Replay:
    """The episodes of people whom no kernel can run, played again in a compiled batch from their actions."""

    def __init__(self, base: VectorEnvironment) -> None:
        scenario, count, observer = base.scenario, base.num_envs, base._observer
        self.batch: Batch | None = (
            scenario.batch(count, [], False) if isinstance(scenario, Batchable) else None
        )
        self._played, self._seeds = base._batch, base._ledger.seeds
        self._ledger = Ledger(*(part.copy() for part in base._ledger))
        self._unread = Outputs(
            np.empty((count, SEATS, observer.size), np.float32),
            np.empty((count, SEATS, observer.actions), np.int8),
            np.empty(count),
            *np.empty((2, count), bool),
        )

    def follow(self, envs: Array, fresh: Array) -> None:
        assert self.batch is not None
        actions = np.zeros((len(fresh), SEATS), np.int64)
        for env in envs[~fresh[envs]].tolist():
            actions[env] = self._played.attempts(env)
        self._ledger.upcoming[:], self._ledger.due[:] = self._seeds, fresh
        self.batch.advance(envs, actions, self._ledger, self._unread)
