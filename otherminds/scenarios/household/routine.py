"""`household/routine`: the morning round, which no candidate goal explains.

Three to five things have been left out on each of five surfaces around the house. The person goes round
and round two or three of those surfaces, and each time takes one thing to the piece where that surface's
things go, by way of the sink if it is dirty and they are fussy. They have manners of their own, and know
where everything is. The episode ends when those things are put away, whoever did it. The candidates are
the 36 of `household/chores`.

A seed fixes the house, the five surfaces and the routine. `day` picks what is left out, and where everyone
starts.
"""

from collections.abc import Sequence
from itertools import zip_longest
from random import Random
from typing import Annotated

from pydantic import Field

from otherminds.scenarios.household.base import MAPPED, Chance, HouseScenario, Limit, Rooms, TaskRandom
from otherminds.scenarios.household.chores import ChoresScenario
from otherminds.scenarios.household.clearing import Clearing, Leg, Routine
from otherminds.sim.household.dynamics.goals import Demand
from otherminds.sim.household.dynamics.setting import Setting, stage
from otherminds.sim.household.houses.house import CLEAN, Furniture, House
from otherminds.sim.household.world import Household
from otherminds.sim.task import Cast, Task

Day = Annotated[int, Field(ge=1, le=1_000_000)]

_PILES = (3, 4, 4, 4, 5)
"""How many things are left out on each surface, in any order."""
_CHILLED, _APPLIANCES = ("milk", "cheese", "eggs", "juice", "butter"), ("fridge", "dishwasher", "washer")
"""Any thing may be put away in any piece, so these stay out of it."""
_DIRTY, _LIMIT = 0.75, 1200


class RoutineScenario(HouseScenario):
    """Clear surfaces in rounds, by a routine that is none of the 36 candidate goals."""

    goals = ChoresScenario.goals

    def __init__(
        self, day: Day = 1, rooms: Rooms = None, mapped: Chance = MAPPED, limit: Limit = None
    ) -> None:
        super().__init__(rooms, familiar=1.0, limit=limit or _LIMIT)
        self._day, self._mapped, self._size = day, mapped, f" of {rooms} rooms" if rooms else ""

    def task(self, seed: int) -> Task:
        rng = TaskRandom(seed)
        world, _ = self.draw(rng)
        rooms = [room.name for room in world.house.rooms if not room.private]
        rng.shuffle(rooms)
        pieces = [piece for piece in world.house.furniture if piece.room in rooms and not piece.tap]
        surfaces, days = _untidy(pieces, rooms, rng), int(rng.random() * 2**52)
        routine = _routine(world.house, pieces, surfaces, rng)
        setting = self._morning(world, rooms, surfaces, TaskRandom(days + self._day))
        work, who = _work(world.house, routine, setting), f"resident of house {seed}{self._size}"
        return Task(
            world, stage(world, setting), world.goals, work, self.limit, cast=Cast("habit"), person=who
        )

    def _morning(
        self, world: Household, rooms: Sequence[str], surfaces: Sequence[str], rng: Random
    ) -> Setting:
        """It is drawn with no knowledge of the routine. What isn't left out is in a usual place."""
        things, roster = world.house.things, world.roster
        loose = [thing.name for thing in things if not thing.private and thing.kind not in _CHILLED]
        piles = zip(surfaces, rng.sample(_PILES, len(_PILES)), strict=True)
        spots = [surface for surface, size in piles for _ in range(size)]
        places = dict(zip(rng.sample(loose, len(spots)), spots, strict=True))
        usual = world.tables.usual * [piece not in surfaces for piece in roster.furniture]
        for thing in things:
            weights = usual[roster.things.index(thing.name)].tolist()
            places.setdefault(thing.name, rng.choices(roster.furniture, weights)[0])
        clean = {thing.name: CLEAN for thing in things if thing.can_be & CLEAN and rng.random() > _DIRTY}
        mapped = {thing.name: places[thing.name] for thing in things if rng.random() < self._mapped}
        return Setting((rooms[self._day % len(rooms)], rng.choice(rooms)), places, (places, mapped), clean)


def _untidy(pieces: Sequence[Furniture], rooms: Sequence[str], rng: Random) -> list[str]:
    """The surfaces on which things get left. No room has a second until each has one."""
    surfaces = [piece for piece in rng.sample(pieces, len(pieces)) if not piece.container]
    by_room = (
        [piece.name for piece in surfaces if piece.room == room] for room in rng.sample(rooms, len(rooms))
    )
    return [name for rank in zip_longest(*by_room) for name in rank if name][: len(_PILES)]


def _routine(house: House, pieces: Sequence[Furniture], surfaces: Sequence[str], rng: Random) -> Routine:
    """Each leg ends at a piece of its own, in another room. One person in three has no ritual."""
    room_of = {piece.name: piece.room for piece in pieces}
    stores = [piece.name for piece in pieces if piece.name not in surfaces and piece.kind not in _APPLIANCES]
    legs = []
    for surface in rng.sample(surfaces, rng.choice((2, 3))):
        piece = rng.choice([store for store in stores if room_of[store] != room_of[surface]])
        legs.append(Leg(surface, piece, washes=rng.random() < 0.5))
        stores.remove(piece)
    routine, rest = Routine(tuple(legs), shuts=rng.random() < 0.5), rng.choice((2, 3, 4))
    room = rng.choice([r.name for r in house.rooms if not r.private and r.name != room_of[legs[-1].piece]])
    return rng.choice((routine, routine._replace(visit=room), routine._replace(rest=rest)))


def _work(house: House, routine: Routine, setting: Setting) -> Clearing:
    containers = {piece.name for piece in house.furniture if piece.container}
    demands = tuple(
        Demand(thing.name, leg.piece, thing.can_be & CLEAN if leg.washes else 0)
        for leg in routine.legs
        for thing in house.things
        if setting.places[thing.name] == leg.surface
    )
    legs = (
        f"{surface} {'into' if piece in containers else 'onto'} {piece}{' (washed)' * washes}"
        for surface, piece, washes in routine.legs
    )
    return Clearing(f"clear {', '.join(legs)}", demands, routine)
