"""A view as a flat observation, which `sim.batch` describes, and its named parts."""

import math
from collections.abc import Mapping
from typing import TypeAlias

import numpy as np

from otherminds.sim.batch import SEATS
from otherminds.sim.jit import Array
from otherminds.sim.view import PERSON, View
from otherminds.sim.world import World

Observation: TypeAlias = Array | dict[str, Array]
NO_GOAL = -1
"""The index of a goal that isn't among the candidates."""


class Layout:
    """`shapes` are the world's, and `goals` is how many candidates there are."""

    def __init__(self, shapes: Mapping[str, tuple[int, ...]], goals: int, form: str = "flat") -> None:
        self.form = form
        self.state_size = sum(math.prod(shape) for shape in shapes.values())
        self.size = self.state_size + SEATS + goals
        self._parts: dict[str, tuple[slice, tuple[int, ...]]] = {}
        self._starts, first = dict[str, int](), 0
        for name, shape in {**shapes, "agent": (SEATS,), "goal": (goals,)}.items():
            if form not in ("pixels", "cameras") or name not in shapes:
                self._parts[name] = slice(first, first + math.prod(shape)), shape
            self._starts[name] = first
            first += math.prod(shape)

    def flat(self, world: World, view: View, goal: int) -> Array:
        assert view.agent is not None
        numbers = np.zeros(self.size, np.float32)
        world.encode(view, numbers)
        return self.addressed(numbers, view.agent, goal)

    def padded(self, world: World, view: View, goal: int, shapes: Mapping[str, tuple[int, ...]]) -> Array:
        """The same where the world's own `shapes` have fewer rows. The rest are zeros."""
        assert view.agent is not None
        short, numbers, first = np.zeros(self.size, np.float32), np.zeros(self.size, np.float32), 0
        world.encode(view, short)
        for name, shape in shapes.items():
            size, start = math.prod(shape), self._starts[name]
            numbers[start : start + size], first = short[first : first + size], first + size
        return self.addressed(numbers, view.agent, goal)

    def addressed(self, numbers: Array, agent: int, goal: int) -> Array:
        """Write in whose observation it is, with the goal if it is the person's."""
        numbers[self.state_size + agent] = 1
        if agent == PERSON and goal != NO_GOAL:
            numbers[self.state_size + SEATS + goal] = 1
        return numbers

    def parts(self, flat: Array) -> dict[str, Array]:
        """The named arrays in flat observations, which may have leading axes."""
        return {
            name: flat[..., place].reshape(*flat.shape[:-1], *shape)
            for name, (place, shape) in self._parts.items()
        }
