"""What each deed and feature of the household's programs comes to, for one who has a certain memory."""

from otherminds.sim.household.dynamics import menu, rules
from otherminds.sim.household.dynamics.scene import (
    AGENTS,
    AJAR,
    CONDITION,
    HELD,
    LOOKED,
    NEVER,
    NOTHING,
    SPOT,
    WHERE,
    at,
)
from otherminds.sim.household.houses.house import CLEAN, FILLED, ON
from otherminds.sim.household.houses.tables import CAN_BE, CONTAINER, NEXT, ROOM, Tables
from otherminds.sim.jit import Array, int64, kernel
from otherminds.sim.programs.rollouts import Act, next_deed
from otherminds.sim.view import PERSON

PAUSE, OPEN, CLOSE, GO, ENTER, GO_BACK, TAKE, FETCH, PUT, PUT_BACK, WASH, FILL, SWITCH_ON, SWITCH_OFF = range(
    14
)
HOW, WHICH = range(2)
"""A deed's row: one of those, and a spot or a thing."""
CARRYING, DIRTY = range(2)
BY_ROOMS, CHOICE = range(2)
"""A manner's row: whether it walks a room at a time, and which it takes of the things in a place."""
HOME, LOAD, LIFTED = range(3)
"""A trail's one row: 1 + the first spot, what is in hand, and 1 + where that came from."""


@kernel
def follow(memory: Array, agent: int, trail: Array) -> None:
    notes, here, held = trail[0], memory[AGENTS, at(agent, SPOT)], memory[AGENTS, at(agent, HELD)]
    notes[HOME] = notes[HOME] or here + 1
    if held > NOTHING and held != notes[LOAD]:
        notes[LIFTED] = here + 1
    notes[LOAD] = held


@kernel
def perform(house: Tables, memory: Array, act: Act) -> int:
    """`Performer.act` for the person."""
    person, trail = int64(PERSON), act.trail[0]
    follow(memory, person, trail)
    action = rules.busy(memory, person)
    if action >= 0:
        return action
    read_facts(house, memory, person, trail, act.deeds, act.needed, act.facts)
    return _choose(house, memory, person, trail, act.deeds[next_deed(act)], act.manner)


@kernel
def read_facts(
    house: Tables, memory: Array, agent: int, trail: Array, deeds: Array, needed: Array, facts: Array
) -> None:
    held = memory[AGENTS, at(agent, HELD)]
    for deed in range(len(deeds)):
        if needed[deed]:
            facts[deed] = _place(house, memory, agent, trail, deeds[deed]) >= 0 or deeds[deed, HOW] == PAUSE
    facts[len(deeds) + CARRYING] = held != NOTHING
    facts[len(deeds) + DIRTY] = _lacks(house, memory, int64(held)) & CLEAN != 0


@kernel
def read_choices(
    house: Tables, memory: Array, agent: int, trail: Array, deeds: Array, manners: Array, choices: Array
) -> None:
    for manner in range(len(manners)):
        for deed in range(len(deeds)):
            choices[manner, deed] = _choose(house, memory, agent, trail, deeds[deed], manners[manner])


@kernel
def read_appearances(house: Tables, agent: int, spot: int, appearances: Array) -> None:
    for action in range(len(appearances)):
        appearances[action] = rules.apparent(house, agent, spot, action)


@kernel
def _lacks(house: Tables, memory: Array, thing: int) -> int:
    return 0 if thing == NOTHING else house.things[thing, CAN_BE] & ~memory[CONDITION, thing]


@kernel
def _place(house: Tables, memory: Array, agent: int, trail: Array, deed: Array) -> int:
    """The spot at which the deed is done, or less than 0 if it is done already or can't be."""
    how, which = deed[HOW], deed[WHICH]
    here, held = int64(memory[AGENTS, at(agent, SPOT)]), int64(memory[AGENTS, at(agent, HELD)])
    place, wanted = which, here >= 0 and how != PAUSE
    if how in (OPEN, CLOSE):
        return (
            here if wanted and house.spots[here, CONTAINER] and memory[AJAR, here] == (how == CLOSE) else -1
        )
    if how in (GO_BACK, PUT_BACK):
        place = int64(trail[0, HOME if how == GO_BACK else LIFTED] - 1)
    if how in (GO, GO_BACK):
        wanted &= here != place
    elif how == ENTER:
        wanted &= house.spots[here, ROOM] != house.spots[place, ROOM]
    elif how == TAKE:  # A place that hasn't been looked at may hold something.
        wanted &= held == NOTHING and (
            memory[LOOKED, place] == NEVER or place in memory[WHERE, : len(house.things)]
        )
    elif how in (PUT, PUT_BACK):
        wanted &= held != NOTHING and place < house.usual.shape[1]
    elif how in (WASH, FILL):
        lacks = _lacks(house, memory, held)
        wanted &= lacks & CLEAN != 0 if how == WASH else lacks & (CLEAN | FILLED) == FILLED
    else:
        place = here if held == which else int64(memory[WHERE, which])
        wanted &= (
            held == NOTHING if how == FETCH else (memory[CONDITION, which] & ON == 0) == (how == SWITCH_ON)
        )
    return place if wanted and place >= 0 and (place == here or house.ways[0, NEXT, here, place] >= 0) else -1


@kernel
def _choose(house: Tables, memory: Array, agent: int, trail: Array, deed: Array, manner: Array) -> int:
    here, how, place = memory[AGENTS, at(agent, SPOT)], deed[HOW], _place(house, memory, agent, trail, deed)
    if place < 0:
        return menu.WAIT
    if place != here:
        pieces, legs = house.usual.shape[1], house.ways[0, NEXT, here]
        room = house.spots[legs[place], ROOM]
        if manner[BY_ROOMS] and room != house.spots[here, ROOM] and legs[pieces + room] == legs[place]:
            place = pieces + room
        return house.firsts[menu.WALK] + place
    if how in (CLOSE, WASH, FILL):
        return menu.CLOSE if how == CLOSE else menu.WASH if how == WASH else menu.FILL
    if how >= SWITCH_ON and memory[AGENTS, at(agent, HELD)] == deed[WHICH]:
        return house.firsts[menu.SWITCH] + deed[WHICH]
    if house.spots[here, CONTAINER] and not memory[AJAR, here]:
        return menu.OPEN
    if how in (PUT, PUT_BACK):
        return menu.PLACE
    if how != TAKE:
        return house.firsts[menu.PICK if how == FETCH else menu.SWITCH] + deed[WHICH]
    action, passed = int64(menu.WAIT), 0
    for thing in range(len(house.things)):
        if memory[WHERE, thing] == here and passed <= manner[CHOICE]:
            action, passed = house.firsts[menu.PICK] + thing, passed + 1
    return action
