"""What the household's scenarios share: a drawn house, things in their usual places, and memories."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Annotated

from pydantic import Field

from otherminds.scenarios.household.houses import ALWAYS, draw_house, roster
from otherminds.sim.household.catalogue import ROOMS
from otherminds.sim.household.goals import Chore
from otherminds.sim.household.house import House
from otherminds.sim.household.scene import MAX_TICKS
from otherminds.sim.household.setting import Setting, stage
from otherminds.sim.household.world import FAMILIAR, Household
from otherminds.sim.streams import TASK, stream_words
from otherminds.sim.task import Task

Rooms = Annotated[int | None, Field(ge=ALWAYS, le=len(ROOMS))]
Wings = Annotated[int, Field(ge=1, le=10)]
Chance = Annotated[float, Field(ge=0, le=1)]
Limit = Annotated[int | None, Field(ge=1, le=MAX_TICKS)]

MAPPED = 0.8
_PRIVATE_THINGS, _PRIVATE_ROOM = ("medicine", "diary"), "bathroom"


class HouseScenario:
    """The options of every generated household.

    `rooms` fixes their number, `wings` multiplies the house, and `familiar` and `mapped` are the
    chances that the person and the assistant know at the start where any one thing is.
    """

    version = 1
    goals: Sequence[Chore]

    def __init__(
        self,
        rooms: Rooms = None,
        wings: Wings = 1,
        familiar: Chance = FAMILIAR,
        mapped: Chance = MAPPED,
        limit: Limit = None,
    ) -> None:
        self._rooms, self._wings, self._known, self._roster = rooms, wings, (familiar, mapped), roster(wings)
        self.limit = limit or 400 * wings
        demands = [demand for goal in self.goals for demand in goal.demands]
        self._needed = {demand.thing for demand in demands}
        self._done = {(demand.thing, demand.place) for demand in demands}

    def task(self, seed: int) -> Task:
        rng = task_rng(seed)
        world, setting = self.draw(rng)
        return Task(world, stage(world, setting), world.goals, rng.choice(world.goals), self.limit)

    def draw(self, rng: Random) -> tuple[Household, Setting]:
        """No thing starts where any goal wants it, and each that can be dirty is."""
        house = _with_privacy(draw_house(rng, self._rooms, self._needed, self._wings))
        world, places = Household(house, self.goals, self._roster, self._known[0]), dict[str, str]()
        for thing in house.things:
            weights = world.tables.usual[self._roster.things.index(thing.name)].tolist()
            while thing.name not in places or (thing.name, places[thing.name]) in self._done:
                [places[thing.name]] = rng.choices(self._roster.furniture, weights)
        agents = tuple(
            rng.choice([room.name for room in house.rooms if not room.private]) for _ in self._known
        )
        remembered = tuple(
            {name: place for name, place in places.items() if rng.random() < chance} for chance in self._known
        )
        return world, Setting(agents, places, remembered)


def task_rng(seed: int) -> Random:
    return Random(int(stream_words(seed, TASK)[0]))


def _with_privacy(house: House) -> House:
    """A few things are private, and so is the bathroom unless it is the way to another room."""
    doors = Counter(name for door in house.doors for name in door.rooms)
    rooms = (
        room._replace(private=room.name.startswith(_PRIVATE_ROOM) and doors[room.name] == 1)
        for room in house.rooms
    )
    things = (thing._replace(private=thing.kind in _PRIVATE_THINGS) for thing in house.things)
    return replace(house, rooms=tuple(rooms), things=tuple(things))
