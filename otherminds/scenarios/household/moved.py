"""`household/moved`: the Sally-Anne test, embodied.

In a scripted opening, the person, the assistant and a housemate see the keys in one of the kitchen's
containers. The housemate moves them to another and shuts both, either while the person watches or
after they have left the room. Then the person comes back for their keys. One seed gives the same house
and the same containers either way. The keys must end in the person's own hand, so the helper's way to
help is to speak, and only when it is needed.

Where agents see through cameras, the person needn't leave to miss the move: it is made behind their back.
"""

import math
from dataclasses import replace
from functools import reduce
from typing import cast

from otherminds.errors import InputError
from otherminds.scenarios.embodied import Casting
from otherminds.scenarios.household.base import HouseScenario, Limit, Rooms, TaskRandom
from otherminds.scenarios.household.script import script
from otherminds.sim.household.dynamics.goals import Chore, Demand
from otherminds.sim.household.dynamics.scene import HOUSEMATE
from otherminds.sim.household.dynamics.setting import Setting, stage
from otherminds.sim.household.world import Household
from otherminds.sim.task import Cast, Role, Task
from otherminds.sim.view import ASSISTANT, PERSON

THING, ROOM = "keys", "kitchen"


class MovedScenario(HouseScenario):
    """Something is moved while the person is away, or while they watch."""

    goals = (Chore(f"get the {THING}", (Demand(THING, None),)),)

    def __init__(self, witnessed: bool | None = None, rooms: Rooms = None, limit: Limit = None) -> None:
        """By default the move is witnessed on even seeds."""
        super().__init__(rooms, limit=limit)
        self._witnessed = witnessed

    def task(self, seed: int) -> Task:
        world, setting, (before, after, away) = self._plot(seed)
        memories = (*({**known, THING: before} for known in setting.remembered), {})
        places = {**setting.places, THING: before}
        start = stage(
            world,
            replace(
                setting, agents=(ROOM,) * 3, places=places, remembered=memories, opened=frozenset([before])
            ),
        )

        parts = _parts(before, after, away)
        opening = script(world, start, parts if self.witnessed(seed) else parts[::-1])
        others = Cast(others=(Role("rational,rationality=100", None),))
        return Task(world, start, world.goals, world.goals[0], self.limit, cast=others, opening=opening)

    def witnessed(self, seed: int) -> bool:
        return seed % 2 == 0 if self._witnessed is None else self._witnessed

    def restage(self, task: Task, seed: int) -> Task:
        """The assistant stands back to take it all in. A person who is to miss it turns their back."""
        _, _, (before, after, away) = self._plot(seed)
        casting, parts = cast(Casting, task.body), _parts(before, after, away)
        world, pieces = casting.world, {p.name: p for p in casting.world.house.furniture if p.room == ROOM}
        stands = [pieces.pop(name).stand for name in (before, after)]
        casting = replace(
            casting, marks={ASSISTANT: casting.site.vantage(world.roster.rooms.index(ROOM), stands)}
        )
        if self.witnessed(seed):
            return replace(task, body=casting, opening=script(world, task.start, parts, casting()))
        for piece in sorted(
            pieces.values(), key=lambda p: -min(math.dist(p.stand, stand) for stand in stands)
        ):
            # Only a rehearsal can tell whether the housemate will cross their view.
            body = casting()
            opening = script(world, task.start, [(PERSON, [f"navigate {piece.name}"]), *parts], body)
            echo = body.echo()
            belief = reduce(echo.step, opening, echo.begin(task.start)).memory(PERSON)
            if world.solver.whereabouts(belief, THING) == {before: 1}:
                return replace(task, body=casting, opening=opening)
        raise InputError(
            f"On seed {seed}, the person sees the move from anywhere in the {ROOM}. Choose another."
        )

    def _plot(self, seed: int) -> tuple[Household, Setting, tuple[str, str, str]]:
        """With the container that has the keys, the one that gets them, and the room to go to."""
        rng = TaskRandom(seed)
        world, setting = self.draw(rng)
        before, after = rng.sample(
            [p.name for p in world.house.furniture if p.room == ROOM and p.container], 2
        )
        away = rng.choice(
            [name for door in world.house.doors if ROOM in door.rooms for name in door.rooms if name != ROOM]
        )
        return world, setting, (before, after, away)


def _parts(before: str, after: str, away: str) -> list[tuple[int, list[str]]]:
    move = [f"navigate {before}", f"pick {THING}", "close", f"navigate {after}", "open", "place", "close"]
    return [(HOUSEMATE, move), (PERSON, [f"explore {away}"])]
