"""The cost of each action of the person toward every goal, for a batch."""

import numpy as np

from otherminds.sim.construction.fields import scratch
from otherminds.sim.construction.routes import new_route, plan, read_costs
from otherminds.sim.construction.rules import INTERACT
from otherminds.sim.jit import Array, int64, kernel
from otherminds.sim.view import PERSON


class GridAppraiser:
    def __init__(self, boards: Array, last_actions: Array, rows: Array, bounds: Array) -> None:
        self._boards, self._last_actions, self._rows, self._bounds = boards, last_actions, rows, bounds

    def appraise(self, envs: Array, fresh: Array, choices: Array, costs: Array) -> None:
        board = self._boards[0]
        space = new_route(board), scratch(board), np.empty(INTERACT + 1)
        _appraise(self._boards, self._last_actions, self._rows, self._bounds, envs, choices, costs, space)


@kernel
def _appraise(
    boards: Array,
    last_actions: Array,
    rows: Array,
    bounds: Array,
    envs: Array,
    choices: Array,
    costs: Array,
    space: tuple[Array, Array, Array],
) -> None:
    route, work, one = space
    for i, env in enumerate(envs):
        choices[i] = last_actions[env, PERSON]
        for goal in range(len(bounds) - 1):
            plan(boards[env], int64(PERSON), rows[bounds[goal] : bounds[goal + 1]], route, work)
            read_costs(boards[env], int64(PERSON), route, one)
            for action in range(len(one)):
                costs[i, action, goal] = one[action]
