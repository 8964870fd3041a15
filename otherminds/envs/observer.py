"""A scenario's spaces, and a view as an observation in each of its forms."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from gymnasium import spaces

from otherminds.agents.learned.layout import Layout
from otherminds.agents.learned.senses import Senses
from otherminds.envs import rendering
from otherminds.errors import InputError, unknown
from otherminds.sim.jit import Array
from otherminds.sim.task import Task
from otherminds.sim.view import State, View
from otherminds.sim.world import World

FORMS = ("flat", "structured", "pixels", "cameras")
_FARTHEST = 100.0
"""Metres that a depth camera reaches."""


class Observer(Layout):
    """Fixed by one task of a scenario. Every form is cut from the flat one."""

    def __init__(self, task: Task, form: str = "flat") -> None:
        if form not in FORMS:
            raise unknown("observation", form, FORMS)
        self.senses, self._sizes = Senses.of(task, form), _sizes(task)
        shapes, goals, _ = self._sizes
        super().__init__(shapes, goals, form)
        body = task.body() if task.body else None
        self.action_names = (body and body.moves) or task.world.actions
        self.actions = len(self.action_names)
        self._frames = (body.size, body.labels) if body and body.size else None
        if clash := {"agent", "goal"} & shapes.keys():
            raise InputError(
                f"Observations have their own {min(clash)!r}. Rename it in the world's `shapes`."
            )
        self._picture_shape = rendering.picture(task.world, task.start).shape if form == "pixels" else ()

    def observation_space(self) -> spaces.Space[Any]:
        """A new one at each call, since a space holds the generator that samples it."""
        if self.form == "flat":
            return unit_box((self.size,))
        parts: list[tuple[str, spaces.Space[Any]]] = [
            (name, unit_box(shape)) for name, (_, shape) in self._parts.items()
        ]
        if self.form == "pixels":
            parts.insert(0, ("pixels", spaces.Box(0, 255, self._picture_shape, np.uint8)))
        if self._frames:
            parts[:0] = _cameras(*self._frames)
        return spaces.Dict(parts)

    def action_space(self) -> spaces.Space[Any]:
        return spaces.Discrete(self.actions)

    def state_space(self) -> spaces.Space[Any]:
        return unit_box((self.state_size,))

    def admit(self, task: Task, seed: int) -> None:
        """Refuse a task that doesn't fit the spaces. A kernel would write past the end of its array."""
        if (sizes := _sizes(task)) != self._sizes:
            raise InputError(
                f"Seed {seed} has {sizes} as its shapes and its numbers of goals and actions, but seed 0 has "
                f"{self._sizes}. An environment's spaces are fixed, so keep these the same in every task."
            )

    def state(self, world: World, view: View) -> Array:
        numbers = np.zeros(self.state_size, np.float32)
        world.encode(view, numbers)
        return numbers

    def pixels(self, world: World, state: State, agents: Iterable[int]) -> Array:
        """A picture shows the whole state, so each of the agents must be able to see all of it."""
        require_full_view(world, state, agents)
        picture = rendering.picture(world, state)
        if picture.shape != self._picture_shape:
            raise InputError(
                f"The picture of {world.name} went from shape {self._picture_shape} to {picture.shape}. "
                "Use observation='flat' or 'structured'."
            )
        return picture


def require_full_view(world: World, state: State, agents: Iterable[int]) -> None:
    for agent in agents:
        if world.view(state, agent).percept != state:
            raise InputError(
                f"Pixels show the whole state, but agent {agent} sees only part of {world.name}. "
                "Use observation='flat' or 'structured'."
            )


def _sizes(task: Task) -> tuple[dict[str, tuple[int, ...]], int, int]:
    return dict(task.world.shapes(task.start)), len(task.goals), len(task.world.actions)


def _cameras(side: int, labels: int) -> list[tuple[str, spaces.Space[Any]]]:
    return [
        ("rgb", spaces.Box(0, 255, (side, side, 3), np.uint8)),
        ("depth", spaces.Box(0.0, _FARTHEST, (side, side), np.float32)),
        ("semantic", spaces.Box(0, labels - 1, (side, side), np.int32)),
    ]


def unit_box(shape: tuple[int, ...]) -> spaces.Box:
    return spaces.Box(0.0, 1.0, shape, np.float32)
