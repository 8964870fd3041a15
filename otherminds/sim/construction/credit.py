"""The progress that each agent of a batch makes by its own action, for training rewards.

The board after a step is compared with the one that would have come about had that agent stayed. An
action earns 1 where it leaves less to do, and −1 where it leaves more. What counts is the blocks that are
missing; then whether it carries a needed block, nothing, or a useless one; then how far it has to carry the
needed block, or to walk to one. A block that can't be carried to its place is useless, and each step with a
useless one earns −1, since the person waits for whatever another is carrying.
"""

import numpy as np

from otherminds.sim.batch import SEATS
from otherminds.sim.construction import rules
from otherminds.sim.construction.board import CELLS, GRID, LOADS, STRIDE
from otherminds.sim.construction.fields import FAR, HAUL, JOBS, LATER, WANTED, blank, scratch, spread
from otherminds.sim.construction.goal_rows import COLOUR, FIRST_PART, missing, next_part
from otherminds.sim.construction.jobs import open_slots, survey
from otherminds.sim.jit import Array, boolean, copy_into, int64, kernel

_EMPTY, _USELESS, _BLOCK = FAR, 3 * FAR, 4 * FAR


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
            acted = last_actions[env, agent] != rules.STAY
            if not fresh[env] and (acted or board[LOADS + agent] > 0):
                left = _left(board, agent, goal, work)
                if left % _BLOCK == _USELESS:
                    gain = -1
                elif acted:
                    copy_into(before[env], other)
                    copy_into(last_actions[env], joint)
                    joint[agent] = rules.STAY
                    rules.step(other, joint)
                    gain = _left(other, agent, goal, work) - left
            out[env, seat] = min(max(gain, -1), 1)
        copy_into(board, before[env])


@kernel
def _left(board: Array, agent: int, goal: Array, work: Array) -> int:
    """The three things that count, as the digits of one number."""
    here, load, stride, field = board[CELLS + agent], board[LOADS + agent], board[STRIDE], work[HAUL]
    level, part = survey(board, goal, work), int64(FIRST_PART)
    lacking, blocks, way = 0, 0, int64(FAR)
    while part < len(goal):
        colour, wanted = goal[part + COLOUR], missing(board, goal, part)
        lacking += max(wanted, 0)
        if (wanted > 0) & ((load == 0) | (load == colour)):
            blank(board, field, boolean(True))
            spread(board, field, open_slots(board, goal, part, level, work), int64(0), work)
            way = min(way, field[here]) if load else way
            for other in range(SEATS):
                wanted -= board[LOADS + other] == colour
            for cell in range(GRID, len(board) if wanted > 0 and not load else 0):
                if board[cell] == colour and work[WANTED, cell] != colour:
                    for near in (cell - 1, cell + 1, cell - stride, cell + stride):
                        if 0 <= field[near] < FAR:
                            work[JOBS, blocks] = cell
                            blocks += 1
                            break
        part = next_part(goal, part)
    if load:
        return lacking * _BLOCK + (way if way < FAR else _USELESS)
    copy_into(work[JOBS, :blocks], work[LATER])
    blank(board, field, boolean(False))
    spread(board, field, blocks, int64(0), work)
    return lacking * _BLOCK + _EMPTY + field[here]
