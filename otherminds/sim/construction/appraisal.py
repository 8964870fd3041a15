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
from otherminds.sim.jit import Array, copy_into, int64, kernel
from otherminds.sim.jit.lanes import WIDTH, Lanes, each, higher, lower, minus, plus, read, write, zeros
from otherminds.sim.view import ASSISTANT, PERSON


class Plans(NamedTuple):
    """A row for each environment, and a lane for each goal."""

    hands: Array
    """Both loads, as they were when the plans were made."""
    fields: Array
    ends: Array
    """The fields before they were spread."""
    busy: Array
    """0 where the plan is to rest, and else 1."""


class Work(NamedTuple):
    space: Space
    planned: Array
    regrets: Array
    route: Array
    scratch: Array
    costs: Array
    mask: Array


class GridAppraiser:
    """It takes the goals in bundles, of as many as there are lanes."""

    def __init__(self, boards: Array, last_actions: Array, rows: Array, bounds: Array) -> None:
        self._boards, self._last_actions = boards, last_actions
        self._bundles = {
            first: (goals_of(rows, bounds[first : first + WIDTH + 1], boards[0]), _new_plans(*boards.shape))
            for first in range(0, len(bounds) - 1, WIDTH)
        }

    def appraise(self, envs: Array, fresh: Array, choices: Array, regrets: Array) -> None:
        choices[:], board, actions = self._last_actions[envs, PERSON], self._boards[0], len(ACTIONS)
        work = Work(
            new_space(len(board)),
            np.empty(WIDTH, bool),
            zeros(actions),
            new_route(board),
            scratch(board),
            np.empty(actions),
            np.empty(actions, np.int8),
        )
        for first, (goals, plans) in self._bundles.items():
            _appraise(self._boards, goals, plans, envs, fresh, work, first, regrets)


def _new_plans(count: int, cells: int) -> Plans:
    return Plans(np.zeros(count, np.int64), zeros(count, cells), zeros(count, cells), zeros(count))


@kernel
def _appraise(
    boards: Array, goals: Goals, plans: Plans, envs: Array, fresh: Array, work: Work, first: int, out: Array
) -> None:
    count = len(goals.bounds) - 1
    planned = work.planned[:count]
    planned[:] = False
    for i, env in enumerate(envs):
        board, fields, ends = boards[env], plans.fields[env], plans.ends[env]
        hands = board[LOADS + PERSON] << 8 | board[LOADS + ASSISTANT]
        if fresh[env] or hands != plans.hands[env]:
            plans.hands[env] = hands
            if goals.simple:
                plan_all(board, goals, work.space, ends, fields, planned)
            for lane in range(count):
                plans.busy[env, lane] = planned[lane] or _keep_plan(
                    board, row_of(goals, lane), work, fields[:, lane], ends[:, lane]
                )
        _read(board, fields, ends, read(plans.busy, env), work.mask, work.regrets)
        for lane, steps in enumerate(fields[board[CELLS + PERSON], :count]):
            if steps >= BEYOND - 2:
                _plan_afresh(board, row_of(goals, lane), work, work.regrets[:, lane])
        for action in range(INTERACT + 1):
            copy_into(work.regrets[action, :count], out[i, action, first:])


@kernel
def _keep_plan(board: Array, goal: Array, work: Work, field: Array, ends: Array) -> bool:
    """Returns whether the plan is to do more than rest."""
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
    return purpose != REST


@kernel
def _read(board: Array, fields: Array, ends: Array, busy: Lanes, mask: Array, regrets: Array) -> None:
    """`read_costs` from each kept field, less the least of them."""
    here, one, never = int64(board[CELLS + PERSON]), each(1), each(ILLEGAL)
    legal(board, int64(PERSON), mask)
    steps = read(fields, here)
    least = plus(steps, higher(busy, lower(steps, one)))  # Staying is free only where one means to rest.
    write(regrets, STAY, least)
    for action in range(RIGHT, INTERACT + 1):
        if action == INTERACT:
            cost = lower(plus(steps, each(2)), read(ends, here))
        else:
            cost = plus(read(fields, target_of(board, int64(PERSON), action)), one)
        write(regrets, action, cost)
        least = lower(least, cost if mask[action] else never)
    for action in range(INTERACT + 1):
        write(regrets, action, minus(read(regrets, action), least) if mask[action] else never)


@kernel
def _plan_afresh(board: Array, goal: Array, work: Work, regrets: Array) -> None:
    plan(board, int64(PERSON), goal, work.route, work.scratch)
    read_costs(board, int64(PERSON), work.route, work.costs)
    least = np.inf
    for cost in work.costs:
        least = min(least, cost)
    for action, cost in enumerate(work.costs):
        regrets[action] = int(min(cost - least, ILLEGAL))
