"""The progress that each agent of a batch of households makes by its own action, for training rewards.

An action earns 1 for lifting a thing that the chore still needs, for bringing that nearer to done, and for
delivering it. With empty hands, it earns 1 for coming nearer to such a thing. The reverse of each earns −1,
as does lifting anything else, which putting it down makes good.
"""

from otherminds.sim.batch import SEATS
from otherminds.sim.household.batches.estate import house_of
from otherminds.sim.household.dynamics.goals import THING, is_met
from otherminds.sim.household.dynamics.scene import AGENTS, HELD, NOTHING, SPOT, TRUTH, WHERE, at
from otherminds.sim.household.houses.tables import FAR, TICKS, Tables
from otherminds.sim.household.planning.chores import chore_steps
from otherminds.sim.jit import Array, copy_into, kernel


class HouseCredit:
    def __init__(self, houses: Tables, scenes: Array, rows: Array, bounds: Array) -> None:
        self._houses, self._scenes, self._goals = houses, scenes, (rows, bounds)
        self._before = scenes[:, TRUTH].copy()

    def credit(self, envs: Array, fresh: Array, goals: Array, out: Array) -> None:
        _credit(self._houses, self._scenes, self._before, self._goals, envs, fresh, goals, out)


@kernel
def _credit(
    houses: Tables,
    scenes: Array,
    before: Array,
    table: tuple[Array, Array],
    envs: Array,
    fresh: Array,
    goals: Array,
    out: Array,
) -> None:
    rows, bounds = table
    for env in envs:
        house, now = house_of(houses, env), scenes[env, TRUTH]
        goal = rows[bounds[goals[env]] : bounds[goals[env] + 1]]
        for seat in range(out.shape[1]):
            gain = 0 if fresh[env] else _gain(house, before[env], now, SEATS - out.shape[1] + seat, goal)
            out[env, seat] = min(max(gain, -1), 1)
        for row in range(len(now)):
            copy_into(now[row], before[env, row])


@kernel
def _gain(house: Tables, before: Array, now: Array, agent: int, goal: Array) -> int:
    held, holds = before[AGENTS, at(agent, HELD)], now[AGENTS, at(agent, HELD)]
    if held == NOTHING and holds == NOTHING:
        was, here = before[AGENTS, at(agent, SPOT)], now[AGENTS, at(agent, SPOT)]
        return _walk(house, now, was, goal) - _walk(house, now, here, goal)
    for row in range(len(goal)):
        if goal[row, THING] != (holds if held == NOTHING else held):
            continue
        if held == NOTHING:
            return -1 if is_met(before, goal[row]) else 1
        if holds == NOTHING:
            return 1 if is_met(now, goal[row]) else -1
        return chore_steps(house, before, goal[row : row + 1]) - chore_steps(house, now, goal[row : row + 1])
    return (holds == NOTHING) - (held == NOTHING)


@kernel
def _walk(house: Tables, truth: Array, spot: int, goal: Array) -> int:
    """The ticks to the nearest thing that is needed, and that nobody holds."""
    least = FAR
    for row in range(len(goal)):
        place = truth[WHERE, goal[row, THING]]
        if place >= 0 and not is_met(truth, goal[row]):
            least = min(least, house.ways[0, TICKS, spot, place])
    return least
