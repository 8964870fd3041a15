"""`household/snack`: the food-truck task, at home.

An apple lies in plain sight. The biscuits and the cheese are somewhere else, and the person has only a
guess at where. They like each in one of four degrees, which makes 64 goals. They weigh that against
the walk, think again when a guess proves wrong, and go without if nothing is worth it. The assistant
starts beside them, and can save them a wasted trip by speaking.
"""

from dataclasses import replace

from otherminds.scenarios.household.base import MAPPED, Chance, HouseScenario, Limit, Rooms, TaskRandom
from otherminds.scenarios.household.guesses import guesses
from otherminds.sim.household.dynamics.goals import appetites
from otherminds.sim.household.dynamics.setting import stage
from otherminds.sim.household.houses.house import House
from otherminds.sim.household.world import Household
from otherminds.sim.task import Task
from otherminds.sim.view import ASSISTANT

IN_SIGHT, *OUT_OF_SIGHT = SNACKS = ("apple", "biscuits", "cheese")
_A_LITTLE = 6
"""The ticks of walking that a snack is worth to one who likes it a little."""


class SnackScenario(HouseScenario):
    """Find a snack that is worth the walk, or go without (64 goals)."""

    goals = appetites("have a snack", SNACKS, _A_LITTLE)

    def __init__(self, rooms: Rooms = None, mapped: Chance = MAPPED, limit: Limit = None) -> None:
        super().__init__(rooms, mapped=mapped, limit=limit)

    def task(self, seed: int) -> Task:
        rng = TaskRandom(seed)
        world, setting = self.draw(rng)
        surfaces = [piece for piece in world.house.furniture if not piece.container]
        showing = {piece.room for piece in surfaces if piece.name in map(setting.places.get, OUT_OF_SIGHT)}
        closed = showing | {room.name for room in world.house.rooms if room.private}
        table = rng.choice([piece for piece in surfaces if piece.room not in closed])
        setting = replace(
            setting,
            agents=(table.room, table.room),
            places={**setting.places, IN_SIGHT: table.name},
            remembered=(guesses(world, rng, world.guessing), setting.remembered[ASSISTANT]),
        )
        return Task(world, stage(world, setting), world.goals, rng.choice(world.goals), self.limit)

    def _world_of(self, house: House) -> Household:
        return Household(house, self.goals, self._houses.roster, familiar=0, guessing=1)
