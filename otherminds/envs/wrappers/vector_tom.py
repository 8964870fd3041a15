"""`with_tom` for a batch: `bayes` in a kernel where that can be, and else a module for each environment."""

from dataclasses import replace
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space

from otherminds.agents.learned.layout import Observation
from otherminds.agents.learned.reader import Reader, extended
from otherminds.envs.followers import OneByOne
from otherminds.envs.vector import VectorEnvironment
from otherminds.envs.wrappers.layers import extended_space
from otherminds.envs.wrappers.vector import BatchWrapper
from otherminds.sim.batch import SEATS, Transparent
from otherminds.sim.jit import Array
from otherminds.sim.view import ASSISTANT, PERSON
from otherminds.tom.bayes.batched import BatchedBayes, plain_model
from otherminds.tom.making import make_mind


class VectorTom(BatchWrapper):
    def __init__(self, env: Any, tom: Any) -> None:
        super().__init__(env)
        self.senses = replace(self.senses, tom=tom)
        seats = (SEATS,) if PERSON in self._base._driven else ()
        self.single_observation_space = extended_space(env.single_observation_space, self.senses, seats)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self._estimates = _Estimates(self._base, tom, self.senses.goals + self.senses.moves)
        self._base._attach(self._estimates)
        self._in_place = env is self._base and self._estimates.compiled and self.senses.form == "flat"
        if self._in_place:
            self._base._margin = self._estimates.numbers.shape[1]

    def reset(self, *, seed: Any = None, options: dict[str, Any] | None = None) -> tuple[Any, dict[str, Any]]:
        observations, info = self.env.reset(seed=seed, options=options)
        return self._latest(observations), info

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        observations, rewards, terminated, truncated, info = self.env.step(actions)
        if "final_obs" in info:
            info = info | {"final_obs": (finals := info["final_obs"].copy())}
            for env in np.flatnonzero(info["_final_obs"]).tolist():
                finals[env] = self._extended(finals[env], self._estimates.finals[env])
        return self._latest(observations), rewards, terminated, truncated, info

    def _latest(self, observations: Any) -> Observation:
        if not self._in_place:
            return self._extended(observations, self._estimates.numbers)
        whole, margin = observations.base, self._base._margin
        whole[:, -1, -margin:] = self._estimates.numbers
        if PERSON in self._base._driven:
            whole[:, PERSON, -margin:] = 0
        return self._base._seated(whole)

    def _extended(self, observations: Observation, numbers: Array) -> Observation:
        if PERSON in self._base._driven:
            numbers = np.stack((np.zeros_like(numbers), numbers), axis=-2)
        return extended(observations, numbers, self.senses.goals)


class _Estimates:
    """Each environment's `numbers`, as a `Reader` has them, and the `finals` of its last episode."""

    def __init__(self, base: VectorEnvironment, tom: Any, width: int) -> None:
        mind, count = make_mind(tom), base.num_envs
        briefing = base.scenario.task(0).briefing(ASSISTANT)
        self._source: BatchedBayes | OneByOne[Reader]
        if isinstance(base._batch, Transparent) and (model := plain_model(mind, briefing)):
            self._source = BatchedBayes(model, briefing, base._batch.appraiser(), count)
            self.numbers = self._source.numbers
        else:
            self._source = base._one_by_one([Reader(mind) for _ in range(count)], ASSISTANT)
            self.numbers = np.zeros((count, width), np.float32)
        self.compiled, self.finals = self._source.compiled, self.numbers.copy()
        self._keeps_finals = base.autoreset_mode is AutoresetMode.SAME_STEP

    def follow(self, envs: Array, fresh: Array) -> None:
        if self._keeps_finals:
            starting = envs[fresh[envs]]
            self.finals[starting] = self.numbers[starting]
        self._source.follow(envs, fresh)
        if isinstance(self._source, OneByOne):
            self.numbers[envs] = [self._source.followers[env].numbers for env in envs.tolist()]
