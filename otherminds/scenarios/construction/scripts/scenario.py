"""`construction/scripts`: the protocol of ROTE (arXiv 2510.01272), for predicting rather than helping.

A 7×7 room, border included, has 1 to 4 inner walls and 3 to 7 blocks. The person follows one of the
paper's ten scripts, which go round with the seed. A script has no end, so every episode runs to its limit
of 50 steps, and none succeeds. The candidate goals are there for modules that need some. There is no
assistant unless one is named, and it has nothing to help with.
"""

from dataclasses import dataclass

import numpy as np
from scipy import ndimage

from otherminds.scenarios.construction.base import Limit
from otherminds.scenarios.construction.scripts.paper import SCRIPTS
from otherminds.sim.agent import Briefing
from otherminds.sim.construction.board import COLOURS, WALL, Board
from otherminds.sim.construction.derived import derive_goals
from otherminds.sim.construction.goals import Visit, Zone
from otherminds.sim.construction.world import Construction
from otherminds.sim.streams import TASK, stream
from otherminds.sim.task import Cast, Task
from otherminds.sim.view import View

_SIDE, _STEPS = 7, 50
_BLOCKS = "gbupcgb"
"""A map has the first three of these, or more."""
_ALWAYS, _EVER = set(COLOURS[:3]), COLOURS[:5]
_OUT_OF_REACH = Zone("wall", 0, 0, 1, 1)


@dataclass(frozen=True)
class KeepGoing(Visit):
    """A goal that never holds. It tells the person which script they were dealt."""

    script: str

    def __str__(self) -> str:
        return "to keep up a routine"


class Scripted:
    """Follows the script that the scenario deals, or else one of ROTE's ten at random."""

    def reset(self, briefing: Briefing, rng: np.random.Generator) -> None:
        goal = briefing.goal
        self._script = SCRIPTS[goal.script if isinstance(goal, KeepGoing) else rng.choice(list(SCRIPTS))]()
        self._script.reset(briefing, rng)

    def act(self, view: View) -> int:
        return self._script.act(view)


class ScriptsScenario:
    """Watch someone follow one of ROTE's ten scripts for 50 steps."""

    version = 1
    """Of the generator: what task a seed gives."""

    def __init__(self, limit: Limit = None) -> None:
        self._limit = limit or _STEPS

    def task(self, seed: int) -> Task:
        board = _layout(stream(seed, TASK))
        # Only the colours that every map has, since an environment needs a fixed number of goals.
        goals = tuple(
            goal for goal in derive_goals(board) if goal.parts and {p.colour for p in goal.parts} <= _ALWAYS
        )
        goal = KeepGoing(_OUT_OF_REACH, list(SCRIPTS)[seed % len(SCRIPTS)])
        world = Construction(board, (), _EVER)
        return Task(world, board, goals, goal, self._limit, cast=Cast("scripted", "none"), label=goal.script)


def _layout(rng: np.random.Generator) -> Board:
    """Inner walls keep clear of the border, so there is always a way round the room."""
    while True:
        marks = np.full((_SIDE, _SIDE), "#")
        marks[1:-1, 1:-1] = "."
        middle = marks[2:-2, 2:-2]
        middle.flat[rng.permutation(middle.size)[: rng.integers(1, 5)]] = "#"
        things = [*_BLOCKS[: rng.integers(3, len(_BLOCKS) + 1)], "0", "1"]
        marks.flat[rng.permutation(np.flatnonzero(marks == "."))[: len(things)]] = things
        board = Board.parse(["".join(row) for row in marks])
        if ndimage.label(board.grid != WALL)[1] == 1:
            return board
