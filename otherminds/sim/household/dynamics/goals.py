"""What can be wanted in the household, and the rows in which kernels hold it."""

from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

import numpy as np

from otherminds.sim.household.dynamics.scene import AGENTS, CONDITION, IN_HAND, JUST, QUIT, WHERE, at
from otherminds.sim.household.houses.house import Roster
from otherminds.sim.jit import Array, kernel
from otherminds.sim.view import PERSON

THING, TARGET, NEEDS, MODE, WORTH = range(5)
MEET, SHARE, THWART, TASTE = range(4)
"""Modes, which all rows of a goal share: bring it about, help with it, prevent it, or pick one of them."""

LIKINGS = {"not at all": -1, "a little": 1, "a lot": 3, "very much": 5}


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


@dataclass(frozen=True)
class Appetite:
    """To pick up one thing that is worth more than nothing, or else to go without."""

    name: str
    tastes: tuple[tuple[str, int], ...] = field(hash=False)
    """Each thing, with the ticks of walking that it is worth."""

    @property
    def demands(self) -> tuple[Demand, ...]:
        """Those to choose among."""
        return tuple(Demand(thing, None) for thing, _ in self.tastes)

    def __str__(self) -> str:
        return f"to {self.name}"


@dataclass(frozen=True)
class Stance:
    """A housemate's social goal: to help with the person's chore, or to hinder it."""

    helps: bool
    chore: Chore

    def __str__(self) -> str:
        return f"to {'help' if self.helps else 'hinder'} one who wants {self.chore}"


def appetites(wish: str, things: tuple[str, ...], scale: int) -> tuple[Appetite, ...]:
    """One for every way to like the things. Liking one a little makes it worth `scale` ticks."""
    goals = []
    for likings in product(LIKINGS, repeat=len(things)):
        pairs = list(zip(things, likings, strict=True))
        tastes = tuple((thing, scale * LIKINGS[liking]) for thing, liking in pairs)
        goals.append(Appetite(f"{wish}: {', '.join(map(' '.join, pairs))}", tastes))
    return tuple(goals)


def goal_rows(goal: Chore | Appetite | Stance | None, roster: Roster) -> Array:
    """A row for each demand or taste. One who has no goal has none."""
    mode = MEET
    if isinstance(goal, Stance):
        mode, goal = SHARE if goal.helps else THWART, goal.chore
    if isinstance(goal, Appetite):
        rows = [(roster.things.index(thing), IN_HAND, 0, TASTE, worth) for thing, worth in goal.tastes]
    else:
        rows = [
            (
                roster.things.index(thing),
                IN_HAND if place is None else roster.furniture.index(place),
                needs,
                mode,
                0,
            )
            for thing, place, needs in (goal.demands if goal else ())
        ]
    return np.array(rows, np.int32).reshape(-1, WORTH + 1)


@kernel
def mode_of(goal: Array) -> int:
    return goal[0, MODE] if len(goal) else MEET


@kernel
def is_met(sheet: Array, demand: Array) -> bool:
    thing = demand[THING]
    return sheet[WHERE, thing] == demand[TARGET] and demand[NEEDS] & ~sheet[CONDITION, thing] == 0


@kernel
def achieved(sheet: Array, goal: Array) -> bool:
    if mode_of(goal) == TASTE:
        return sheet[AGENTS, at(PERSON, JUST)] == QUIT or _enjoyed(sheet, goal) > 0
    met = True
    for row in range(len(goal)):
        met &= is_met(sheet, goal[row])
    return met


@kernel
def shortfall(sheet: Array, goal: Array) -> int:
    """The ticks' worth by which what the person has in hand falls short of their favourite."""
    best = 0
    for row in range(len(goal)):
        best = max(best, goal[row, WORTH])
    return best - _enjoyed(sheet, goal)


@kernel
def _enjoyed(sheet: Array, goal: Array) -> int:
    worth = 0
    for row in range(len(goal)):
        worth = max(worth, goal[row, WORTH] * is_met(sheet, goal[row]))
    return worth
