"""The aims of any goal, and the work that is left of it."""

from otherminds.sim.household.dynamics.goals import TASTE, THWART, achieved, mode_of
from otherminds.sim.household.dynamics.scene import AGENTS, SPOT, at
from otherminds.sim.household.houses.tables import Tables
from otherminds.sim.household.planning.chores import chore_aims, chore_steps
from otherminds.sim.household.planning.tastes import least_sacrifice, taste_aims
from otherminds.sim.household.planning.thwarting import thwart_aims
from otherminds.sim.jit import Array, kernel


@kernel
def list_aims(house: Tables, memory: Array, agent: int, goal: Array, aims: Array, odds: Array) -> int:
    if memory[AGENTS, at(agent, SPOT)] < 0:
        return 0
    if mode_of(goal) == TASTE:
        return taste_aims(house, memory, agent, goal, aims, odds)
    if mode_of(goal) == THWART:
        return thwart_aims(house, memory, agent, goal, aims, odds)
    return chore_aims(house, memory, agent, goal, aims, odds)


@kernel
def steps_left(house: Tables, truth: Array, goal: Array) -> int:
    if mode_of(goal) == TASTE:
        return 0 if achieved(truth, goal) else least_sacrifice(house, truth, goal)
    return chore_steps(house, truth, goal)
