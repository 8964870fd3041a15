"""Scripted behaviour, written as the names of actions."""

from collections.abc import Iterable

import numpy as np

from otherminds.sim.body import Body
from otherminds.sim.household.dynamics.scene import Scene
from otherminds.sim.household.world import Household
from otherminds.sim.view import IDLE


def script(
    world: Household, state: Scene, parts: Iterable[tuple[int, Iterable[str]]], body: Body | None = None
) -> tuple[tuple[int, ...], ...]:
    """Each agent in turn sees each of their actions through, or one leg of a walk, while the others wait."""
    state = body.begin(state) if body else state
    ticks, rng = [], np.random.default_rng(0)
    for agent, names in parts:
        for name in names:
            actions = tuple(
                world.actions.index(name) if other == agent else IDLE for other in range(state.count)
            )
            while True:
                ticks.append(actions)
                state = body.step(state, actions) if body else world.step(state, actions, rng)
                if world.busy(state, agent) is None:
                    break
    return tuple(ticks)
