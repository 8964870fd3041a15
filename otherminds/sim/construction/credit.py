"""The progress that each agent of a batch makes by its own action, for training rewards.

The board after a step is compared with the one that would have come about had that agent stayed. An
action earns 1 where it leaves less to do, and −1 where it leaves more. What counts is the blocks that are
missing; if those are the same, the steps of work left; and if so are those, its walk to a needed block.
"""

import numpy as np

from otherminds.sim.batch import SEATS
from otherminds.sim.construction import rules
from otherminds.sim.construction.board import CELLS, GRID, LOADS
from otherminds.sim.construction.fields import FAR, HAUL, LATER, WANTED, blank, scratch, spread
from otherminds.sim.construction.goal_rows import COLOUR, FIRST_PART, missing, next_part
from otherminds.sim.construction.jobs import steps_left, survey
from otherminds.sim.jit import Array, boolean, copy_into, int64, kernel


class GridCredit:
    def __init__(self, boards: Array, last_actions: Array, rows: Array, bounds: Array) -> None:
        self._now, self._before = (boards, last_actions, rows, bounds), boards.copy()

    def credit(self, envs: Array, fresh: Array, goals: Array, out: Array) -> None:
        space = np.empty_like(self._before[0]), np.empty(SEATS, np.int64), scratch(self._before[0])
        _credit(self._now, self._before, envs, fresh, goals, out, space)


@kernel
def _credit(
    now: tuple[Array, Array, Array, Array],
    before: Array,
    envs: Array,
    fresh: Array,
    goals: Array,
    out: Array,
    space: tuple[Array, Array, Array],
) -> None:
    (boards, last_actions, rows, bounds), (other, joint, work) = now, space
    for env in envs:
        board, goal = boards[env], rows[bounds[goals[env]] : bounds[goals[env] + 1]]
        for seat in range(out.shape[1]):
            agent, gain = SEATS - out.shape[1] + seat, 0
            if not fresh[env] and last_actions[env, agent] != rules.STAY:
                copy_into(before[env], other)
                copy_into(last_actions[env], joint)
                joint[agent] = rules.STAY
                rules.step(other, joint)
                gain = _lacking(other, goal) - _lacking(board, goal)
                if gain == 0 and board[LOADS + agent] + other[LOADS + agent]:  # Empty hands move no block.
                    gain = steps_left(other, goal, work) - steps_left(board, goal, work)
                if gain == 0:
                    gain = _walk(other, agent, goal, work) - _walk(board, agent, goal, work)
            out[env, seat] = min(max(gain, -1), 1)
        copy_into(board, before[env])


@kernel
def _lacking(board: Array, goal: Array) -> int:
    total, part = 0, int64(FIRST_PART)
    while part < len(goal):
        total += max(missing(board, goal, part), 0)
        part = next_part(goal, part)
    return total


@kernel
def _walk(board: Array, agent: int, goal: Array, work: Array) -> int:
    """The steps to the nearest block that is needed, after one to empty the hands."""
    survey(board, goal, work)
    sources, part = 0, int64(FIRST_PART)
    while part < len(goal):
        colour, wanted = goal[part + COLOUR], missing(board, goal, part)
        for other in range(SEATS):
            wanted -= other != agent and board[LOADS + other] == colour
        for cell in range(GRID, len(board) if wanted > 0 else 0):
            if board[cell] == colour and work[WANTED, cell] != colour:
                work[LATER, sources] = cell
                sources += 1
        part = next_part(goal, part)
    field = work[HAUL]
    blank(board, field, boolean(False))
    spread(board, field, sources, int64(0), work)
    return field[board[CELLS + agent]] % FAR + (board[LOADS + agent] > 0)
