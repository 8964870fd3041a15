"""The household's agenda. Its own errands are to follow, to ask, to bring a thing and to tell of one."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from otherminds.sim.agenda import CARRY_ON, FIRST_GOAL, usual_names
from otherminds.sim.household.batches.estate import house_of
from otherminds.sim.household.dynamics import rules
from otherminds.sim.household.dynamics.goals import TARGET, THING, is_met
from otherminds.sim.household.dynamics.menu import ASK, OBJECT, TELL, VERB, WAIT
from otherminds.sim.household.dynamics.scene import AGENTS, IN_HAND, SPOT, WHERE, Memory, at
from otherminds.sim.household.dynamics.speech import may_state
from otherminds.sim.household.houses.tables import Tables
from otherminds.sim.household.planning.aims import workspace
from otherminds.sim.household.planning.costs import pursue
from otherminds.sim.household.planning.errands import (
    BRING,
    DEMAND,
    FIND,
    FOLLOW,
    KEEP_OUT,
    KIND,
    REMARK,
    delivery,
    errand_row,
    run_errand,
)
from otherminds.sim.jit import Array, int64, kernel
from otherminds.sim.seeker import cheapest
from otherminds.sim.view import PERSON, Goal

if TYPE_CHECKING:
    from otherminds.sim.household.world import Household

_Space = tuple[tuple[Array, Array], Array, Array]


class Menu(NamedTuple):
    rows: Array
    """Of all the goals, end to end."""
    bounds: Array
    answers: Array
    errands: Array
    """Each entry's row, as `run_errand` takes it. Those of the goals go unused."""


class HouseAgenda:
    def __init__(self, world: "Household", goals: Sequence[Goal], agent: int) -> None:
        self.names, self._menu = menu_of(world, goals)
        self._house, self._agent = world.tables, agent

    def offer(self, belief: Memory) -> Array:
        mask = np.empty(len(self.names), np.int8)
        _offer(self._menu, self._house, belief.array, self._agent, mask)
        return mask

    def pursue(self, belief: Memory, errand: int) -> tuple[int, int]:
        space = _space(self._menu, self._house)
        return _pursue(self._menu, self._house, belief.array, belief.count, self._agent, errand, space)


class HouseAgendas:
    def __init__(self, world: "Household", houses: Tables, scenes: Array, agent: int) -> None:
        _, self._menu = menu_of(world, world.goals)
        self._like, self._houses, self._scenes, self._agent = world.tables, houses, scenes, agent

    def offer(self, envs: Array, fresh: Array, masks: Array) -> None:
        _offer_all(self._menu, self._houses, self._scenes, self._agent, envs, masks)

    def pursue(self, envs: Array, errands: Array, actions: Array) -> None:
        space = _space(self._menu, self._like)
        _pursue_all(self._menu, self._houses, self._scenes, self._agent, envs, space, errands, actions)


def menu_of(world: "Household", goals: Sequence[Goal]) -> tuple[tuple[str, ...], Menu]:
    """The person answers any question with their goal, so one question is enough."""
    answers, rows = zip(*map(world.compiled, goals), strict=True)
    demands = list(dict.fromkeys(map(tuple, np.concatenate(rows).tolist())))
    firsts, things = world.tables.firsts.tolist(), world.roster.things
    own: dict[tuple[int, ...], str] = {(FOLLOW,): "follow the person"}
    if len(world.goals) > 1:
        own[FIND, -1, firsts[ASK]] = "ask the person what they want"
    own |= {(BRING, *demand): delivery(world, demand) for demand in demands if demand[TARGET] >= 0}
    own |= {
        (FIND, -1, firsts[TELL] + demand[THING]): f"tell the person where the {things[demand[THING]]} is"
        for demand in demands
    }
    entries = [(), (KEEP_OUT,), (FIND, -1, WAIT), *[()] * len(goals), *own]
    table = np.array([errand_row(0, entry) for entry in entries])
    menu = Menu(np.concatenate(rows), np.cumsum([0, *map(len, rows)]), np.array(answers), table)
    return (*usual_names(goals), *own.values()), menu


def _space(menu: Menu, house: Tables) -> _Space:
    return workspace(house, np.diff(menu.bounds).max()), np.empty(len(house.actions)), np.empty(0, np.int32)


@kernel
def _offer(menu: Menu, house: Tables, memory: Array, agent: int, mask: Array) -> None:
    first = FIRST_GOAL + len(menu.answers)
    mask[:], mask[CARRY_ON] = 0, 1
    if memory[AGENTS, at(agent, SPOT)] < 0 or rules.busy(memory, agent) >= 0:
        return
    mask[:first] = 1
    for errand in range(first, len(mask)):
        row = menu.errands[errand, 0]
        if row[KIND] == BRING:
            place = memory[WHERE, row[DEMAND + THING]]
            mask[errand] = not is_met(memory, row[DEMAND:]) and (place > IN_HAND or place == IN_HAND - agent)
        elif row[KIND] == FIND and house.actions[row[REMARK], VERB] == TELL:
            thing = int64(house.actions[row[REMARK], OBJECT])
            mask[errand] = agent != PERSON and may_state(house, memory, agent, int64(TELL), thing)
        else:
            mask[errand] = agent != PERSON


@kernel
def _pursue(
    menu: Menu, house: Tables, memory: Array, count: int, agent: int, errand: int, space: _Space
) -> tuple[int, int]:
    (work, costs, nobody), goal = space, errand - FIRST_GOAL
    if 0 <= goal < len(menu.answers):
        rows = menu.rows[menu.bounds[goal] : menu.bounds[goal + 1]]
        pursue(house, memory, count, agent, rows, menu.answers[goal], nobody, work, costs)
        return cheapest(costs), errand
    if errand == CARRY_ON or not run_errand(
        house, memory, count, agent, menu.errands[errand], nobody, work, costs
    ):
        return WAIT, CARRY_ON
    action = cheapest(costs)
    return action, CARRY_ON if house.actions[action, VERB] >= TELL else errand


@kernel
def _offer_all(menu: Menu, houses: Tables, scenes: Array, agent: int, envs: Array, masks: Array) -> None:
    for env in envs:
        _offer(menu, house_of(houses, env), scenes[env, agent], agent, masks[env])


@kernel
def _pursue_all(
    menu: Menu,
    houses: Tables,
    scenes: Array,
    agent: int,
    envs: Array,
    space: _Space,
    errands: Array,
    actions: Array,
) -> None:
    count = scenes.shape[1] - 1
    for env in envs:
        house, memory = house_of(houses, env), scenes[env, agent]
        actions[env], errands[env] = _pursue(menu, house, memory, count, agent, errands[env], space)
