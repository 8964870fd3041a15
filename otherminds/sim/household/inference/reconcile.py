"""Holding a particle up to what the observer has just seen.

A particle is a whole scene. Demanding that it match to the tick would soon kill them all, since
people dawdle. So each mismatch costs a factor of about `slop`, and is then repaired. As `slop` goes
to 0 this is the exact filter.

Only the things that a particle's goals name bear on what its people do. Its guesses at the others
are therefore summed out: seeing one of those for the first time is no evidence, and is simply copied in.
"""

import math

from otherminds.sim.household.dynamics.goals import MODE, TARGET, THING, THWART
from otherminds.sim.household.dynamics.menu import OBJECT, VERB, WAIT, WALK
from otherminds.sim.household.dynamics.overlooking import Cover
from otherminds.sim.household.dynamics.rules import in_view
from otherminds.sim.household.dynamics.scene import (
    AGENTS,
    AJAR,
    CONDITION,
    DOING,
    HELD,
    HOUSEMATE,
    IN_HAND,
    JUST,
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
from otherminds.sim.household.houses.tables import CONTAINER, NEXT, PRESENT, TICKS, Tables
from otherminds.sim.household.inference.beliefs import chances
from otherminds.sim.jit import Array, boolean, int64, kernel
from otherminds.sim.streams import uniform, weighted_index
from otherminds.sim.view import PERSON

_NEAR = 4.0
"""Ticks over which a wrong guess at where the person is gets e times worse."""
_OUT_OF_TURN, _ASTRAY, _UNWANTED = 0.3, 0.05, 0.02
"""How much less likely it is that a thing was moved out of turn, to an odd place, or for no reason."""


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
    house: Tables,
    scene: Array,
    now: Array,
    observer: int,
    came_from: tuple[int, int],
    cover: Cover,
    slop: float,
    words: Array,
) -> float:
    """`came_from` is where the person and the housemate stood a tick ago. Returns a factor on the weight."""
    agents, seen, weight = scene[TRUTH, AGENTS], now[AGENTS], 1.0
    sight, ticks = house.sight[seen[at(observer, SPOT)]], house.ways[0, TICKS]
    for agent in range(len(scene) - 1):
        spot, actual = agents[at(agent, SPOT)], seen[at(agent, SPOT)]
        modelled, last = agent in (PERSON, HOUSEMATE), came_from[0 if agent == PERSON else 1]
        if seen[at(agent, MET)] == seen[TICK]:
            if modelled and (spot != actual or agents[at(agent, PROGRESS)] != seen[at(agent, PROGRESS)]):
                weight *= slop * math.exp(-ticks[spot, actual] / _NEAR)
            for name in (SPOT, DOING, PROGRESS, OWES, JUST):
                agents[at(agent, name)] = seen[at(agent, name)]
        elif spot >= 0 and house.overlook:  # They may be out of frame, so there is nothing to repair.
            verb, bound = (
                house.actions[agents[at(agent, DOING)], VERB],
                house.actions[agents[at(agent, DOING)], OBJECT],
            )
            leg = house.ways[0, NEXT, spot, bound] if verb == WALK else spot
            weight *= 1 - modelled * min(cover.watched[spot], cover.watched[leg])
        elif spot >= 0 and sight[spot]:
            early = modelled and not sight[last]
            weight *= math.sqrt(slop) if early else slop if modelled else 1.0
            agents[at(agent, SPOT)] = last if early else _a_room_nearby(house, spot, words)
            agents[at(agent, DOING)], agents[at(agent, PROGRESS)] = WAIT, 0
    for piece in range(house.usual.shape[1]):
        shown = cover.furniture[piece] if house.overlook else sight[piece]
        if shown and scene[TRUTH, AJAR, piece] != now[AJAR, piece]:
            scene[TRUTH, AJAR, piece] = now[AJAR, piece]
            weight *= math.sqrt(slop)
    return weight


@kernel
def reconcile_things(
    house: Tables,
    scene: Array,
    before: Array,
    now: Array,
    goals: tuple[Array, Array],
    sightings: Array,
    slop: float,
    words: Array,
    odds: Array,
) -> float:
    """`goals` are the person's and the housemate's."""
    truth, weight = scene[TRUTH], 1.0
    for thing in range(len(sightings)):
        guess, seen = truth[WHERE, thing], now[WHEN, thing] == now[AGENTS, TICK]
        fits = guess == now[WHERE, thing] if seen else not in_view(now, guess)
        if seen and truth[CONDITION, thing] != now[CONDITION, thing]:
            truth[CONDITION, thing] = scene[PERSON, CONDITION, thing] = now[CONDITION, thing]
            weight *= math.sqrt(slop) if before[WHERE, thing] != UNKNOWN else 1.0
        if fits and sightings[thing] == 1:
            continue
        place = now[WHERE, thing]
        mine = _motive(house, goals[0], int64(PERSON), thing, place)
        theirs = _motive(house, goals[1], int64(HOUSEMATE), thing, place)
        wanted, moved = mine + theirs > 0, place != before[WHERE, thing]
        if before[WHERE, thing] == UNKNOWN and place > IN_HAND:
            weight *= (1 - slop) * fits / max(sightings[thing], slop * _UNWANTED) + slop if wanted else 1.0
        elif not fits:
            weight *= slop * (max(mine + theirs, _UNWANTED) if moved else 1.0)
        if not fits:
            taker = PERSON if theirs == 0 or uniform(words) * (mine + theirs) < mine else HOUSEMATE
            taker = taker if wanted and moved else -1
            _move(scene, thing, _place_that_fits(house, truth, now, thing, taker, words, odds), taker)
    return weight


@kernel
def _motive(house: Tables, goal: Array, agent: int, thing: int, place: int) -> float:
    """How likely this agent is to have moved the thing there, or 0 if it is nothing to them."""
    for demand in goal:
        if demand[THING] == thing:
            if place <= IN_HAND:
                return _OUT_OF_TURN * (place == IN_HAND - agent)
            hidden = place >= 0 and house.spots[place, CONTAINER] != 0 and place != demand[TARGET]
            fitting = hidden if demand[MODE] == THWART else place == demand[TARGET]
            return _OUT_OF_TURN if place < 0 or fitting else _ASTRAY
    return 0.0


@kernel
def _place_that_fits(
    house: Tables, truth: Array, now: Array, thing: int, taker: int, words: Array, odds: Array
) -> int:
    place = now[WHERE, thing]
    if place >= 0 or now[WHEN, thing] == now[AGENTS, TICK]:
        return place
    holder = IN_HAND - place if place <= IN_HAND else taker
    if holder >= 0 and truth[AGENTS, at(holder, HELD)] == NOTHING and not in_view(now, IN_HAND - holder):
        return IN_HAND - holder
    chances(house, now, thing, odds, boolean(True))
    return weighted_index(odds, int64(-1), uniform(words))


@kernel
def _move(scene: Array, thing: int, place: int, taker: int) -> None:
    """Whoever knew where the thing was knows where it is, unless someone else took it."""
    truth, old = scene[TRUTH], scene[TRUTH, WHERE, thing]
    if old <= IN_HAND and truth[AGENTS, at(IN_HAND - old, HELD)] == thing:
        truth[AGENTS, at(IN_HAND - old, HELD)] = NOTHING
    if place <= IN_HAND:
        truth[AGENTS, at(IN_HAND - place, HELD)] = thing
    truth[WHERE, thing] = place
    for agent in range(len(scene) - 1):
        if scene[agent, WHERE, thing] == old and taker in (-1, agent):
            scene[agent, WHERE, thing] = place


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
