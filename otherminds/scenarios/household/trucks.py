"""The food-truck task of Baker, Jara-Ettinger, Saxe and Tenenbaum (2017), with streets for rooms.

. . . . . . . . . . . . . . B      The person starts at P. The Korean truck is at A, 7 ticks off.
. . . # # # # # # # # # # # #      B comes in sight after 10 ticks, and is reached after 23.
. . . # # # # # # # # # # # #      A truck that is at neither is across town, too far to walk.
A . . . . . . P . . . . . . .  ->
"""

import numpy as np

from otherminds.scenarios.household.script import script
from otherminds.sim.household.dynamics.goals import appetites
from otherminds.sim.household.dynamics.setting import Setting, stage
from otherminds.sim.household.houses.house import Box, Door, Furniture, House, Room, Thing
from otherminds.sim.household.world import Household
from otherminds.sim.jit import Array
from otherminds.sim.task import Task
from otherminds.sim.view import PERSON

TRUCKS = ("korean", "lebanese", "mexican")
AT_B = ("none", "lebanese", "mexican")

_LOOK = ("explore west lane", "explore north street")
_EAT_AT_A = ("navigate spot A", "pick korean")
PATHS = {
    "straight to A": _EAT_AT_A,
    "looks, and stops": _LOOK,
    "looks, then A": (*_LOOK, "explore west lane", "explore south street", *_EAT_AT_A),
    "looks, then B": (*_LOOK, "navigate spot B", "pick lebanese"),
}


def _spot(name: str, room: str, x: float, y: float) -> Furniture:
    return Furniture(name, "parking spot", room, Box(x - 0.7, y - 0.7, 1.4, 1.4), 0.1, (x, y))


_TOWN = House(
    (
        Room("south street", Box(0, 7, 21, 2.8)),
        Room("west lane", Box(0, 2.8, 4.2, 4.2)),
        Room("north street", Box(0, 0, 21, 2.8)),
        Room("across town", Box(21, 7, 500, 2.8)),
    ),
    (
        Door(("south street", "west lane"), (2.1, 7)),
        Door(("west lane", "north street"), (2.1, 2.8)),
        Door(("south street", "across town"), (21, 8.4)),
    ),
    (
        _spot("spot A", "south street", 1.4, 9.1),
        _spot("spot B", "north street", 19.6, 0.7),
        _spot("depot", "across town", 520, 8.4),
    ),
    tuple(Thing(truck, "truck", (1, 1, 1), ("parking spot",)) for truck in TRUCKS),
)


class Town:
    """`scale` is the ticks of walking that a meal is worth to one who likes it a little."""

    def __init__(self, scale: int) -> None:
        self._goals = appetites("have lunch", TRUCKS, scale)
        self._world = Household(_TOWN, self._goals, familiar=0)
        self.worths: Array = np.array([[worth for _, worth in goal.tastes] for goal in self._goals])
        """Goals × trucks."""

    def walk(self, at_b: str, guess: str, path: str) -> tuple[Task, tuple[tuple[int, ...], ...]]:
        """A task whose person expects `guess` at B and has an unknown goal, and the path as actions."""
        world = self._world
        start = stage(world, Setting(("south street", None), _parked(at_b), (_parked(guess), {})))
        return Task(world, start, world.goals, None, limit=100), script(world, start, [(PERSON, PATHS[path])])


def _parked(at_b: str) -> dict[str, str]:
    return {truck: "spot B" if truck == at_b else "depot" for truck in TRUCKS} | {"korean": "spot A"}
