"""A sheet as an observation. An agent's holds what they remember, with marks on what is in view now."""

from collections.abc import Mapping

from otherminds.sim.household.dynamics.rules import ways_of
from otherminds.sim.household.dynamics.scene import (
    AGENTS,
    AJAR,
    CONDITION,
    IN_HAND,
    LOOKED,
    MET,
    NEVER,
    OWES,
    PROGRESS,
    SPOT,
    TICK,
    WHEN,
    WHERE,
    at,
)
from otherminds.sim.household.houses.house import Roster
from otherminds.sim.household.houses.tables import FAR, PRESENT, ROOM, TICKS, Tables
from otherminds.sim.jit import Array, kernel

_LONG_WALK = 32


def shapes(roster: Roster, agents: int, actions: int) -> Mapping[str, tuple[int, ...]]:
    rooms, pieces, things = map(len, roster)
    return {
        "places": (things, pieces + agents),
        "things": (things, 5),  # In the house, in view, clean, filled, on.
        "furniture": (pieces, 5),  # In the house, open, in view, ever looked in, and how far away.
        "agents": (agents, pieces + rooms + 4),  # Furniture and room; in view, under way, listening, asked.
        "last_action": (agents, actions),
    }


@kernel
def encode(house: Tables, sheet: Array, rooms: int, agent: int, last: Array, out: Array) -> None:
    """Write into zeros. For the truth `agent` is -1, and everything is in view. `last` is -1 where unseen."""
    (things, pieces), count, tick, everything = house.usual.shape, len(last), sheet[AGENTS, TICK], agent < 0
    start = things * (pieces + count)
    # These two loops do without branches, which a processor can't predict from one house to the next.
    for thing in range(things):
        place, present = sheet[WHERE, thing], house.things[thing, PRESENT] != 0
        column = max(place, 0) + (place <= IN_HAND) * (pieces + IN_HAND - place)
        out[thing * (pieces + count) + column] = (place >= 0) | (place <= IN_HAND)
        row = out[start : start + 5]
        row[0], row[1] = present, present & (everything | (sheet[WHEN, thing] == tick))
        for bit in range(3):
            row[2 + bit] = sheet[CONDITION, thing] >> bit & 1
        start += 5
    here = sheet[AGENTS, at(max(agent, 0), SPOT)]
    walks, farthest = ways_of(house, agent)[TICKS, max(here, 0)], FAR * (here < 0)
    for piece in range(pieces):
        present, looked, row = house.spots[piece, ROOM] >= 0, sheet[LOOKED, piece], out[start : start + 5]
        row[0], row[1] = present, present * sheet[AJAR, piece]
        row[2], row[3] = present & (everything | (looked == tick)), present & (everything | (looked > NEVER))
        row[4] = present * min(max(walks[piece], farthest), _LONG_WALK) / _LONG_WALK
        start += 5
    for other in range(count):
        spot = sheet[AGENTS, at(other, SPOT)]
        if spot >= 0:
            out[start + pieces + house.spots[spot, ROOM]] = 1
            if spot < pieces:
                out[start + spot] = 1
            out[start + pieces + rooms] = everything or sheet[AGENTS, at(other, MET)] == tick
            out[start + pieces + rooms + 1] = sheet[AGENTS, at(other, PROGRESS)] > 0
            if sheet[AGENTS, at(other, OWES)]:
                out[start + pieces + rooms + 1 + sheet[AGENTS, at(other, OWES)]] = 1
        start += pieces + rooms + 4
    for other in range(count):
        if last[other] >= 0:
            out[start + other * len(house.actions) + last[other]] = 1
