"""Playing a policy in a vector environment, and keeping what PPO needs of it."""

from typing import Any, NamedTuple

import numpy as np

from otherminds.agents.learned.network import Network
from otherminds.sim.jit import Array
from otherminds.training.policy.targets import TargetReader, Targets


class Rollout(NamedTuple):
    """Arrays of steps × streams. A stream is an environment, or in self-play one of its two seats."""

    inputs: list[Array]
    masks: Array
    starts: Array
    """Whether the observation is an episode's first."""
    live: Array
    """False at an episode's last observation. The step from there only starts the next episode."""
    actions: Array
    log_probabilities: Array
    values: Array
    """With one more step than the rest, to bootstrap from."""
    rewards: Array
    terminated: Array
    memory: Array
    """Before the first step, as one step."""
    targets: Targets


class Ending(NamedTuple):
    steps: int
    success: bool


class Collector:
    """`envs` reset on the step after an end, so the network sees each last observation and can value it."""

    def __init__(self, envs: Any, network: Network, targets: TargetReader) -> None:
        self._envs, self._network, self._targets = envs, network, targets
        self._shape = envs.action_space.shape
        self._seats = int(np.prod(self._shape[1:]))

    def restart(self, seeds: list[int]) -> None:
        self._take(*self._envs.reset(seed=seeds))
        self._starts, self._over = np.ones(len(self._masks), bool), np.zeros(len(self._masks), bool)
        self._memory, self._ages = self._network.blank_memory(len(self._masks)), np.zeros(len(seeds), int)

    def collect(self, draws: Array) -> tuple[Rollout, list[Ending]]:
        """`draws` are uniform numbers, steps × streams, and decide the actions."""
        memory, steps, endings = self._memory.cpu().numpy()[None], [], list[Ending]()
        for draw in draws:
            seen = *self._inputs, self._masks, self._starts, ~self._over
            log_probabilities, values, self._memory = self._think()
            actions = sample(log_probabilities, draw)
            self._targets.before_step()
            observations, rewards, terminated, truncated, info = self._envs.step(actions.reshape(self._shape))
            self._targets.after_step()
            ended = terminated | truncated
            self._ages = np.where(self._over[:: self._seats], 0, self._ages + 1)
            endings += map(Ending, self._ages[ended].tolist(), terminated[ended].tolist())
            chosen = log_probabilities[np.arange(len(actions)), actions]
            own = np.broadcast_to(rewards.T, self._shape[::-1]).T.astype(np.float32).ravel()  # Or shared.
            steps.append((*seen, actions, chosen, values, own, terminated.repeat(self._seats)))
            self._starts, self._over = self._over, ended.repeat(self._seats)
            self._take(observations, info)
        *inputs, masks, starts, live, actions, chosen, values, rewards, terminated = map(
            np.stack, zip(*steps, strict=True)
        )
        values = np.concatenate([values, self._think()[1][None]])
        outcomes = rewards, terminated, memory, self._targets.take()
        return Rollout(inputs, masks, starts, live, actions, chosen, values, *outcomes), endings

    def _take(self, observations: Array, info: dict[str, Any]) -> None:
        self._inputs = self._network.read(observations.reshape(-1, observations.shape[-1]))
        self._masks = info["action_mask"].reshape(len(self._inputs[0]), -1).astype(bool)

    def _think(self) -> tuple[Array, Array, Any]:
        return self._network.step(self._inputs, self._masks, self._starts, self._memory)


def sample(log_probabilities: Array, draws: Array) -> Array:
    """For each row, the action at that point of its cumulative distribution. It never has a chance of 0."""
    sums = np.exp(log_probabilities).cumsum(-1, float)
    return (sums > draws[:, None] * sums[:, -1:]).argmax(-1)


def joined(parts: list[Any]) -> Any:
    """Rollouts side by side, as if one collector had had all their environments."""
    first = parts[0]
    if isinstance(first, np.ndarray):
        return np.concatenate(parts, 1)
    if isinstance(first, dict):
        return {name: joined([part[name] for part in parts]) for name in first}
    fields = [joined(list(field)) for field in zip(*parts, strict=True)]
    return Rollout(*fields) if isinstance(first, Rollout) else fields
