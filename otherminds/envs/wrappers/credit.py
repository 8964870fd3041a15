"""Rewards for training: the shared one, scaled, and each agent's credit for its own progress."""

from typing import Any, Protocol, runtime_checkable

import numpy as np
from gymnasium.vector import VectorWrapper

from otherminds.errors import InputError
from otherminds.sim.jit import Array


class Creditor(Protocol):
    def credit(self, envs: Array, fresh: Array, goals: Array, out: Array) -> None:
        """Fill in −1, 0 or 1 for each driven agent. Call it after every `advance`."""


@runtime_checkable
class Crediting(Protocol):
    """A compiled batch that can tell what each agent's own action did for the goal."""

    def creditor(self) -> Creditor: ...


class Credited(VectorWrapper):
    """With `own`, and both agents driven, rewards gain an axis of two. Like shaping, they reveal the goal."""

    def __init__(self, env: Any, team: float, own: float) -> None:
        super().__init__(env)
        self._team, self._own, self._books = team, own, _Books(env.unwrapped) if own else None

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        observations, shared, terminated, truncated, info = self.env.step(actions)
        rewards = self._team * shared
        if self._books:
            rewards = (rewards[:, None] + self._own * self._books.credits).reshape(np.shape(actions))
        return observations, rewards, terminated, truncated, info


class _Books:
    compiled = True

    def __init__(self, base: Any) -> None:
        if not isinstance(base._batch, Crediting):
            raise InputError(
                "An agent's own progress is known only in a compiled batch, which this scenario or these "
                "people don't allow. Set the reward 'own' to 0."
            )
        self._creditor, self._goals = base._batch.creditor(), base._ledger.goals
        self.credits = np.zeros((base.num_envs, len(base._driven)))
        base._attach(self)

    def follow(self, envs: Array, fresh: Array) -> None:
        self._creditor.credit(envs, fresh, self._goals, self.credits)
