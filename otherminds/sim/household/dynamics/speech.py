"""The rules of statements: who may say what, what a lie claims, and who believes it."""

from otherminds.sim.attitudes import HINDERING, suits
from otherminds.sim.household.dynamics.menu import MISLEAD
from otherminds.sim.household.dynamics.scene import (
    AGENTS,
    CONDITION,
    HEARSAY,
    LISTENING,
    LOOKED,
    LOST,
    MENTIONED,
    MET,
    OWES,
    SPOT,
    TICK,
    TRUTH,
    WHEN,
    WHERE,
    at,
)
from otherminds.sim.household.houses.tables import PRIVATE, ROOM, TICKS, Tables
from otherminds.sim.jit import Array, inlined, kernel
from otherminds.sim.view import ASSISTANT


@kernel
def is_with(house: Tables, memory: Array, agent: int, other: int) -> bool:
    """Whether the other is in view and in earshot. A camera may show someone in the next room."""
    agents = memory[AGENTS]
    return (
        agents[at(other, MET)] == agents[TICK]
        and house.sight[agents[at(agent, SPOT)], agents[at(other, SPOT)]]
    )


@inlined
def has_company(house: Tables, memory: Array, count: int, agent: int) -> bool:
    company = False
    for other in range(count):
        company |= other != agent and is_with(house, memory, agent, other)
    return company


@kernel
def may_state(house: Tables, memory: Array, agent: int, verb: int, thing: int) -> bool:
    """Only a housemate can lie. The assistant keeps back what is private, and hearsay, which may be a lie."""
    guarded = house.things[thing, PRIVATE] != 0 or memory[CONDITION, thing] & HEARSAY != 0
    return (
        memory[WHERE, thing] >= 0
        and not (agent == ASSISTANT and guarded)
        and (verb != MISLEAD or agent > ASSISTANT)
    )


@kernel
def claim(house: Tables, memory: Array, agent: int, verb: int, thing: int) -> int:
    """The place that a statement names. A lie names another that is both believable and far away."""
    place, here, most = memory[WHERE, thing], memory[AGENTS, at(agent, SPOT)], -1.0
    for piece in range(house.usual.shape[1] if verb == MISLEAD else 0):
        lure = house.usual[thing, piece] * house.ways[0, TICKS, here, piece]
        lure *= memory[LOOKED, piece] != memory[AGENTS, TICK]
        if house.spots[piece, ROOM] >= 0 and suits(HINDERING, piece, memory[WHERE, thing]) and lure > most:
            place, most = piece, lure
    return place


@kernel
def state(house: Tables, scene: Array, agent: int, verb: int, thing: int) -> None:
    """All in the room listen, and believe it unless they have later news. The assistant's own wins a tie."""
    agents, when = scene[TRUTH, AGENTS], scene[agent, WHEN, thing]
    place = claim(house, scene[agent], agent, verb, thing)
    scene[agent, CONDITION, thing] |= MENTIONED
    for other in range(len(scene) - 1):
        spot, memory = agents[at(other, SPOT)], scene[other]
        if other != agent and spot >= 0 and house.sight[agents[at(agent, SPOT)], spot]:
            agents[at(other, OWES)] = max(agents[at(other, OWES)], LISTENING)
            latest = memory[WHEN, thing]
            knows_better = latest > when or (latest == when and other == ASSISTANT)
            news = memory[WHERE, thing] == LOST or (memory[WHERE, thing] != place and not knows_better)
            if news and memory[LOOKED, place] <= when:
                memory[WHERE, thing], memory[WHEN, thing] = place, when
                memory[CONDITION, thing] |= HEARSAY
