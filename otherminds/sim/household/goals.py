"""What a person can want in the household, and the rows in which kernels hold it."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from otherminds.sim.household.house import Roster
from otherminds.sim.household.scene import CONDITION, IN_HAND, WHERE
from otherminds.sim.jit import Array, kernel

THING, TARGET, NEEDS = range(3)


class Demand(NamedTuple):
    thing: str
    place: str | None
    """A piece of furniture, or None for the person's own hand."""
    condition: int = 0


@dataclass(frozen=True)
class Chore:
    """Every demand is met at once. The name is what is asked and answered."""

    name: str
    demands: tuple[Demand, ...] = field(hash=False)

    def __str__(self) -> str:
        return f"to {self.name}"


def goal_rows(goal: Chore | None, roster: Roster) -> Array:
    """A row for each demand. One who has no goal has none."""
    rows = [
        (roster.things.index(thing), IN_HAND if place is None else roster.furniture.index(place), condition)
        for thing, place, condition in (goal.demands if goal else ())
    ]
    return np.array(rows, np.int32).reshape(-1, NEEDS + 1)


@kernel
def is_met(sheet: Array, demand: Array) -> bool:
    thing = demand[THING]
    return sheet[WHERE, thing] == demand[TARGET] and demand[NEEDS] & ~sheet[CONDITION, thing] == 0


@kernel
def achieved(sheet: Array, goal: Array) -> bool:
    met = True
    for row in range(len(goal)):
        met &= is_met(sheet, goal[row])
    return met
