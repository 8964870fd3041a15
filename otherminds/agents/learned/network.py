"""The policy network, for any world. Importing this module imports torch.

    flat parts ─▶ context ─▶ (memory) ─┬─────────────────────────────┬─▶ trunk ─▶ logits, value
                                       └─▶ queries ─▶ glimpses of the map's cells, and the window

A world with no map has only the upper path.
"""

import math
from itertools import pairwise
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import torch
from torch import nn

from otherminds.agents.learned.description import Architecture
from otherminds.agents.learned.maps import first_map, read_map
from otherminds.agents.learned.senses import Senses
from otherminds.sim.jit import Array
from otherminds.sim.view import ASSISTANT

Tensor: TypeAlias = Any
_NEVER = -1e9
"""A logit for what can't be chosen. Minus infinity would make the entropy NaN."""
_SHARPNESS = 4.0
"""Scales the queries, so that a glimpse learns to settle on one cell in few updates."""


class Output(NamedTuple):
    log_probabilities: Tensor
    values: Tensor
    features: Tensor
    """The context, the memory and the trunk, for other heads to read."""
    memory: Tensor
    """After the last step."""


class Network(nn.Module):  # type: ignore[misc]
    """For flat observations. `agents` is how many the world has."""

    def __init__(self, senses: Senses, agents: int, architecture: Architecture) -> None:
        super().__init__()
        self.senses, self.agents, self.architecture, size = senses, agents, architecture, architecture
        self._map = first_map(senses.shapes.values(), agents) if size.glimpses else None
        self._assisting = senses.layout.state_size + ASSISTANT
        flat, known, seen = senses.size, size.context + size.memory, 0
        if self._map:
            flat += self._map.places_size - self._map.size
            seen = self._map.window_size + size.glimpses * self._map.row_size
            self.queries = _layer(known, size.glimpses * self._map.row_size, 1 / _SHARPNESS)
        self.context = _layer(flat, size.context)
        self.core = _layer(size.context, 2 * size.memory, 1.0) if size.memory else None
        widths = [known + seen, *[size.width] * size.depth]
        self.trunk = nn.ModuleList(_layer(*pair) for pair in pairwise(widths))
        self.actor, self.critic = _layer(size.width, senses.actions, 0.01), _layer(size.width, 1, 0.1)
        self.feature_size = known + size.width

    @property
    def device(self) -> Any:
        return self.actor.weight.device

    def read(self, observations: Array) -> list[Array]:
        """Rows of flat observations, as the inputs of `forward`. No weight enters, so do it once for each."""
        if (layout := self._map) is None:
            return [observations]
        observations = np.ascontiguousarray(observations, np.float32)
        seats = observations[:, self._assisting].astype(np.int64)
        windows, places, rows = read_map(layout, observations, seats, self.architecture.cells)
        rest = observations[:, : layout.first], observations[:, layout.first + layout.size :], places
        return [np.concatenate(rest, 1), windows, rows]

    def forward(self, inputs: list[Tensor], masks: Tensor, starts: Tensor, memory: Tensor) -> Output:
        """All but the memory have steps × episodes as first axes. It is wiped where an episode starts."""
        hidden = known = self.context(inputs[0]).relu()
        if self.core is not None:
            remembered = self._remember(known, starts, memory)
            hidden = known = torch.cat([known, remembered], -1)
            memory = remembered[-1]
        if self._map:
            hidden = torch.cat([known, inputs[1], self._glimpse(known, inputs[2])], -1)
        for layer in self.trunk:
            hidden = layer(hidden).relu()
        logits = self.actor(hidden).masked_fill(~masks, _NEVER)
        return Output(
            logits.log_softmax(-1), self.critic(hidden)[..., 0], torch.cat([known, hidden], -1), memory
        )

    def step(
        self, inputs: list[Array], masks: Array, starts: Array, memory: Tensor
    ) -> tuple[Array, Array, Tensor]:
        """One step of each episode, for acting: the log-probabilities, the values and the new memory."""
        *seen, legal, first = (
            torch.from_numpy(part[None]).to(self.device) for part in (*inputs, masks, starts)
        )
        with torch.no_grad():
            out = self(seen, legal, first, memory)
        return out.log_probabilities[0].cpu().numpy(), out.values[0].cpu().numpy(), out.memory

    def blank_memory(self, episodes: int) -> Tensor:
        return self.actor.weight.new_zeros(episodes, self.architecture.memory)

    def _remember(self, context: Tensor, starts: Tensor, memory: Tensor) -> Tensor:
        """A gated recurrence whose gate and candidate depend on the input alone, so a step is one product."""
        assert self.core is not None
        gates, candidates = self.core(context).chunk(2, -1)
        opening = (gates - 2).sigmoid()  # It starts out slow to forget.
        kept, added, steps = (1 - opening) * ~starts[..., None], opening * candidates, []
        for keep, add in zip(kept.unbind(), added.unbind(), strict=True):
            steps.append(memory := torch.addcmul(add, keep, memory))
        return torch.stack(steps)

    def _glimpse(self, known: Tensor, rows: Tensor) -> Tensor:
        """Attention in which a cell's row is both its key and its value."""
        rows = rows.flatten(0, 1)
        queries = _SHARPNESS * self.queries(known).reshape(len(rows), -1, rows.shape[-1])
        unused = _NEVER * (1 - rows[:, None, :, 0])
        weights = torch.baddbmm(unused, queries, rows.mT).softmax(-1)
        return torch.bmm(weights, rows).reshape(*known.shape[:2], -1)


def _layer(inputs: int, outputs: int, gain: float = math.sqrt(2)) -> Any:
    layer = nn.Linear(inputs, outputs)
    nn.init.orthogonal_(layer.weight, gain)
    nn.init.zeros_(layer.bias)
    return layer
