"""The network of `neural`, after ToMnet (Rabinowitz and others, arXiv 1802.07740). It imports torch.

    past episodes ─▶ character ─┐                       ┌─▶ goal
                                ├─▶ LSTM, for each goal ┼─▶ next action
    this tick's cues ───────────┘                       └─▶ belief

Every candidate goal is read by the same weights, so what one episode teaches holds for all goals, and
their number may vary. An episode's last state, averaged over the goals, adds to the character.
"""

from typing import Any, NamedTuple, TypeAlias

import torch
from torch import nn

from otherminds.sim.cues.lookout import ACCOUNTS
from otherminds.tom.neural.description import Description

Tensor: TypeAlias = Any
_BOLDNESS = 4.0
"""Scales the goals' scores, since states are bounded and evidence must run to many nats."""
_NEVER = -1e4


class Acquaintance(NamedTuple):
    """What is known of some people before an episode. The first axis is theirs."""

    character: Tensor
    """The mean embedding of their past episodes."""
    episodes: Tensor
    likings: Tensor
    """By goal: about what share of those episodes they pursued it in."""
    prior: Tensor


class Reading(NamedTuple):
    log_goals: Tensor
    """Ticks × people × goals."""
    features: Tensor
    """The same × numbers, for the other heads."""
    state: tuple[Tensor, Tensor]


class Network(nn.Module):  # type: ignore[misc]
    def __init__(self, description: Description) -> None:
        super().__init__()
        layout, size = description.layout, description.network
        features = size.width + size.state
        self.common = nn.Linear(layout.common + size.character + 1, size.width)
        self.cues = nn.Linear(layout.goal + 1, size.width, bias=False)
        self.core = nn.LSTM(size.width, size.state)
        self.goal, self.action = nn.Linear(size.state, 1, bias=False), nn.Linear(features, layout.roles)
        self.belief = nn.Sequential(
            nn.Linear(features + layout.matter, size.width), nn.ReLU(), nn.Linear(size.width, ACCOUNTS)
        )
        self.character = nn.Linear(features, size.character)
        with torch.no_grad():  # It starts out slow to forget.
            self.core.bias_hh_l0[size.state : 2 * size.state] += 2

    def forward(
        self, common: Tensor, goals: Tensor, known: Acquaintance, state: tuple[Tensor, Tensor] | None = None
    ) -> Reading:
        """The cues have ticks × people as their first axes."""
        ticks, people, count, _ = goals.shape
        familiarity = (known.episodes / (known.episodes + 1))[:, None]
        character = torch.cat([known.character, familiarity], 1).expand(ticks, -1, -1)
        goals = torch.cat([goals, known.likings.expand(ticks, -1, -1)[..., None]], 3)
        seen = (self.cues(goals) + self.common(torch.cat([common, character], 2))[:, :, None]).relu()
        states, last = self.core(seen.flatten(1, 2), state)
        states = states.unflatten(1, (people, count))
        scores = _BOLDNESS * self.goal(states)[..., 0] + known.prior.log().clamp(min=_NEVER)
        return Reading(scores.log_softmax(2), torch.cat([seen, states], 3), last)

    def accounts(self, features: Tensor, matters: Tensor) -> Tensor:
        """The log chance of each account of a hidden matter, for one who has the goal of the features."""
        return self.belief(torch.cat([features, matters], -1)).log_softmax(-1)

    def embedding(self, log_goals: Tensor, features: Tensor) -> Tensor:
        """Of a whole episode, from its last tick."""
        return self.character((log_goals.detach().exp()[..., None] * features).sum(-2)).tanh()
