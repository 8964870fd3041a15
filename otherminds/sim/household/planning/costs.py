"""The cost of each action toward an agent's aims, by their own lights."""

import numpy as np

from otherminds.sim.household.dynamics.goals import SHARE, THING, THWART, is_met, mode_of
from otherminds.sim.household.dynamics.menu import (
    ANSWER,
    CLOSE,
    FILL,
    MISLEAD,
    OPEN,
    PICK,
    PLACE,
    SWITCH,
    TELL,
    WAIT,
    WALK,
    WASH,
)
from otherminds.sim.household.dynamics.rules import is_legal, ways_of
from otherminds.sim.household.dynamics.scene import (
    AGENTS,
    ANSWERING,
    CONDITION,
    DOING,
    HELD,
    IN_HAND,
    MENTIONED,
    NOTHING,
    OWES,
    PROGRESS,
    SPOT,
    TICK,
    WHEN,
    WHERE,
    at,
)
from otherminds.sim.household.dynamics.speech import is_with
from otherminds.sim.household.houses.house import ON
from otherminds.sim.household.houses.tables import CAN_BE, CONTAINER, CROW, FAR, NEXT, ROOM, TICKS, Tables
from otherminds.sim.household.planning.aims import GO_TO, OFFSET, THEN
from otherminds.sim.household.planning.pursuits import list_aims
from otherminds.sim.jit import Array, inlined, int64, kernel
from otherminds.sim.seeker import cheapest
from otherminds.sim.view import PERSON

_POINTLESS = 2
"""What an action that serves no aim costs, beyond the time that it takes."""
_BEEN_THERE = 3
"""What a myopic agent adds to a doorway for each time that they have come through it."""


@kernel
def pursue(
    house: Tables,
    memory: Array,
    count: int,
    agent: int,
    goal: Array,
    answer: int,
    visits: Array,
    space: tuple[Array, Array],
    costs: Array,
) -> None:
    """Fill in the cost of each action. `answer` is the goal's number among those that can be named, or -1.

    `visits` is empty, except for a myopic agent, who counts the times that they have come by each spot.
    """
    if memory[AGENTS, at(agent, OWES)] == ANSWERING and answer >= 0:
        costs[:] = np.inf
        costs[house.firsts[ANSWER] + answer] = 0
        return
    aims, odds = space
    price(
        house, memory, count, agent, aims[: list_aims(house, memory, agent, goal, aims, odds)], visits, costs
    )
    if mode_of(goal) in (SHARE, THWART):
        _price_remarks(house, memory, count, agent, goal, costs)


@kernel
def price(
    house: Tables, memory: Array, count: int, agent: int, aims: Array, visits: Array, costs: Array
) -> None:
    """Cost what one would consider: the next leg of a walk, and whatever can be done on the spot."""
    here, pieces, ways = memory[AGENTS, at(agent, SPOT)], house.usual.shape[1], ways_of(house, agent)
    costs[:], costs[WAIT] = np.inf, 0
    if here < 0:
        return
    myopic, least = len(visits) > 0, np.inf
    if myopic:
        _count_visit(memory, agent, visits)
    walks = costs[house.firsts[WALK] : house.firsts[WALK + 1]]
    for spot in range(len(walks)):
        leg = ways[NEXT, here, spot]
        if leg < 0 or house.spots[leg, ROOM] != house.spots[spot, ROOM] or (spot < pieces) != (leg == spot):
            continue
        onward = float(FAR)
        for aim in aims:
            target = int(aim[GO_TO])
            if target == spot or (spot >= pieces and ways[TICKS, leg, target] < FAR):
                onward = min(onward, ways[CROW if myopic else TICKS, leg, target] + aim[OFFSET])
        if myopic and spot >= pieces:
            onward += _BEEN_THERE * visits[leg]
        under_way = memory[AGENTS, at(agent, DOING)] == house.firsts[WALK] + spot
        walks[spot] = ways[TICKS, here, leg] - under_way * memory[AGENTS, at(agent, PROGRESS)] + onward
        least = min(least, walks[spot])
    for aim in aims:
        if aim[GO_TO] == here:
            least = min(least, aim[OFFSET])
    if least >= FAR / 2:  # Nothing to do, or no way to it.
        least = -1.0
    for spot in range(len(walks)):
        if FAR / 2 <= walks[spot] < np.inf:
            walks[spot] = least + _POINTLESS + ways[TICKS, here, ways[NEXT, here, spot]]
    _price_handwork(house, memory, count, agent, least + 1 + _POINTLESS, costs)
    costs[WAIT] = least + 1
    for aim in aims:
        if aim[GO_TO] == here:
            costs[int(aim[THEN])] = min(costs[int(aim[THEN])], aim[OFFSET])


@inlined
def considered(costs: Array, action: int) -> Array:
    """The costs up to the last that is finite, and at least up to that action's.

    Most of the menu comes after that, so a choice among these is the same as among all, and much quicker.
    """
    end = len(costs)
    while end > action + 1 and costs[np.uint32(end - 1)] == np.inf:
        end -= 1
    return costs[:end]


@kernel
def _price_handwork(house: Tables, memory: Array, count: int, agent: int, cost: float, costs: Array) -> None:
    """The rules are asked only where the answer isn't plain, since rollouts spend much of their time here."""
    here, held = memory[AGENTS, at(agent, SPOT)], memory[AGENTS, at(agent, HELD)]
    at_furniture, places = here < house.usual.shape[1], memory[WHERE]
    for action in (OPEN, CLOSE, PLACE, WASH, FILL):
        possible = house.spots[here, CONTAINER] != 0 if action in (OPEN, CLOSE) else held != NOTHING
        if at_furniture and possible and is_legal(house, memory, count, agent, action):
            costs[action] = cost
    for thing in range(house.usual.shape[0] if at_furniture or held != NOTHING else 0):
        if places[thing] == here or places[thing] == IN_HAND - agent:
            pick, switch = house.firsts[PICK] + thing, house.firsts[SWITCH] + thing
            if held == NOTHING and is_legal(house, memory, count, agent, pick):
                costs[pick] = cost
            if house.things[thing, CAN_BE] & ON and is_legal(house, memory, count, agent, switch):
                costs[switch] = cost


@kernel
def _price_remarks(house: Tables, memory: Array, count: int, agent: int, goal: Array, costs: Array) -> None:
    """It is as good as getting on to tell the person, once, where a thing is, or to send them astray."""
    agents, verb = memory[AGENTS], TELL if mode_of(goal) == SHARE else MISLEAD
    if not is_with(house, memory, agent, int64(PERSON)) or agents[at(PERSON, OWES)]:
        return
    least = costs[cheapest(costs)]
    for row in range(len(goal) if house.firsts[verb] < house.firsts[verb + 1] else 0):
        thing = goal[row, THING]
        news = memory[WHEN, thing] != agents[TICK] and not memory[CONDITION, thing] & MENTIONED
        action = house.firsts[verb] + int64(thing)
        if news and not is_met(memory, goal[row]) and is_legal(house, memory, count, agent, action):
            costs[action] = least


@kernel
def _count_visit(memory: Array, agent: int, visits: Array) -> None:
    """The last two entries are the spot and the load at the last count. A new load starts it afresh."""
    here, held = memory[AGENTS, at(agent, SPOT)], memory[AGENTS, at(agent, HELD)]
    if held != visits[-1]:
        visits[:] = 0
    if here != visits[-2]:
        visits[here] += 1
    visits[-2], visits[-1] = here, held
