"""Small Construction tasks, written as maps."""

from otherminds.sim.construction.board import Board
from otherminds.sim.construction.goals import Gather, Zone
from otherminds.sim.construction.rules import ACTIONS
from otherminds.sim.construction.world import Construction
from otherminds.sim.task import Task


def gather(colour, count, x, y, width=1, height=1):
    return Gather(colour, count, Zone(f"({x}, {y})", x, y, width, height))


def task(rows, *goals, limit=200, **more):
    """The first goal is the true one."""
    board = Board.parse(rows)
    return Task(Construction.around(board), board, goals, goals[0], limit, **more)


class Fixed:
    """A scenario with one task."""

    def __init__(self, task):
        self._task = task

    def task(self, seed):
        return self._task


def after(rows, *steps):
    """The board after steps such as "right stay", which name an action for each agent."""
    board = Board.parse(rows)
    world = Construction.around(board)
    for step in steps:
        board = world.step(board, [ACTIONS.index(name) for name in step.split()], None)
    return board
