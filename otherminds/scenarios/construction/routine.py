"""`construction/routine`: work that no candidate goal explains.

A 12×12 room holds five blocks in each of four colours, and a zone along each wall. The person goes round
and round two or three legs, each of which ferries one block of its colour to its zone, and usually keeps
up a ritual besides. The episode ends when every block of those colours has arrived, whoever brought it.
The 16 candidates are one colour in one zone, as in `construction/gather`.
"""

from typing import Annotated

import numpy as np
from pydantic import Field
from scipy import ndimage

from otherminds.scenarios.construction.base import Limit, Scattered, Size
from otherminds.scenarios.construction.ferrying import Ferrying, Ritual
from otherminds.sim.construction import layouts
from otherminds.sim.construction.board import FLOOR, WALL, Board
from otherminds.sim.construction.goals import Gather, Zone
from otherminds.sim.streams import TASK, stream_words
from otherminds.sim.task import Cast, Task
from otherminds.sim.view import PERSON

COLOURS, EACH = ("green", "blue", "red", "yellow"), 5
_ZONE_LENGTH = 6

Clutter = Annotated[float, Field(ge=0, le=0.15)]
"""The blocks leave little room for walls."""


class RoutineScenario(Scattered):
    """Ferry blocks in rounds, by a routine that is none of the 16 candidate goals."""

    def __init__(
        self,
        size: Annotated[Size, Field(ge=12)] = 12,
        clutter: Clutter = 0.06,
        limit: Limit = None,
    ) -> None:
        start, far = (size - _ZONE_LENGTH) // 2, size - 2
        self._zones = [
            Zone("north", start, 1, _ZONE_LENGTH, 1),
            Zone("east", far, start, 1, _ZONE_LENGTH),
            Zone("south", start, far, _ZONE_LENGTH, 1),
            Zone("west", 1, start, 1, _ZONE_LENGTH),
        ]
        goals = [Gather(colour, EACH, zone) for colour in COLOURS for zone in self._zones]
        super().__init__(size, clutter, self._zones, COLOURS * EACH, goals, limit or 70 * size)

    def task(self, seed: int) -> Task:
        words, board = stream_words(seed, TASK), Board(np.empty_like(self.recipe.template))
        layouts.draw(self.recipe, words, board.array)
        while not self._is_open(board):
            layouts.draw(self.recipe, words, board.array)
        rng = np.random.default_rng(words)
        legs = zip(rng.permutation(len(COLOURS)), rng.permutation(len(self._zones)), strict=True)
        lots = [(COLOURS[colour], EACH, self._zones[zone]) for colour, zone in legs]
        work = Ferrying(tuple(lots[: rng.integers(2, 4)]), _ritual(board, rng))
        return Task(self.world, board, self.goals, work, self.limit, prior=self.prior, cast=Cast("habit"))

    def _is_open(self, board: Board) -> bool:
        """Whether the blocks can go to any zones in any order, so that no routine has to clear a way."""
        free = board.grid == FLOOR
        free.flat[self.world.zone_places] = False
        in_reach = ndimage.binary_dilation(free)
        slots = in_reach.flat[self.world.zone_places].reshape(len(self._zones), -1)
        return bool(in_reach[board.grid > FLOOR].all() and slots.sum(axis=1).min() >= EACH)


def _ritual(board: Board, rng: np.random.Generator) -> Ritual:
    """One person in five has none."""
    floor = [(x, y) for y, x in np.argwhere(board.grid != WALL).tolist()]
    across, down = rng.choice([-1, 1], 2).tolist()
    corner, ticks = min(floor, key=lambda place: across * place[0] + down * place[1]), int(rng.integers(2, 5))
    rituals = (
        Ritual(),
        Ritual(visit=corner),
        Ritual(visit=board.agents[PERSON]),
        Ritual(rest_after_drop=ticks),
        Ritual(rest_after_round=ticks),
    )
    return rituals[rng.integers(len(rituals))]
