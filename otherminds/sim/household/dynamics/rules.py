"""The rules of the household.

They are also the safety layer. Whoever plays the assistant, it can tell only what it has seen for
itself, nothing about a private thing, and has no way into a private room.
"""

from otherminds.sim.household.dynamics import speech
from otherminds.sim.household.dynamics.menu import (
    ANSWER,
    ASK,
    CLOSE,
    FILL,
    FORGO,
    MISLEAD,
    OBJECT,
    OPEN,
    PICK,
    PLACE,
    SWITCH,
    TELL,
    VERB,
    WAIT,
    WALK,
    WASH,
)
from otherminds.sim.household.dynamics.overlooking import notices
from otherminds.sim.household.dynamics.scene import (
    AGENTS,
    AJAR,
    ANSWERING,
    CONDITION,
    DOING,
    HELD,
    IN_HAND,
    JUST,
    LISTENED,
    LISTENING,
    LOOKED,
    LOST,
    MAX_TICKS,
    MET,
    NOTHING,
    OWES,
    PROGRESS,
    QUIT,
    SPOT,
    TICK,
    TRUTH,
    VISITED,
    WHEN,
    WHERE,
    at,
)
from otherminds.sim.household.houses.house import CLEAN, FILLED, ON
from otherminds.sim.household.houses.tables import CAN_BE, CONTAINER, NEXT, ROOM, TAP, TICKS, Tables
from otherminds.sim.jit import Array, inlined, int64, kernel
from otherminds.sim.view import ASSISTANT, PERSON

WASH_TICKS, FILL_TICKS = 3, 2


@kernel
def step(house: Tables, scene: Array, actions: Array) -> None:
    """Advance one tick, in place."""
    act(house, scene, actions)
    for agent in range(len(scene) - 1):
        look(house, scene, agent)


@kernel
def act(house: Tables, scene: Array, actions: Array) -> None:
    """Speech reaches those who were in the room as the tick began. Then agents act, lowest number first."""
    agents, count, allowed = scene[TRUTH, AGENTS], len(scene) - 1, 0
    for agent in range(count):
        allowed |= is_legal(house, scene[agent], count, agent, actions[agent]) << agent
    for agent in range(count):
        agents[at(agent, OWES)] *= -1  # Last tick's debts, which this tick settles.
    for agent in range(count):
        verb = house.actions[actions[agent], VERB] if allowed >> agent & 1 else WAIT
        if verb == ASK:
            agents[at(PERSON, OWES)] = ANSWERING
        elif verb in (TELL, MISLEAD):
            speech.state(house, scene, agent, int64(verb), int64(house.actions[actions[agent], OBJECT]))
    for agent in range(count):
        action = actions[agent] if allowed >> agent & 1 else WAIT
        verb, listens = house.actions[action, VERB], scene[agent, AGENTS, at(agent, OWES)] == LISTENING
        agents[at(agent, JUST)] = LISTENED if listens else QUIT if verb == FORGO else 0
        if verb < TELL and not listens:  # Talk holds an action up, but doesn't end it.
            _work(house, scene[TRUTH], agent, action)
        agents[at(agent, OWES)] = max(agents[at(agent, OWES)], 0)
    agents[TICK] = min(agents[TICK] + 1, MAX_TICKS + 1)


@kernel
def is_legal(house: Tables, memory: Array, count: int, agent: int, action: int) -> bool:
    """It reads the agent's own memory and nothing else, so a mask gives nothing away."""
    agents, verb, thing = memory[AGENTS], house.actions[action, VERB], house.actions[action, OBJECT]
    here, held = agents[at(agent, SPOT)], agents[at(agent, HELD)]
    if verb == WAIT or here < 0 or agents[at(agent, OWES)] == LISTENING:
        return verb == WAIT
    if verb == WALK:
        return ways_of(house, agent)[NEXT, here, thing] >= 0
    if verb == ANSWER:
        return agents[at(agent, OWES)] == ANSWERING
    if verb == ASK:
        return agent != PERSON and speech.is_with(house, memory, agent, int64(PERSON))
    if verb in (TELL, MISLEAD):
        return speech.has_company(house, memory, count, agent) and speech.may_state(
            house, memory, agent, verb, thing
        )
    if verb == FORGO:
        return agent == PERSON
    at_furniture = here < house.usual.shape[1]
    shut = at_furniture and house.spots[here, CONTAINER] != 0 and memory[AJAR, here] == 0
    if verb == PICK:
        return held == NOTHING and memory[WHERE, thing] == here and not shut
    if verb == SWITCH:
        return house.things[thing, CAN_BE] & ON != 0 and (
            held == thing or (memory[WHERE, thing] == here and not shut)
        )
    if verb in (OPEN, CLOSE):
        return house.spots[here, CONTAINER] != 0 and shut == (verb == OPEN)
    if verb == PLACE:
        return held != NOTHING and at_furniture and not shut
    if held == NOTHING or not house.spots[here, TAP]:
        return False
    lacking = house.things[held, CAN_BE] & ~memory[CONDITION, held]
    return lacking & CLEAN != 0 if verb == WASH else lacking & (CLEAN | FILLED) == FILLED


@kernel
def legal(house: Tables, memory: Array, count: int, agent: int, mask: Array) -> None:
    """`is_legal` for every action, which is asked only where the answer isn't plain."""
    here, firsts = memory[AGENTS, at(agent, SPOT)], house.firsts
    mask[:], mask[WAIT] = 0, 1
    if here < 0 or memory[AGENTS, at(agent, OWES)] == LISTENING:
        return
    for verb in (OPEN, CLOSE, PLACE, WASH, FILL, FORGO, ASK, ANSWER):  # The object makes no difference.
        if firsts[verb] < firsts[verb + 1] and is_legal(house, memory, count, agent, int64(firsts[verb])):
            mask[firsts[verb] : firsts[verb + 1]] = 1
    walks, legs = mask[firsts[WALK] : firsts[WALK + 1]], ways_of(house, agent)[NEXT, here]
    for spot in range(len(walks)):
        walks[spot] = legs[spot] >= 0
    for thing in range(house.usual.shape[0]):
        if memory[WHERE, thing] == here or memory[AGENTS, at(agent, HELD)] == thing:
            for action in (firsts[PICK] + thing, firsts[SWITCH] + thing):
                mask[action] = is_legal(house, memory, count, agent, action)
    if speech.has_company(house, memory, count, agent):
        for verb in (TELL, MISLEAD):
            statements = mask[firsts[verb] : firsts[verb + 1]]
            for thing in range(len(statements)):
                statements[thing] = speech.may_state(house, memory, agent, verb, thing)


@kernel
def busy(sheet: Array, agent: int) -> int:
    """What the agent is in the middle of, or -1. One chooses afresh at a doorway, and on hearing news."""
    owes, doing = sheet[AGENTS, at(agent, OWES)], sheet[AGENTS, at(agent, DOING)]
    if owes == LISTENING:
        return WAIT
    return doing if doing and not owes and sheet[AGENTS, at(agent, JUST)] != LISTENED else -1


@kernel
def apparent(house: Tables, agent: int, spot: int, action: int) -> int:
    """The action as others see it: of a walk, only the next leg. A lie looks like the truth."""
    if house.actions[action, VERB] == MISLEAD:
        return house.firsts[TELL] + house.actions[action, OBJECT]
    if house.actions[action, VERB] != WALK or spot < 0:
        return action
    leg = ways_of(house, agent)[NEXT, spot, house.actions[action, OBJECT]]
    if leg < 0 or house.spots[leg, ROOM] == house.spots[spot, ROOM]:
        return action
    return house.firsts[WALK] + house.usual.shape[1] + house.spots[leg, ROOM]


@kernel
def look(house: Tables, scene: Array, agent: int) -> None:
    """Bring the agent's memory up to date with what is in view, and with what should have been."""
    glance(house, scene, agent, house.usual[0, :0], 0.0)


@inlined
def glance(house: Tables, scene: Array, agent: int, framed: Array, draw: float) -> None:
    """`look`, with what `notices` needs. Everyone has had a good look round by the first tick."""
    truth, memory = scene[TRUTH], scene[agent]
    tick, here = truth[AGENTS, TICK], truth[AGENTS, at(agent, SPOT)]
    memory[AGENTS, TICK] = tick
    if here < 0:
        return
    sight, (things, pieces) = house.sight[here], house.usual.shape
    memory[VISITED, house.spots[here, ROOM]], keen = tick, house.overlook == 0 or tick == 0
    for other in range(len(scene) - 1):
        spot = truth[AGENTS, at(other, SPOT)]
        if (
            spot >= 0
            and sight[spot]
            and (keen or other == agent or notices(house, scene, agent, int64(spot), other, framed, draw))
        ):
            meet(house, truth, memory, agent, other)
    for piece in range(pieces):
        if sight[piece] and (keen or notices(house, scene, agent, piece, int64(-1), framed, draw)):
            memory[AJAR, piece] = truth[AJAR, piece]
            if truth[AJAR, piece] or not house.spots[piece, CONTAINER]:
                memory[LOOKED, piece] = tick
    # Which things are in view is more than a processor can predict, so one branch passes over all the rest.
    for thing in range(things):
        seen = in_view(memory, truth[WHERE, thing])
        if seen | in_view(memory, memory[WHERE, thing]):
            memory[WHERE, thing] = truth[WHERE, thing] if seen else LOST
            memory[CONDITION, thing] = truth[CONDITION, thing] if seen else memory[CONDITION, thing]
            memory[WHEN, thing] = tick - (not seen)


@inlined
def meet(house: Tables, truth: Array, memory: Array, agent: int, other: int) -> None:
    """Take in where the other is, and what they appear to be doing."""
    for name in range(SPOT, MET):
        memory[AGENTS, at(other, name)] = truth[AGENTS, at(other, name)]
    memory[AGENTS, at(other, MET)] = truth[AGENTS, TICK]
    if other != agent:
        spot, doing = truth[AGENTS, at(other, SPOT)], truth[AGENTS, at(other, DOING)]
        memory[AGENTS, at(other, DOING)] = apparent(house, other, spot, doing)


@inlined
def in_view(memory: Array, place: int) -> bool:
    if place <= IN_HAND:
        return memory[AGENTS, at(IN_HAND - place, MET)] == memory[AGENTS, TICK]
    return (place >= 0) & (memory[LOOKED, max(place, 0)] == memory[AGENTS, TICK])


@inlined
def ways_of(house: Tables, agent: int) -> Array:
    return house.ways[1 if agent == ASSISTANT else 0]


@kernel
def _work(house: Tables, truth: Array, agent: int, action: int) -> None:
    agents, verb, thing = truth[AGENTS], house.actions[action, VERB], house.actions[action, OBJECT]
    here, held, ways = agents[at(agent, SPOT)], agents[at(agent, HELD)], ways_of(house, agent)
    needed = WASH_TICKS if verb == WASH else FILL_TICKS if verb == FILL else 1
    if verb == WALK:
        needed = ways[TICKS, here, ways[NEXT, here, thing]]
    same = apparent(house, agent, here, agents[at(agent, DOING)]) == apparent(house, agent, here, action)
    progress = agents[at(agent, PROGRESS)] + 1 if same else 1
    if (
        verb == WALK
        and agents[at(agent, OWES)] == ANSWERING
        and not house.sight[here, ways[NEXT, here, thing]]
    ):
        progress = min(progress, needed - 1)  # One who has just been asked stops at the door to answer.
    agents[at(agent, DOING)], agents[at(agent, PROGRESS)] = (
        (action, progress) if progress < needed else (WAIT, 0)
    )
    if progress < needed:
        return
    if (
        house.spots[here, CONTAINER]
        and not truth[AJAR, here]
        and (verb == PLACE or (verb in (PICK, SWITCH) and thing != held))
    ):
        return  # Someone shut it first.
    if verb == WALK:
        agents[at(agent, SPOT)] = ways[NEXT, here, thing]
    elif verb in (OPEN, CLOSE):
        truth[AJAR, here] = verb == OPEN
    elif verb == PICK and truth[WHERE, thing] == here:  # Unless someone was quicker.
        truth[WHERE, thing], agents[at(agent, HELD)] = IN_HAND - agent, thing
    elif verb == PLACE:
        truth[WHERE, held], agents[at(agent, HELD)] = here, NOTHING
    elif verb == SWITCH:
        truth[CONDITION, thing] ^= ON
    elif verb in (WASH, FILL):
        truth[CONDITION, held] |= CLEAN if verb == WASH else FILLED
