"""The observer's model of a housemate, who helps with the person's goal, hinders it, or minds their own."""

from collections.abc import Sequence

import numpy as np

from otherminds.sim.attitudes import HELPING, RATIONALITY, chance_of_deed, chance_of_slip, suits
from otherminds.sim.household.dynamics import rules
from otherminds.sim.household.dynamics.goals import Chore
from otherminds.sim.household.dynamics.menu import MISLEAD, OBJECT
from otherminds.sim.household.dynamics.scene import EARLIER, HOUSEMATE, TRUTH, WHEN, WHERE
from otherminds.sim.household.dynamics.speech import claim
from otherminds.sim.household.houses.tables import Tables
from otherminds.sim.household.planning.costs import pursue
from otherminds.sim.jit import Array, int64, kernel
from otherminds.sim.seeker import chance_of, choose
from otherminds.sim.streams import uniform
from otherminds.sim.view import Goal

_IDLE = 0.1
"""The chance that an indifferent housemate has nothing to do."""


def own_chores(goals: Sequence[Goal], goal: Goal) -> list[Chore]:
    """The chores that a housemate could get on with and have no bearing on the goal: they share no thing."""
    taken = {demand.thing for demand in getattr(goal, "demands", ())}
    return [
        chore
        for chore in goals
        if isinstance(chore, Chore) and all(place and thing not in taken for thing, place, _ in chore.demands)
    ]


def pastimes(goals: Sequence[Goal]) -> Array:
    """For each goal of the person, a weight on each as an indifferent housemate's own, and last on none."""
    weights, numbers = np.zeros((len(goals), len(goals) + 1)), {goal: i for i, goal in enumerate(goals)}
    for row, goal in zip(weights, goals, strict=True):
        own = [numbers[chore] for chore in own_chores(goals, goal)]
        row[own], row[-1] = (1 - _IDLE) / max(len(own), 1), _IDLE
    return weights


@kernel
def housemate_acts(
    house: Tables,
    scene: Array,
    goal: Array,
    witnessed: tuple[int, int],
    lapse: float,
    words: Array,
    nobody: Array,
    space: tuple[Array, Array],
    costs: Array,
) -> tuple[int, float]:
    """The housemate's action in this scene, and the likelihood of what was witnessed.

    That is an action and the place that it named, if it was a statement. Either may be -1.
    """
    (seen, place), me, memory = witnessed, int64(HOUSEMATE), scene[HOUSEMATE]
    doing = rules.busy(scene[TRUTH], me)
    if doing >= 0:
        return doing if seen < 0 else seen, 1.0
    pursue(house, memory, len(scene) - 1, me, goal, int64(-1), nobody, space, costs)
    if seen < 0:
        return choose(costs, RATIONALITY, lapse, 0.0, uniform(words), uniform(words)), 1.0
    if place < 0:
        return seen, chance_of_deed(costs, seen, lapse)
    thing, floor = int64(house.actions[seen, OBJECT]), chance_of_slip(costs, seen, lapse)
    lie = house.firsts[MISLEAD] + thing
    if lie < len(costs) and costs[lie] < np.inf:
        fits = claim(house, memory, me, int64(MISLEAD), thing) == place
        return lie, floor + (1.0 if fits else lapse) * chance_of(costs, RATIONALITY, lie)
    fits = suits(HELPING, place, memory[WHERE, thing])
    memory[WHERE, thing], memory[WHEN, thing] = place, max(memory[WHEN, thing], EARLIER)
    return seen, floor + (1.0 if fits else lapse) * chance_of(costs, RATIONALITY, seen)
