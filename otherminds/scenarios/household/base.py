"""What the household's scenarios share: a drawn house, things in their usual places, and memories."""

from collections.abc import Sequence
from random import Random
from typing import Annotated

from pydantic import Field

from otherminds.scenarios.household.houses import Houses
from otherminds.sim.batch import SEATS, Batch
from otherminds.sim.household.batches.batch import HouseBatch
from otherminds.sim.household.dynamics.goals import Appetite, Chore
from otherminds.sim.household.dynamics.scene import MAX_TICKS, Scene, blank_scene
from otherminds.sim.household.dynamics.setting import Setting, setting_of, stage
from otherminds.sim.household.houses.catalogue import ROOMS
from otherminds.sim.household.houses.house import House
from otherminds.sim.household.houses.layouts import ALWAYS
from otherminds.sim.household.houses.stocking import stock
from otherminds.sim.household.world import FAMILIAR, Household
from otherminds.sim.seeker import Traits
from otherminds.sim.streams import TASK, below, stream_words, uniform
from otherminds.sim.task import Task

Rooms = Annotated[int | None, Field(ge=ALWAYS, le=len(ROOMS))]
Wings = Annotated[int, Field(ge=1, le=10)]
Chance = Annotated[float, Field(ge=0, le=1)]
Limit = Annotated[int | None, Field(ge=1, le=MAX_TICKS)]

MAPPED = 0.8


class TaskRandom(Random):
    """A seed's stream for its task. Python's methods and kernels, through `words`, draw from it in turn."""

    def __init__(self, seed: int) -> None:
        super().__init__(0)
        self.words = stream_words(seed, TASK)

    def random(self) -> float:
        return uniform(self.words)


class HouseScenario:
    """The options of every generated household.

    `rooms` fixes their number, `wings` multiplies the house, and `familiar` and `mapped` are the
    chances that the person and the assistant know at the start where any one thing is.
    """

    version = 1
    """Of the generator: what task a seed gives."""
    goals: Sequence[Chore | Appetite]

    def __init__(
        self,
        rooms: Rooms = None,
        wings: Wings = 1,
        familiar: Chance = FAMILIAR,
        mapped: Chance = MAPPED,
        limit: Limit = None,
    ) -> None:
        self._houses, self._familiar = Houses(self.goals, rooms, wings, (familiar, mapped)), familiar
        self.limit = limit or 400 * wings

    def task(self, seed: int) -> Task:
        rng = TaskRandom(seed)
        world, setting = self.draw(rng)
        goal = world.goals[below(rng.words, len(world.goals))]
        return Task(world, stage(world, setting), world.goals, goal, self.limit)

    def draw(self, rng: TaskRandom) -> tuple[Household, Setting]:
        """No thing starts where any goal wants it, and each that can be dirty is."""
        house, private = self._houses.draw(rng.words)
        world = self._world_of(house)
        scene = blank_scene(SEATS, max(map(len, world.roster)))
        stock(self._houses.recipe, world.tables, private, rng.words, scene)
        return world, setting_of(world, Scene(scene))

    def batch(self, count: int, people: Sequence[Traits], shaped: bool) -> Batch | None:
        """The kernel knows only the recipe, so a scenario that makes its tasks in its own way gets None."""
        if type(self).task is not HouseScenario.task or type(self).draw is not HouseScenario.draw:
            return None
        return HouseBatch(self, self._houses.recipe, count, people, shaped)

    def _world_of(self, house: House) -> Household:
        return Household(house, self.goals, self._houses.roster, self._familiar)
