"""The goal that a program amounts to: where the blocks that it moves come to rest."""

from collections import Counter
from typing import TYPE_CHECKING

import numpy as np

from otherminds.sim.construction.board import CELLS, COLOURS, COUNT, FLOOR, LOADS, Board
from otherminds.sim.construction.deeds import perform
from otherminds.sim.construction.fields import scratch
from otherminds.sim.construction.goals import Stock, Zone
from otherminds.sim.construction.landmarks import PLACED, ZONED
from otherminds.sim.construction.rules import step
from otherminds.sim.jit import Array, kernel
from otherminds.sim.programs.performer import Performer
from otherminds.sim.programs.rollouts import Act
from otherminds.sim.programs.solitude import left_alone
from otherminds.sim.view import PERSON

if TYPE_CHECKING:
    from otherminds.sim.construction.world import Construction

_LULL = 5
"""The work is over after so many times the map's side with no block lifted or dropped."""


def outcome(
    world: "Construction", start: Board, performer: Performer, trail: Array, proven: bool
) -> Stock | None:
    """None if the program moves no block, or never stops moving them. The trail is the performer's."""
    placed, zoned = trail[PLACED], trail[ZONED]
    seen = set(zip(start.array[placed > 0].tolist(), zoned[placed > 0].tolist(), strict=True))
    if not (proven or seen) or (board := _at_rest(world, start, performer, trail)) is None:
        return None
    cells = np.flatnonzero(placed * (board > FLOOR))
    cells = cells[[proven or (board[cell], zoned[cell]) in seen for cell in cells]] if len(cells) else cells
    numbers, colours = zoned[cells], board[cells]
    lots: Counter[tuple[str, Zone]] = Counter()
    for cell, number, colour in zip(cells.tolist(), numbers.tolist(), colours.tolist(), strict=True):
        if number and (colours[numbers == number] == colour).all():  # Then any of its cells will do.
            there = int((board[zoned == number] == colour).sum())
            lots[COLOURS[colour - 1], world.zones[number - 1]] = there
        else:
            lots[COLOURS[colour - 1], Zone(str(start.place(cell)), *start.place(cell), 1, 1)] = 1
    goal = Stock(tuple((colour, count, zone) for (colour, zone), count in sorted(lots.items())))
    return None if world.achieved(start, goal) else goal


def _at_rest(world: "Construction", start: Board, performer: Performer, trail: Array) -> Array | None:
    """The board when the work is over, with the trail brought up to date. The others drop their loads."""
    board, lull = start.array.copy(), _LULL * max(world.width, world.height)
    for other in range(1, board[COUNT]):
        board[board[CELLS + other]] += board[LOADS + other]
    most = 2 * (1 + int((board[LOADS:] > FLOOR).sum()))
    board[COUNT] = 1
    if type(performer) is not Performer:
        end = left_alone(world, Board(board), performer, lull, most)
        return None if end is None else end.array
    act = world.solver.repertoire.act(performer)
    ended = _work_alone(board, act, lull, most, scratch(board), np.zeros(1, np.int64))
    trail[:] = act.trail[0]
    return board if ended else None


@kernel
def _work_alone(board: Array, act: Act, lull: int, most: int, work: Array, actions: Array) -> bool:
    """`left_alone`. Returns whether the work came to an end."""
    quiet, handled = 0, 0
    while quiet < lull and handled <= most:
        load = board[LOADS]
        actions[PERSON] = perform(board, act, work)
        step(board, actions)
        changed = board[LOADS] != load
        quiet, handled = 0 if changed else quiet + 1, handled + changed
    return quiet == lull
