"""The auxiliary loss: predicting the person's goal, belief and next action from the policy's features.

The truth is read here, as targets. None of it reaches the network's input.
"""

import math
from collections.abc import Collection, Mapping
from typing import Any, TypeAlias

import numpy as np
from torch import nn
from torch.nn import functional

from otherminds.agents.learned.network import Network, Tensor
from otherminds.errors import InputError
from otherminds.sim.jit import Array
from otherminds.sim.view import PERSON

Targets: TypeAlias = dict[str, Array]
UNKNOWN = -1
_BELIEF_EVERY = 8
"""A belief is as large as a state, and changes slowly, so only so many steps apart are predicted."""
_ACTIONS = "last_action"
"""The part of a world's encoding that shows what each agent has just done."""


class TargetReader:
    """Reads the named targets, of 'goal', 'belief' and 'action', round each step of a vector environment."""

    def __init__(self, envs: Any, names: Collection[str]) -> None:
        self._envs, self._steps = envs.unwrapped, {name: list[Array]() for name in names}
        self._tick = 0
        if "action" in names:
            task = self._envs.scenario.task(0)
            shapes = task.world.shapes(task.start)
            if _ACTIONS not in shapes:
                raise InputError(
                    f"{task.world.name} encodes no {_ACTIONS!r} to predict. Set the auxiliary 'action' to 0."
                )
            sizes = [math.prod(shape) for shape in shapes.values()]
            first = sum(sizes[: list(shapes).index(_ACTIONS)]) + PERSON * shapes[_ACTIONS][1]
            self._person = slice(first, first + shapes[_ACTIONS][1])

    def before_step(self) -> None:
        if "goal" in self._steps:  # Not by `labels`, which works out every belief too.
            self._steps["goal"].append(self._envs._ledger.goals.copy())
        if "belief" in self._steps and self._tick % _BELIEF_EVERY == 0:
            if "belief" not in (labels := self._envs.labels()):
                raise InputError(
                    "Only built-in kinds of people show a belief. Set the auxiliary 'belief' to 0."
                )
            self._steps["belief"].append(labels["belief"])
        self._tick += 1

    def after_step(self) -> None:
        if "action" in self._steps:
            done = self._envs.state()[:, self._person]
            self._steps["action"].append(np.where(done.any(1), done.argmax(1), UNKNOWN))

    def take(self) -> Targets:
        """Those of the steps since the last call."""
        targets = {name: np.stack(steps) for name, steps in self._steps.items()}
        self._steps, self._tick = {name: [] for name in targets}, 0
        return targets


class Heads(nn.ModuleDict):  # type: ignore[misc]
    """A linear head for each target. No checkpoint holds them, but for a network's own guess at the goal."""

    def __init__(self, network: Network, names: Collection[str]) -> None:
        senses = network.senses
        sizes = {"goal": senses.goals, "belief": senses.layout.state_size, "action": senses.moves}
        super().__init__({name: nn.Linear(network.feature_size, sizes[name]) for name in names})
        if "goal" in names and network.guess is not None:
            self["goal"] = network.guess

    def losses(self, features: Tensor, targets: Mapping[str, Tensor]) -> dict[str, Tensor]:
        """Cross-entropies. That of the belief is a mean over the numbers of a state."""
        losses = {}
        for name, head in self.items():
            if name == "belief":
                guess = head(features[::_BELIEF_EVERY])
                losses[name] = functional.binary_cross_entropy_with_logits(guess, targets[name])
            else:
                guess, truth = head(features).flatten(0, 1), targets[name].flatten()
                total = functional.cross_entropy(guess, truth, ignore_index=UNKNOWN, reduction="sum")
                losses[name] = total / (truth != UNKNOWN).sum().clamp(min=1)
        return losses
