"""Proximal policy optimisation: advantages, the clipped loss, and one update from one rollout."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
from torch import nn

from otherminds.agents.learned.network import Network, Tensor
from otherminds.sim.jit import Array
from otherminds.training.policy.design import Settings
from otherminds.training.policy.rollouts import Rollout
from otherminds.training.policy.targets import Heads


def advantages_of(rollout: Rollout, gamma: float, gae_lambda: float) -> Array:
    """Generalised advantage estimates.

    After an episode's last step comes its last observation. A truncated episode is bootstrapped from the
    value of that, and a terminated one isn't. Its own advantage is 0, which keeps episodes apart.
    """
    values = rollout.values
    errors = rollout.rewards + gamma * values[1:] * ~rollout.terminated - values[:-1]
    advantages, later = np.empty_like(errors), np.zeros_like(errors[0])
    for step in reversed(range(len(errors))):
        advantages[step] = later = rollout.live[step] * (errors[step] + gamma * gae_lambda * later)
    return advantages


class Learner(nn.Module):  # type: ignore[misc]
    """The network with all that trains it. `weights` are those of the auxiliary losses."""

    def __init__(self, network: Network, weights: Mapping[str, float], settings: Settings) -> None:
        super().__init__()
        self.network, self.heads = network, Heads(network, weights).to(network.device)
        self._weights, self._settings = weights, settings
        self.optimiser = torch.optim.Adam(self.parameters(), settings.learning_rate, eps=1e-5, fused=True)

    def update(self, rollout: Rollout, left: float, rng: np.random.Generator) -> dict[str, float]:
        """`left` is the fraction of training still to come. Returns the mean of each measure."""
        settings, measures = self._settings, defaultdict(list)
        last = settings.entropy if settings.last_entropy is None else settings.last_entropy
        bonus = last + left * (settings.entropy - last)
        self.optimiser.param_groups[0]["lr"] = settings.learning_rate * (left if settings.anneal else 1)
        advantages = advantages_of(rollout, settings.gamma, settings.gae_lambda)
        for _ in range(settings.epochs):
            # A minibatch is whole streams, so that the memory runs through them as it did in play.
            for streams in np.array_split(rng.permutation(advantages.shape[1]), settings.minibatches):
                parts = self._measure(rollout, advantages, streams)
                loss = parts["loss/policy"] + settings.value * parts["loss/value"]
                loss = loss - bonus * parts["policy/entropy"]
                loss = loss + sum(weight * parts[f"loss/{name}"] for name, weight in self._weights.items())
                self.optimiser.zero_grad()
                loss.backward()
                nn.utils.clip_grad_norm_(self.parameters(), settings.max_gradient, foreach=True)
                self.optimiser.step()
                for name, part in parts.items():
                    measures[name].append(part.detach())
        return {name: torch.stack(values).mean().item() for name, values in measures.items()}

    def _measure(self, rollout: Rollout, advantages: Array, streams: Array) -> dict[str, Tensor]:
        def of(array: Array) -> Any:
            return torch.from_numpy(array.take(streams, 1)).to(self.network.device)

        masks, live, advantage = of(rollout.masks), of(rollout.live), of(advantages)
        out = self.network(list(map(of, rollout.inputs)), masks, of(rollout.starts), of(rollout.memory)[0])
        returns = advantage + of(rollout.values)[:-1]

        choosing, clip = live & (masks.sum(-1) > 1), self._settings.clip
        advantage = advantage - _mean(advantage, choosing)
        advantage = advantage / (_mean(advantage**2, choosing).sqrt() + 1e-8)
        chosen = out.log_probabilities.gather(-1, of(rollout.actions)[..., None])[..., 0]
        log_ratio = chosen - of(rollout.log_probabilities)
        ratio = log_ratio.exp()
        gain = torch.minimum(ratio * advantage, ratio.clamp(1 - clip, 1 + clip) * advantage)
        entropy = -(out.log_probabilities.exp() * out.log_probabilities).sum(-1)

        targets = {name: of(target) for name, target in rollout.targets.items()}
        return {
            "loss/policy": -_mean(gain, choosing),
            "loss/value": _mean((out.values - returns) ** 2, live),
            "policy/entropy": _mean(entropy, choosing),
            "policy/kl": _mean((ratio - 1 - log_ratio).detach(), choosing),
        } | {f"loss/{name}": loss for name, loss in self.heads.losses(out.features, targets).items()}


def _mean(values: Tensor, counted: Tensor) -> Tensor:
    return (values * counted).sum() / counted.sum().clamp(min=1)
