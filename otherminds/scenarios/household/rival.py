"""`household/rival`: chores, with a housemate who knows what the person wants.

One who helps fetches things and says where they are. One who hinders hides them, and may lie about
where they are. One who is indifferent gets on with a chore of their own that needs none of them.
All three start in rooms drawn at random, so the assistant may see little of the housemate.
"""

from dataclasses import replace
from typing import Literal

from otherminds.scenarios.household.base import Limit, Rooms, TaskRandom
from otherminds.scenarios.household.chores import ChoresScenario
from otherminds.sim.attitudes import ATTITUDES
from otherminds.sim.household.dynamics.goals import Chore, Stance
from otherminds.sim.household.dynamics.setting import stage
from otherminds.sim.household.houses.house import House
from otherminds.sim.household.inference.housemate import own_chores
from otherminds.sim.household.world import Household
from otherminds.sim.task import Cast, Role, Task

_LIMIT = 800


class RivalScenario(ChoresScenario):
    """Chores, with a housemate who helps, hinders or ignores the person, and may lie (36 goals)."""

    def __init__(
        self,
        attitude: Literal["helping", "hindering", "indifferent"] | None = None,
        lying: bool = True,
        rooms: Rooms = None,
        limit: Limit = None,
    ) -> None:
        """By default the attitude goes round with the seed."""
        super().__init__(rooms, limit=limit or _LIMIT)
        self._attitude, self._lying = attitude, lying

    def attitude(self, seed: int) -> str:
        return self._attitude or ATTITUDES[seed % len(ATTITUDES)]

    def task(self, seed: int) -> Task:
        rng, attitude = TaskRandom(seed), self.attitude(seed)
        world, setting = self.draw(rng)
        known = {thing: place for thing, place in setting.places.items() if rng.random() < world.familiar}
        room = rng.choice([room.name for room in world.house.rooms if not room.private])
        setting = replace(setting, agents=(*setting.agents, room), remembered=(*setting.remembered, known))
        goal = rng.choice(self.goals)
        own: Chore | Stance = rng.choice(own_chores(self.goals, goal))
        if attitude != "indifferent":
            own = Stance(attitude == "helping", goal)
        cast = Cast(others=(Role("rational", own),))
        return Task(world, stage(world, setting), world.goals, goal, self.limit, cast=cast)

    def _world_of(self, house: House) -> Household:
        return Household(house, self.goals, self._houses.roster, lying=self._lying)
