"""A layer as a wrapper, in Gymnasium's form and in PettingZoo's two."""

from collections.abc import Mapping
from typing import Any

import gymnasium
from gymnasium import spaces
from gymnasium.utils import RecordConstructorArgs
from pettingzoo.utils.wrappers import BaseParallelWrapper, BaseWrapper

from otherminds.agents.learned.layout import Observation
from otherminds.envs.both_seats import number_of
from otherminds.envs.game import NAMES
from otherminds.envs.parallel import Infos, Observations
from otherminds.envs.wrappers.layers import Layer
from otherminds.envs.wrappers.stack import descent
from otherminds.sim.jit import Array
from otherminds.sim.view import ASSISTANT


class _Layered:
    def _lay(self, env: Any, layer: type[Layer], options: Mapping[str, Any]) -> None:
        *_, ours = descent(env)
        self._layer = layer(env.unwrapped._game, ours.senses, ours.action_names, **options)
        self.senses, self.action_names = self._layer.senses, self._layer.action_names

    def _info(self, agent: int, info: dict[str, Any]) -> dict[str, Any]:
        return info | {"action_mask": self._layer.mask(agent, info["action_mask"])}


class GymWrapper(_Layered, gymnasium.Wrapper[Any, Any, Any, Any], RecordConstructorArgs):
    def __init__(self, env: Any, layer: type[Layer], options: Mapping[str, Any]) -> None:
        RecordConstructorArgs.__init__(self, layer=layer, options=options, _disable_deepcopy=True)
        gymnasium.Wrapper.__init__(self, env)
        self._lay(env, layer, options)
        self._base = env.unwrapped
        self.observation_space = self._layer.observation_space(env.observation_space)
        self.action_space = self._layer.action_space(env.action_space)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        observation, info = self.env.reset(seed=seed, options=options)
        return self._layer.observation(ASSISTANT, observation), self._info(ASSISTANT, info)

    def step(self, action: Any) -> tuple[Observation, Any, bool, bool, dict[str, Any]]:
        inner = self._layer.actions({ASSISTANT: action})[ASSISTANT]
        observation, reward, terminated, truncated, info = self.env.step(inner)
        observation = self._layer.observation(ASSISTANT, observation)
        return observation, reward, terminated, truncated, self._info(ASSISTANT, info)

    def action_masks(self) -> Array:
        return self._layer.mask(ASSISTANT, self.env.get_wrapper_attr("action_masks")()).astype(bool)

    def state(self) -> Array:
        return self._base.state()

    def labels(self) -> dict[str, Any]:
        return self._base.labels()


class _BothSeats(_Layered):
    def __init__(self, env: Any, layer: type[Layer], options: Mapping[str, Any]) -> None:
        self.env = env
        self._lay(env, layer, options)
        self.observation_spaces = {
            name: self._layer.observation_space(env.observation_space(name)) for name in NAMES
        }
        self.action_spaces = {name: self._layer.action_space(env.action_space(name)) for name in NAMES}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[NAMES[number_of(agent)]]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[NAMES[number_of(agent)]]

    def _infos(self, infos: Infos) -> Infos:
        return {name: self._info(number_of(name), info) for name, info in infos.items()}


class ParallelWrapper(_BothSeats, BaseParallelWrapper):  # type: ignore[misc]
    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, Infos]:
        observations, infos = self.env.reset(seed=seed, options=options)
        return self._observations(observations), self._infos(infos)

    def step(self, actions: Mapping[str, Any]) -> tuple[Any, ...]:
        if isinstance(actions, Mapping) and actions.keys() == {*NAMES}:  # Else the environment objects.
            inner = self._layer.actions({agent: actions[name] for agent, name in enumerate(NAMES)})
            actions = {NAMES[agent]: action for agent, action in inner.items()}
        observations, *outcome, infos = self.env.step(actions)
        return self._observations(observations), *outcome, self._infos(infos)

    def _observations(self, inner: Observations) -> Observations:
        return {name: self._layer.observation(number_of(name), seen) for name, seen in inner.items()}


class AECWrapper(_BothSeats, BaseWrapper):  # type: ignore[misc]
    @property
    def infos(self) -> Infos:
        return self._infos(self.env.infos)

    def observe(self, agent: str) -> Observation:
        inner = self.env.observe(agent)
        return self._layer.observation(number_of(agent), inner)

    def last(self, observe: bool = True) -> tuple[Any, ...]:
        _, *outcome, info = self.env.last(False)
        name = self.env.agent_selection
        return self.observe(name) if observe else None, *outcome, self._info(number_of(name), info)

    def step(self, action: Any) -> None:
        if not self.env.unwrapped._game.over:
            agent = number_of(self.env.agent_selection)
            action = self._layer.actions({agent: action})[agent]
        self.env.step(action)
