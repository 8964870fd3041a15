"""What the scenarios of Construction share: a recipe for layouts, and a fixed list of goals."""

from collections.abc import Sequence
from typing import Annotated

import numpy as np
from pydantic import Field

from otherminds.sim.batch import SEATS, Batch
from otherminds.sim.construction import layouts
from otherminds.sim.construction.batch import GridBatch
from otherminds.sim.construction.board import FLOOR, MAX_SIDE, WALL, Board, cell_at, code
from otherminds.sim.construction.goals import BlockGoal, Zone
from otherminds.sim.construction.layouts import Recipe
from otherminds.sim.construction.world import Construction
from otherminds.sim.seeker import Traits
from otherminds.sim.streams import TASK, stream_words
from otherminds.sim.task import Cast, Task

Size = Annotated[int, Field(le=MAX_SIDE)]
"""The side of the map, with its border."""
Clutter = Annotated[float, Field(ge=0, le=0.4)]
"""The share of the floor to turn into wall, as far as that leaves the floor connected."""
Limit = Annotated[int | None, Field(ge=1, le=1_000_000)]


class GridScenario:
    version = 1
    """Of the generator: what task a seed gives."""

    def __init__(
        self, world: Construction, recipe: Recipe, goals: Sequence[BlockGoal], limit: int, cast: Cast
    ) -> None:
        self.world, self.recipe, self.goals, self.limit, self.cast = world, recipe, tuple(goals), limit, cast
        self.prior = recipe.prior

    def task(self, seed: int) -> Task:
        board = np.empty_like(self.recipe.template)
        goal = self.goals[layouts.draw(self.recipe, stream_words(seed, TASK), board)]
        return Task(self.world, Board(board), self.goals, goal, self.limit, prior=self.prior, cast=self.cast)

    def batch(self, count: int, people: Sequence[Traits], shaped: bool) -> Batch | None:
        """The kernel knows only the recipe, the stock rules and two agents, so anything else gets None."""
        task = self.task(0)
        stock = type(self).task is GridScenario.task and type(self.world) is Construction
        if not stock or self.world.count(task.start) != SEATS:
            return None
        return GridBatch(task, self.recipe, count, people, shaped)


class Scattered(GridScenario):
    """A square room with random walls, blocks and agents, and goals that are all as likely."""

    def __init__(
        self,
        size: int,
        clutter: float,
        zones: Sequence[Zone],
        blocks: Sequence[str],
        goals: Sequence[BlockGoal],
        limit: int,
        apart: bool = False,
    ) -> None:
        room = Board.empty(size, size)
        room.grid[:] = WALL
        room.grid[1:-1, 1:-1] = FLOOR
        recipe = Recipe(
            template=room.array,
            prior=np.full(len(goals), 1 / len(goals)),
            zone_cells=np.array([cell_at(x, y, size) for zone in zones for x, y in zone.places], np.int64),
            blocks=np.array([code(colour) for colour in blocks], np.int64),
            walls=round(clutter * (size - 2) ** 2),
            agents=2,
            apart=apart,
        )
        world = Construction(room, zones, list(dict.fromkeys(blocks)))
        super().__init__(world, recipe, goals, limit, Cast())


def compass_zones(size: int, side: int) -> list[Zone]:
    """A square zone at the middle of each wall."""
    middle, far = (size - side) // 2, size - 1 - side
    corners = {"north": (middle, 1), "east": (far, middle), "south": (middle, far), "west": (1, middle)}
    return [Zone(name, x, y, side, side) for name, (x, y) in corners.items()]
