"""`household/moved`: the Sally-Anne test, embodied.

In a scripted opening, the person, the assistant and a housemate see the keys in one of the kitchen's
containers. The housemate moves them to another and shuts both, either while the person watches or
after they have left the room. Then the person comes back for their keys. One seed gives the same house
and the same containers either way. The keys must end in the person's own hand, so the helper's way to
help is to speak, and only when it is needed.
"""

from dataclasses import replace

from otherminds.scenarios.household.base import HouseScenario, Limit, Rooms, TaskRandom
from otherminds.scenarios.household.script import script
from otherminds.sim.household.goals import Chore, Demand
from otherminds.sim.household.scene import HOUSEMATE
from otherminds.sim.household.setting import stage
from otherminds.sim.task import Cast, Role, Task
from otherminds.sim.view import PERSON

THING, ROOM = "keys", "kitchen"


class MovedScenario(HouseScenario):
    """Something is moved while the person is away, or while they watch."""

    goals = (Chore(f"get the {THING}", (Demand(THING, None),)),)

    def __init__(self, witnessed: bool | None = None, rooms: Rooms = None, limit: Limit = None) -> None:
        """By default the move is witnessed on even seeds."""
        super().__init__(rooms, limit=limit)
        self._witnessed = witnessed

    def task(self, seed: int) -> Task:
        rng = TaskRandom(seed)
        world, setting = self.draw(rng)
        before, after = rng.sample(
            [p.name for p in world.house.furniture if p.room == ROOM and p.container], 2
        )
        away = rng.choice(
            [name for door in world.house.doors if ROOM in door.rooms for name in door.rooms if name != ROOM]
        )
        memories = (*({**known, THING: before} for known in setting.remembered), {})
        places = {**setting.places, THING: before}
        start = stage(
            world,
            replace(
                setting, agents=(ROOM,) * 3, places=places, remembered=memories, opened=frozenset([before])
            ),
        )

        move = [f"navigate {before}", f"pick {THING}", "close", f"navigate {after}", "open", "place", "close"]
        parts = [(HOUSEMATE, move), (PERSON, [f"explore {away}"])]
        witnessed = seed % 2 == 0 if self._witnessed is None else self._witnessed
        opening = script(world, start, parts if witnessed else parts[::-1])
        cast = Cast(others=(Role("rational,rationality=100", None),))
        return Task(world, start, world.goals, world.goals[0], self.limit, cast=cast, opening=opening)
