"""The aims of one who weighs their tastes against the walk."""

from otherminds.sim.household.dynamics.goals import THING, WORTH, achieved, shortfall
from otherminds.sim.household.dynamics.menu import FORGO
from otherminds.sim.household.dynamics.scene import AGENTS, HELD, NOTHING, SPOT, WHERE, at
from otherminds.sim.household.houses.tables import TICKS, Tables
from otherminds.sim.household.planning.aims import add_aim, is_on_its_way, put_down, take
from otherminds.sim.jit import Array, int64, kernel
from otherminds.sim.view import PERSON


@kernel
def taste_aims(house: Tables, memory: Array, agent: int, tastes: Array, aims: Array, odds: Array) -> int:
    """Each thing pays for as much of the way as it is worth. Going without costs nothing and pays nothing."""
    if agent == PERSON and achieved(memory, tastes):
        return 0
    if memory[AGENTS, at(agent, HELD)] != NOTHING:
        return put_down(house, aims)
    if agent != PERSON:
        return 0
    found = add_aim(aims, int64(0), memory[AGENTS, at(agent, SPOT)], house.firsts[FORGO], 0.0)
    for taste in tastes:
        if taste[WORTH] > 0 and not is_on_its_way(memory, taste[THING]):
            found = take(house, memory, agent, taste[THING], -float(taste[WORTH]), aims, found, odds)
    return found


@kernel
def least_sacrifice(house: Tables, truth: Array, tastes: Array) -> int:
    """The walk to the best choice, with what that falls short of the favourite."""
    here, gain = truth[AGENTS, at(PERSON, SPOT)], 0
    for taste in tastes:
        place = truth[WHERE, taste[THING]]
        if place >= 0:
            gain = max(gain, taste[WORTH] - house.ways[0, TICKS, here, place])
    return 1 + shortfall(truth, tastes) - gain
