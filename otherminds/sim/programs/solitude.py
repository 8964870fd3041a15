"""Leaving a performer to it, for those that a world's kernels can't run."""

from itertools import count

import numpy as np

from otherminds.sim.programs.performer import Performer
from otherminds.sim.view import IDLE, PERSON, State
from otherminds.sim.world import World


def left_alone(world: World, state: State, performer: Performer, lull: int, most: int) -> State | None:
    """The state once nothing has been picked up or put down for `lull` ticks.

    It is None if the work goes on past `most` of those. The performer is used up.
    """
    rng, quiet, handled = np.random.default_rng(0), 0, 0
    ticks = count(performer.tick + 1)  # A new tick, so that it looks at this state afresh.
    while quiet < lull and handled <= most:
        actions = [IDLE] * world.count(state)
        actions[PERSON] = performer.act(world.view(state, PERSON, next(ticks)))
        before, state = state, world.step(state, actions, rng)
        changed = world.burdened(state, PERSON) != world.burdened(before, PERSON)
        quiet, handled = 0 if changed else quiet + 1, handled + changed
    return state if quiet == lull else None
