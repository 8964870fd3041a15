"""Where the person may take a goal's things to be: nowhere known, where they are, or where they last were."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from otherminds.sim.household.dynamics import rules
from otherminds.sim.household.dynamics.scene import (
    CONDITION,
    EARLIER,
    LOST,
    NEVER,
    TRUTH,
    UNKNOWN,
    WHEN,
    WHERE,
    Memory,
    Scene,
)
from otherminds.sim.jit import Array

if TYPE_CHECKING:
    from otherminds.sim.household.world import Household


@dataclass(frozen=True, eq=False)
class HouseAccounts:
    world: "Household"
    person: int
    own: Memory | Scene
    things: Array
    """Goals × demands, of which each goal uses its count."""
    counts: Sequence[int]
    shown: Array
    """For each thing, where the person last had the chance to learn that it was."""

    def fitting(self, goal: int, state: Scene, belief: Memory) -> Array:
        things = self.things[goal, : self.counts[goal]]
        return self._places(things, state.array) == _vague(belief.array[WHERE, things])[:, None]

    def situation(self, goal: int, chosen: Array, rng: np.random.Generator) -> tuple[Scene, Memory]:
        scene = self.world.solver.imagine(self.own, rng).array.copy()
        things, memory = self.things[goal, : self.counts[goal]], scene[self.person]
        places = self._places(things, scene)[np.arange(len(things)), chosen[: len(things)]]
        memory[WHERE, things], memory[WHEN, things] = places, np.where(places == UNKNOWN, NEVER, EARLIER)
        memory[CONDITION, things] = scene[TRUTH, CONDITION, things]
        rules.look(self.world.tables, scene, self.person)  # Their own eyes come first.
        return Scene(scene), Scene(scene).memory(self.person)

    def _places(self, things: Array, scene: Array) -> Array:
        """Things × accounts."""
        nowhere = np.full(len(things), UNKNOWN)
        return np.column_stack([nowhere, scene[TRUTH, WHERE, things], _vague(self.shown[things])])


def _vague(places: Array) -> Array:
    return np.where(places == LOST, UNKNOWN, places)
