"""Pairs of starts that differ only in where the person remembers one thing to be."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from otherminds.errors import InputError
from otherminds.sim.household import words
from otherminds.sim.household.dynamics.goals import TARGET, THING
from otherminds.sim.household.dynamics.scene import EARLIER, LOOKED, NEVER, WHEN, WHERE, Scene
from otherminds.sim.household.world import Household
from otherminds.sim.task import Task
from otherminds.sim.view import PERSON


class Recollection(NamedTuple):
    start: Scene
    thing: str
    place: str
    """Such as "in the cupboard in the kitchen"."""


def recollections(task: Task, rng: np.random.Generator) -> Iterator[tuple[Recollection, Recollection]]:
    """For each thing of the goal that the person remembers, in a random order: as it is, and as it might be.

    The other place is drawn as the true one was. Neither is in view, and no goal wants the thing there.
    """
    world = task.world
    if not isinstance(world, Household):
        raise InputError("Questions about beliefs need a household. Name one, such as household/chores.")
    memory = task.start.array[PERSON]
    demands = np.concatenate([world.compiled(goal)[1] for goal in task.goals])
    for thing in rng.permutation(world.compiled(task.goal)[1][:, THING]).tolist():
        place, pieces = int(memory[WHERE, thing]), np.arange(len(world.roster.furniture))
        barred = np.isin(pieces, [place, *demands[demands[:, THING] == thing, TARGET]])
        odds = world.tables.usual[thing] * (memory[LOOKED, pieces] == NEVER) * ~barred
        if place >= 0 and memory[WHEN, thing] == EARLIER and odds.any():
            other = int(rng.choice(pieces, p=odds / odds.sum()))
            yield _recalling(world, task.start, thing, place), _recalling(world, task.start, thing, other)


def _recalling(world: Household, start: Scene, thing: int, place: int) -> Recollection:
    array = start.array.copy()
    array[PERSON, WHERE, thing] = place
    said = f"{words.at_place(world, place)} in the {world.pieces[place].room}"
    return Recollection(Scene(array), world.roster.things[thing], said)
