"""Holding a particle up to what the observer has just seen.

A particle is a whole scene. Demanding that it match to the tick would soon kill them all, since
people dawdle. So each mismatch costs a factor of about `slop`, and is then repaired. As `slop` goes
to 0 this is the exact filter.

Only the things that a particle's goal names bear on what its person does. Its guesses at the others
are therefore summed out: seeing one of those for the first time is no evidence, and is simply copied in.
"""

import math

from otherminds.sim.household.beliefs import chances
from otherminds.sim.household.goals import THING
from otherminds.sim.household.menu import WAIT, WALK
from otherminds.sim.household.rules import in_view
from otherminds.sim.household.scene import (
    AGENTS,
    AJAR,
    CONDITION,
    DOING,
    HELD,
    IN_HAND,
    LOOKED,
    MET,
    NOTHING,
    OWES,
    PROGRESS,
    SPOT,
    TICK,
    TRUTH,
    UNKNOWN,
    WHEN,
    WHERE,
    at,
)
from otherminds.sim.household.tables import PRESENT, TICKS, Tables
from otherminds.sim.jit import Array, boolean, int64, kernel
from otherminds.sim.streams import uniform, weighted_index
from otherminds.sim.view import PERSON

_NEAR = 4.0
"""Ticks over which a wrong guess at where the person is gets e times worse."""
_OUT_OF_TURN, _UNWANTED = 0.3, 0.02
"""How much less likely it is that the person moved a thing out of turn, or one that they don't want."""


@kernel
def sighting_chances(house: Tables, before: Array, now: Array, odds: Array, out: Array) -> None:
    """For each thing never seen before, the chance of seeing or missing it as the observer now does."""
    for thing in range(len(out)):
        out[thing] = 1.0
        if house.things[thing, PRESENT] and before[WHERE, thing] == UNKNOWN:
            chances(house, before, thing, odds, boolean(False))
            for piece in range(len(odds)):
                out[thing] -= odds[piece] * (now[LOOKED, piece] == now[AGENTS, TICK])
            if now[WHERE, thing] >= 0:
                out[thing] = odds[now[WHERE, thing]]


@kernel
def reconcile_agents(
    house: Tables, scene: Array, now: Array, observer: int, came_from: int, slop: float, words: Array
) -> float:
    """`came_from` is where the particle's person stood a tick ago. Returns the factor on its weight."""
    agents, seen, weight = scene[TRUTH, AGENTS], now[AGENTS], 1.0
    sight, ticks = house.sight[seen[at(observer, SPOT)]], house.ways[0, TICKS]
    for agent in range(len(scene) - 1):
        spot, actual = agents[at(agent, SPOT)], seen[at(agent, SPOT)]
        if seen[at(agent, MET)] == seen[TICK]:
            if agent == PERSON and (
                spot != actual or agents[at(agent, PROGRESS)] != seen[at(agent, PROGRESS)]
            ):
                weight *= slop * math.exp(-ticks[spot, actual] / _NEAR)
            for name in (SPOT, DOING, PROGRESS, OWES):
                agents[at(agent, name)] = seen[at(agent, name)]
        elif spot >= 0 and sight[spot]:
            early = agent == PERSON and not sight[came_from]
            weight *= math.sqrt(slop) if early else slop if agent == PERSON else 1.0
            agents[at(agent, SPOT)] = came_from if early else _a_room_nearby(house, spot, words)
            agents[at(agent, DOING)], agents[at(agent, PROGRESS)] = WAIT, 0
    for piece in range(house.usual.shape[1]):
        if sight[piece] and scene[TRUTH, AJAR, piece] != now[AJAR, piece]:
            scene[TRUTH, AJAR, piece] = now[AJAR, piece]
            weight *= math.sqrt(slop)
    return weight


@kernel
def reconcile_things(
    house: Tables,
    scene: Array,
    before: Array,
    now: Array,
    goal: Array,
    sightings: Array,
    slop: float,
    words: Array,
    odds: Array,
) -> float:
    truth, weight = scene[TRUTH], 1.0
    for thing in range(len(sightings)):
        guess, seen = truth[WHERE, thing], now[WHEN, thing] == now[AGENTS, TICK]
        fits = guess == now[WHERE, thing] if seen else not in_view(now, guess)
        if seen and truth[CONDITION, thing] != now[CONDITION, thing]:
            truth[CONDITION, thing] = scene[PERSON, CONDITION, thing] = now[CONDITION, thing]
            weight *= math.sqrt(slop) if before[WHERE, thing] != UNKNOWN else 1.0
        if fits and sightings[thing] == 1:
            continue
        wanted = False
        for row in range(len(goal)):
            wanted |= goal[row, THING] == thing
        moved = now[WHERE, thing] != before[WHERE, thing]
        if before[WHERE, thing] == UNKNOWN and now[WHERE, thing] > IN_HAND:
            weight *= (1 - slop) * fits / max(sightings[thing], slop * _UNWANTED) + slop if wanted else 1.0
        elif not fits:
            weight *= slop * ((_OUT_OF_TURN if wanted else _UNWANTED) if moved else 1.0)
        if not fits:
            _move(scene, thing, _place_that_fits(house, truth, now, thing, wanted and moved, words, odds))
    return weight


@kernel
def _place_that_fits(
    house: Tables, truth: Array, now: Array, thing: int, taken: bool, words: Array, odds: Array
) -> int:
    place = now[WHERE, thing]
    if place >= 0 or now[WHEN, thing] == now[AGENTS, TICK]:
        return place
    if (
        (taken or place == IN_HAND)
        and truth[AGENTS, at(PERSON, HELD)] == NOTHING
        and not in_view(now, IN_HAND)
    ):
        return IN_HAND
    chances(house, now, thing, odds, boolean(True))
    return weighted_index(odds, int64(-1), uniform(words))


@kernel
def _move(scene: Array, thing: int, place: int) -> None:
    """A person who knew where the thing was knows where it is."""
    truth, old = scene[TRUTH], scene[TRUTH, WHERE, thing]
    if old <= IN_HAND and truth[AGENTS, at(IN_HAND - old, HELD)] == thing:
        truth[AGENTS, at(IN_HAND - old, HELD)] = NOTHING
    if place <= IN_HAND:
        truth[AGENTS, at(IN_HAND - place, HELD)] = thing
    truth[WHERE, thing] = place
    if scene[PERSON, WHERE, thing] == old:
        scene[PERSON, WHERE, thing] = place


@kernel
def _a_room_nearby(house: Tables, spot: int, words: Array) -> int:
    """The middle of a room out of sight of the spot, drawn by nearness."""
    chosen, total = spot, 0.0
    for middle in range(house.usual.shape[1], house.firsts[WALK + 1] - house.firsts[WALK]):
        weight = math.exp(-house.ways[0, TICKS, spot, middle] / _NEAR) * (not house.sight[spot, middle])
        total += weight
        if uniform(words) * total < weight:
            chosen = middle
    return chosen
