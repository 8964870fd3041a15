"""Keeping a language model's calls few, when thousands of particles have a choice to make.

Particles whose choices read the same are one group, and cost one call. If a goal has more new groups than its
share of the calls, they are thinned without bias, and the survivors take on the others' weight.
"""

from collections import defaultdict
from collections.abc import Mapping
from typing import Protocol

import numpy as np

from otherminds.sim.choices import Choice
from otherminds.sim.jit import Array
from otherminds.sim.unseen import Swarm
from otherminds.sim.view import View
from otherminds.tom.resampling import thin


class GuidedSwarm(Swarm, Protocol):
    """One that can be given the person's costs, as particles × actions, in place of the world's own."""

    def advance(
        self,
        view: View,
        goals: Array,
        rationalities: Array,
        attitudes: Array,
        chooses: bool,
        costs: Array = ...,
    ) -> Array: ...


def thinned(
    choices: Mapping[int, Choice], goals: Array, weights: Array, spare: int, rng: np.random.Generator
) -> tuple[dict[int, Choice], Array]:
    """The particles to ask about, and everyone's new weight. No goal's weight changes.

    `choices` has those particles that need a call. Each goal gets a call, and its share of the `spare` ones.
    """
    by_goal = defaultdict[int, defaultdict[Choice, list[int]]](lambda: defaultdict(list))
    for particle, choice in choices.items():
        by_goal[goals[particle]][choice].append(particle)
    asked, after, shares = dict[int, Choice](), weights.copy(), np.bincount(goals, weights) / weights.sum()
    after[list(choices)] = 0
    for goal, groups in by_goal.items():
        entries = list(groups.items())
        log_masses = np.log([weights[members].sum() + 1e-300 for _, members in entries])
        kept, log_weights = thin(log_masses, 1 + int(spare * shares[goal]), rng)
        for group, gain in zip(kept.tolist(), log_weights - log_masses[kept], strict=True):
            choice, members = entries[group]
            after[members] = weights[members] * np.exp(gain)
            asked |= dict.fromkeys(members, choice)
    return asked, after
