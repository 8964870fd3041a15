"""What each action would lose the person toward every goal, for a batch.

The goals' fields are kept until a block is lifted or dropped. Where a kept field says BEYOND, the plan is
made afresh on each tick: that is so of long ways, and of the few plans that depend on where one stands.
"""

from typing import NamedTuple

import numpy as np

from otherminds.sim.batch import ILLEGAL
from otherminds.sim.construction.board import CELLS, LOADS
from otherminds.sim.construction.fields import CELL_BITS, CELL_MASK, scratch
from otherminds.sim.construction.gathering import Goals, Space, goals_of, new_space, plan_all, row_of
from otherminds.sim.construction.goal_rows import COLOUR, FIRST_PART, next_part
from otherminds.sim.construction.routes import (
    DELIVER,
    END_COUNT,
    ENDS,
    FETCH,
    FIELD,
    NOTES,
    PURPOSE,
    REST,
    new_route,
    plan,
    read_costs,
)
from otherminds.sim.construction.rules import ACTIONS, INTERACT, RIGHT, STAY, legal, target_of
from otherminds.sim.construction.sweeps import BEYOND
from otherminds.sim.jit import Array, int64, kernel
from otherminds.sim.view import ASSISTANT, PERSON


class Plans(NamedTuple):
    """A row for each environment."""

    hands: Array
    """Both loads, as they were when the plans were made."""
    fields: Array
    """Cells × goals, flattened."""
    ends: Array
    """The same before they were spread."""
    resting: Array


class Work(NamedTuple):
    space: Space
    planned: Array
    route: Array
    scratch: Array
    costs: Array
    mask: Array


class GridAppraiser:
    def __init__(self, boards: Array, last_actions: Array, rows: Array, bounds: Array) -> None:
        self._episodes, self._goals = (boards, last_actions), goals_of(rows, bounds)
        (count, cells), goals = boards.shape, len(bounds) - 1
        fields, ends = (np.zeros((count, goals * cells), np.uint8) for _ in range(2))
        self._plans = Plans(np.zeros(count, np.int64), fields, ends, np.zeros((count, goals), bool))

    def appraise(self, envs: Array, fresh: Array, choices: Array, regrets: Array) -> None:
        board, goals, actions = self._episodes[0][0], self._plans.resting.shape[1], len(ACTIONS)
        work = Work(
            new_space(goals, len(board)),
            np.zeros(goals, bool),
            new_route(board),
            scratch(board),
            np.empty(actions),
            np.empty(actions, np.int8),
        )
        _appraise(self._episodes, self._goals, self._plans, envs, fresh, work, choices, regrets)


@kernel
def _appraise(
    episodes: tuple[Array, Array],
    goals: Goals,
    plans: Plans,
    envs: Array,
    fresh: Array,
    work: Work,
    choices: Array,
    regrets: Array,
) -> None:
    (boards, last_actions), count = episodes, regrets.shape[2]
    for i, env in enumerate(envs):
        board, fields, ends, resting = boards[env], plans.fields[env], plans.ends[env], plans.resting[env]
        hands = board[LOADS + PERSON] << 8 | board[LOADS + ASSISTANT]
        if fresh[env] or hands != plans.hands[env]:
            plans.hands[env], resting[:] = hands, False
            if len(goals.places):
                plan_all(board, goals, work.space, ends, fields, work.planned)
            for number in range(count):
                if not work.planned[number]:
                    kept = fields[number::count], ends[number::count]
                    resting[number] = _keep_plan(board, row_of(goals, number), work, *kept)
        choices[i] = last_actions[env, PERSON]
        _read(board, fields, ends, resting, work.mask, regrets[i])
        for number in range(count):
            if fields[board[CELLS + PERSON] * count + number] >= BEYOND - 2:
                _plan_afresh(board, row_of(goals, number), work, regrets[i, :, number])


@kernel
def _keep_plan(board: Array, goal: Array, work: Work, field: Array, ends: Array) -> bool:
    """Returns whether the plan is to rest."""
    route, here, load = work.route, board[CELLS + PERSON], board[LOADS + PERSON]
    plan(board, int64(PERSON), goal, route, work.scratch)
    purpose, sources = route[NOTES, PURPOSE], route[ENDS, : route[NOTES, END_COUNT]]
    # One who is shut in stays put, and a load that can't be delivered is a job that moves with its carrier.
    moves, part = (
        purpose not in (FETCH, DELIVER) and len(sources) == 1 and sources[0] == here,
        int64(FIRST_PART),
    )
    while part < len(goal):
        moves |= load > 0 and goal[part + COLOUR] == load and purpose != DELIVER
        part = next_part(goal, part)
    for cell in range(len(board)):
        field[cell], ends[cell] = BEYOND if moves else min(max(route[FIELD, cell], 0), BEYOND), BEYOND
    for source in sources[: 0 if purpose == REST else len(sources)]:
        ends[source & CELL_MASK] = min(ends[source & CELL_MASK], source >> CELL_BITS)
    return purpose == REST


@kernel
def _read(board: Array, fields: Array, ends: Array, resting: Array, mask: Array, regrets: Array) -> None:
    """`read_costs` from each kept field, less the least of them."""
    count, here = len(resting), int64(board[CELLS + PERSON])
    legal(board, int64(PERSON), mask)
    for action in range(INTERACT + 1):
        row, target = regrets[action], target_of(board, int64(PERSON), action)
        if mask[action]:
            for number in range(len(row)):
                row[number] = 1 + fields[np.uint32(target * count + number)]
        else:
            row[:] = ILLEGAL
    for number in range(len(resting)):
        steps = regrets[STAY, number] - 1
        regrets[STAY, number] -= resting[number] & (steps == 0)
        if mask[INTERACT]:
            regrets[INTERACT, number] = min(steps + 2, ends[np.uint32(here * count + number)])
        least = regrets[STAY, number]
        for action in range(RIGHT, INTERACT + 1):
            least = min(least, regrets[action, number])
        for action in range(INTERACT + 1):
            regrets[action, number] -= least * mask[action]


@kernel
def _plan_afresh(board: Array, goal: Array, work: Work, regrets: Array) -> None:
    plan(board, int64(PERSON), goal, work.route, work.scratch)
    read_costs(board, int64(PERSON), work.route, work.costs)
    least = np.inf
    for cost in work.costs:
        least = min(least, cost)
    for action, cost in enumerate(work.costs):
        regrets[action] = int(min(cost - least, ILLEGAL))
