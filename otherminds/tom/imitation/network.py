"""The LSTM of `cloning`. It imports torch."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import nn
from torch.nn.utils.rnn import pad_sequence

from otherminds.sim.jit import Array
from otherminds.tom.torch_threads import torch_threads

_RATE, _SCENE_RATE, _SMOOTHING = 0.03, 0.003, 0.02
_NO_TARGET = -1


class Network:
    """A row of input is the legal actions, the last action and the load, and then the scene."""

    def __init__(self, scene: int, actions: int, hidden: int, rng: np.random.Generator) -> None:
        self._actions, self._near = actions, 2 * actions + 1
        with torch.random.fork_rng(devices=[]):
            torch.default_generator.manual_seed(int(rng.integers(2**63)))
            self._encoder = nn.Linear(scene, hidden, bias=False)
            self._lstm = nn.LSTM(self._near + hidden, hidden, batch_first=True)
            self._head = nn.Linear(hidden, actions)
        self._legality = nn.Parameter(torch.tensor(3.0))
        """How much an action gains by being legal. It is shared, so it holds for actions not yet seen."""
        groups = [
            {"params": [*self._lstm.parameters(), *self._head.parameters(), self._legality], "lr": _RATE},
            {"params": self._encoder.parameters(), "lr": _SCENE_RATE},
        ]
        self._optimiser = torch.optim.Adam(groups, fused=True)

    @torch_threads(1)
    def learn(self, examples: Sequence[tuple[Array, Array]]) -> None:
        """One gradient step. Each example is also shown with no scene, so as to learn what holds anywhere."""
        inputs = pad_sequence([torch.from_numpy(rows) for rows, _ in examples], batch_first=True)
        targets = pad_sequence([torch.from_numpy(row) for _, row in examples], True, _NO_TARGET)
        if (targets == _NO_TARGET).all():
            return
        blind = inputs.clone()
        blind[..., self._near :] = 0
        loss = nn.functional.cross_entropy(
            self._logits(torch.cat([inputs, blind])).flatten(0, 1),
            targets.repeat(2, 1).flatten(),
            ignore_index=_NO_TARGET,
            label_smoothing=_SMOOTHING,
        )
        self._optimiser.zero_grad()
        loss.backward()
        self._optimiser.step()

    @torch_threads(1)
    def predict(self, rows: Array) -> Array:
        """The chance of each action, after the last row."""
        with torch.no_grad():
            return self._logits(torch.from_numpy(rows)[None])[0, -1].softmax(0).numpy()

    def _logits(self, inputs: torch.Tensor) -> torch.Tensor:
        near, scene = inputs[..., : self._near], inputs[..., self._near :]
        states, _ = self._lstm(torch.cat([near, self._encoder(scene).tanh()], -1))
        return self._head(states) + self._legality * near[..., : self._actions]
