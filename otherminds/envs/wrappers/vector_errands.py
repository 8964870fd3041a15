"""`with_errands` for a batch: in kernels if the batch is compiled, and else for each environment in turn."""

from dataclasses import replace
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector.utils import batch_space

from otherminds.agents.learned.runner import Runner
from otherminds.envs.threads import share
from otherminds.envs.vector import VectorEnvironment, checked_actions
from otherminds.envs.wrappers.layers import errand_names
from otherminds.envs.wrappers.vector import BatchWrapper
from otherminds.sim.agenda import CARRY_ON, Agendas, Delegable
from otherminds.sim.batch import SEATS
from otherminds.sim.jit import Array
from otherminds.sim.view import PERSON


class VectorErrands(BatchWrapper):
    def __init__(self, env: Any) -> None:
        super().__init__(env)
        base, self.action_names = self._base, errand_names(self.scenario)
        count = len(self.action_names)
        self.senses = replace(self.senses, errands=count)
        one: spaces.Space[Any] = spaces.Discrete(count)
        self.single_action_space = batch_space(one, SEATS) if PERSON in base._driven else one
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        kind: type[_Compiled | _Plain] = _Compiled if isinstance(base._batch, Delegable) else _Plain
        self._seats = [kind(base, agent, count) for agent in base._driven]
        for seat in self._seats:
            base._attach(seat)

    def reset(self, *, seed: Any = None, options: dict[str, Any] | None = None) -> tuple[Any, dict[str, Any]]:
        observations, info = self.env.reset(seed=seed, options=options)
        return observations, self._info(info)

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        self._base._running()
        choices = checked_actions(actions, self.action_space, self.senses.errands).reshape(self.num_envs, -1)
        inner = self._seated([seat.act(choices[:, i]) for i, seat in enumerate(self._seats)])
        observations, rewards, terminated, truncated, info = self.env.step(inner)
        return observations, rewards, terminated, truncated, self._info(info)

    def _info(self, info: dict[str, Any]) -> dict[str, Any]:
        info = info | {"action_mask": self._seated([seat.masks for seat in self._seats])}
        if "final_info" in info:
            finals = self._seated([seat.finals * info["_final_info"][:, None] for seat in self._seats])
            info["final_info"] = info["final_info"] | {"action_mask": finals}
        return info

    def _seated(self, arrays: list[Array]) -> Array:
        return self._base._seated(np.stack(arrays, axis=1))


class _Seat:
    """One agent's `masks` in each environment, and the `finals` of its last episode."""

    def __init__(self, base: VectorEnvironment, count: int) -> None:
        self.masks, self.finals = (np.zeros((base.num_envs, count), np.int8) for _ in range(2))

    def _turn_over(self, envs: Array, fresh: Array) -> Array:
        starting = envs[fresh[envs]]
        self.finals[starting] = self.masks[starting]
        return starting


class _Compiled(_Seat):
    compiled = True

    def __init__(self, base: VectorEnvironment, agent: int, count: int) -> None:
        super().__init__(base, count)
        assert isinstance(base._batch, Delegable)
        self._agendas: Agendas = base._batch.agendas(agent)
        self._chunks, self._in_hand = base._chunks, np.full(base.num_envs, CARRY_ON, np.int64)

    def follow(self, envs: Array, fresh: Array) -> None:
        self._in_hand[self._turn_over(envs, fresh)] = CARRY_ON
        self._agendas.offer(envs, fresh, self.masks)

    def act(self, choices: Array) -> Array:
        """As `Runner.act` does."""
        new = (choices != CARRY_ON) & (self.masks[np.arange(len(choices)), choices] > 0)
        self._in_hand[new], actions = choices[new], np.empty_like(self._in_hand)
        share(lambda envs: self._agendas.pursue(envs, self._in_hand, actions), self._chunks)
        return actions


class _Plain(_Seat):
    compiled = False

    def __init__(self, base: VectorEnvironment, agent: int, count: int) -> None:
        super().__init__(base, count)
        self._runners = [Runner(count) for _ in range(base.num_envs)]
        self._source = base._one_by_one(self._runners, agent)

    def follow(self, envs: Array, fresh: Array) -> None:
        self._turn_over(envs, fresh)
        self._source.follow(envs, fresh)
        self.masks[envs] = [self._runners[env].mask for env in envs.tolist()]

    def act(self, choices: Array) -> Array:
        return np.array(
            [runner.act(choice) for runner, choice in zip(self._runners, choices.tolist(), strict=True)]
        )
