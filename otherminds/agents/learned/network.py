"""The policy network, for any world. Importing this module imports torch.

    flat parts ─▶ context ─▶ (memory) ─┬────────────────────────────────────────────┬─▶ trunk ─▶ heads
                                       └─▶ the map: glimpses, window, (footprints) ─┘

A world with no map has only the upper path.
"""

import math
from itertools import pairwise
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import torch
from torch import nn

from otherminds.agents.learned.description import Architecture
from otherminds.agents.learned.maps import first_map, read_map, surroundings
from otherminds.agents.learned.senses import Senses
from otherminds.sim.agenda import FIRST_GOAL
from otherminds.sim.jit import Array
from otherminds.sim.view import ASSISTANT

Tensor: TypeAlias = Any
_NEVER = -1e9
"""A logit for what can't be chosen. Minus infinity would make the entropy NaN."""
_FILTERS, _DOUBT = 2, 3.0
"""The mixes of a window, and the most nats by which a guess may count against a goal."""
_FADING, _A_WHILE = 0.95, 32
"""What is left of a footprint after a step, and the steps in which an episode's age is told."""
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
        self._trail = self._map.height * self._map.width + 1 if self._map and size.memory else 0
        if self._map:
            self._around = surroundings(self._map)
            flat += self._map.places_size - self._map.size
            seen = senses.actions + _FILTERS * self._map.window_cells + size.glimpses * self._map.row_size
            seen += (self._around.shape[1] + 1) * bool(self._trail)
            self.queries = _layer(known, size.glimpses * self._map.row_size, 1 / _SHARPNESS)
            self.filters = _layer(known, _FILTERS * self._map.planes, 0.5)
            nn.init.normal_(self.filters.bias, std=0.5)
        self.context = _layer(flat, size.context)
        self.core = _layer(size.context, 2 * size.memory, 1.0) if size.memory else None
        widths = [known + seen, *[size.width] * size.depth]
        self.trunk = nn.ModuleList(_layer(*pair) for pair in pairwise(widths))
        self.actor, self.critic = _layer(size.width, senses.actions, 0.01), _layer(size.width, 1, 0.1)
        self.feature_size = known + size.width
        self.guess = _layer(self.feature_size, senses.goals, 0.1) if senses.errands else None
        self.trust = _layer(size.width, 2, 0.01) if senses.errands else None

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
        planes = observations[:, layout.first :][:, : layout.size].reshape(len(seats), layout.planes, -1)
        own = planes[np.arange(len(seats)), np.minimum(seats - layout.agents, -1)].argmax(1)
        return [np.concatenate(rest, 1), windows, rows, self._around[own]]

    def forward(self, inputs: list[Tensor], masks: Tensor, starts: Tensor, memory: Tensor) -> Output:
        """All but the memory have steps × episodes as first axes. It is wiped where an episode starts."""
        hidden = known = self.context(inputs[0]).relu()
        state, trail = memory.split([self.architecture.memory, self._trail], -1)
        if self.core is not None:
            remembered = self._remember(known, starts, state)
            hidden = known = torch.cat([known, remembered], -1)
            state = remembered[-1]
        if self._map:
            seen = [known, masks.float(), self._filter(known, inputs[1]), self._glimpse(known, inputs[2])]
            if self._trail:
                footprints, trail = self._footprints(inputs[3], starts, trail.detach())
                seen.append(footprints)
            hidden = torch.cat(seen, -1)
        memory = torch.cat([state, trail], -1)
        for layer in self.trunk:
            hidden = layer(hidden).relu()
        logits, features = self.actor(hidden), torch.cat([known, hidden], -1)
        if self.senses.errands:
            logits = logits + self._backing(features, hidden)
        log_probabilities = logits.masked_fill(~masks, _NEVER).log_softmax(-1)
        return Output(log_probabilities, self.critic(hidden)[..., 0], features, memory)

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
        return self.actor.weight.new_zeros(episodes, self.architecture.memory + self._trail)

    def _backing(self, features: Tensor, hidden: Tensor) -> Tensor:
        """Each goal has an errand. Those errands gain from the network's own guess at the goal, as far as
        it learns to trust that, so that what the auxiliary loss has taught needn't be learned again by trial.
        """
        assert self.guess is not None and self.trust is not None
        goals, (eagerness, trust) = self.senses.goals, self.trust(hidden).chunk(2, -1)
        evidence = (self.guess(features).log_softmax(-1).detach() + math.log(goals)).clamp(min=-_DOUBT)
        others = FIRST_GOAL, self.senses.errands - FIRST_GOAL - goals
        return nn.functional.pad(eagerness + (1 + trust) * evidence, others)

    def _remember(self, context: Tensor, starts: Tensor, memory: Tensor) -> Tensor:
        """A gated recurrence whose gate and candidate depend on the input alone, so a step is one product."""
        assert self.core is not None
        gates, candidates = self.core(context).chunk(2, -1)
        opening = (gates - 2).sigmoid()  # It starts out slow to forget.
        kept, added, steps = (1 - opening) * ~starts[..., None], opening * candidates, []
        for keep, add in zip(kept.unbind(), added.unbind(), strict=True):
            steps.append(memory := torch.addcmul(add, keep, memory))
        return torch.stack(steps)

    def _footprints(self, around: Tensor, starts: Tensor, trail: Tensor) -> tuple[Tensor, Tensor]:
        """How much the cells round the agent were trodden of late, and the episode's age, which is the last
        of the trail. Without these it paces in dead ends, and never gives up on one.
        """
        steps, trail, age, ones = [], trail[:, :-1], trail[:, -1:], trail.new_ones(len(trail), 1)
        for cells, going in zip(around.long().unbind(), (~starts[..., None]).unbind(), strict=True):
            trail, age = (trail * (_FADING * going)).scatter_add_(1, cells[:, 4:5], ones), age * going + 1
            steps.append(torch.cat([trail.gather(1, cells).log1p(), (age / _A_WHILE).clamp(max=3)], 1))
        return torch.stack(steps), torch.cat([trail, age], 1)

    def _filter(self, known: Tensor, windows: Tensor) -> Tensor:
        """Mix the window's planes, alike in every cell. What is in the way depends on what one carries."""
        windows = windows.flatten(0, 1)
        filters = self.filters(known).reshape(len(windows), _FILTERS, -1)
        return torch.bmm(filters, windows).reshape(*known.shape[:2], -1)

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
