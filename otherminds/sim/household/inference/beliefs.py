"""From a memory to a distribution over where things are, and to a whole scene that fits it."""

from otherminds.sim.household.dynamics.rules import look
from otherminds.sim.household.dynamics.scene import (
    AGENTS,
    CONDITION,
    EARLIER,
    HEARSAY,
    HELD,
    IN_HAND,
    LOOKED,
    MENTIONED,
    MET,
    NOTHING,
    OWES,
    SPOT,
    TICK,
    TRUTH,
    UNKNOWN,
    WHEN,
    WHERE,
    at,
    copy_sheet,
)
from otherminds.sim.household.houses.tables import PRESENT, Tables
from otherminds.sim.jit import Array, boolean, copy_into, int64, kernel
from otherminds.sim.streams import uniform, weighted_index

_PUT_BACK, _STALE = 0.002, 50
"""A place found empty keeps up to this share of its weight, and half of that after so many ticks."""
_ODD = 0.05
"""Any such place also gains weight with time, so that a long search comes back to the unlikely ones too."""


@kernel
def chances(house: Tables, memory: Array, thing: int, out: Array, put_down: bool) -> None:
    """Fill in the chance that the thing is at each piece of furniture.

    It is where it was last seen or said to be. Failing that it is in a usual place that hasn't been
    looked in since. All are 0 for a thing last seen in someone's hand, unless it has been `put_down`.
    """
    place, tick, total = memory[WHERE, thing], memory[AGENTS, TICK], 0.0
    for piece in range(len(out)):
        if place >= 0 or (place <= IN_HAND and not put_down):
            out[piece] = piece == place
        elif memory[LOOKED, piece] <= memory[WHEN, thing]:
            out[piece] = house.usual[thing, piece]
        else:
            age = tick - memory[LOOKED, piece]
            out[piece] = _PUT_BACK * (
                house.usual[thing, piece] * age / (age + _STALE) + _ODD * (age / _STALE) ** 2
            )
            out[piece] *= house.usual[thing, piece] > 0
        total += out[piece]
    if total == 0 and (place > IN_HAND or put_down):
        copy_into(house.usual[thing], out)  # Nowhere is left, so someone has it and will put it down.
    for piece in range(len(out) if total > 0 else 0):
        out[piece] /= total


@kernel
def imagine(
    house: Tables,
    memory: Array,
    agent: int,
    recall: tuple[float, float],
    words: Array,
    odds: Array,
    scene: Array,
) -> None:
    """Fill a blank scene with a draw from the agent's belief. Everyone is where they were last seen.

    `recall` has the chance that another agent knows where a thing is, and that they guess if they don't.
    """
    copy_sheet(memory, scene[agent])
    copy_sheet(memory, scene[TRUTH])
    truth, (familiar, guessing) = scene[TRUTH], recall
    for other in range(len(scene) - 1):
        truth[AGENTS, at(other, OWES)] *= truth[AGENTS, at(other, MET)] == truth[AGENTS, TICK]
        held = truth[AGENTS, at(other, HELD)]
        if held != NOTHING and truth[WHERE, held] != IN_HAND - other:  # It has been seen elsewhere since.
            truth[AGENTS, at(other, HELD)] = NOTHING
    for thing in range(house.usual.shape[0]):
        truth[CONDITION, thing] &= ~(HEARSAY | MENTIONED)
        if house.things[thing, PRESENT] and IN_HAND < truth[WHERE, thing] < 0:
            chances(house, memory, thing, odds, boolean(False))
            truth[WHERE, thing] = weighted_index(odds, int64(UNKNOWN), uniform(words))
    for other in range(len(scene) - 1):
        if other != agent:
            scene[other, AGENTS, TICK] = truth[AGENTS, TICK]
            for anyone in range(len(scene) - 1):
                scene[other, AGENTS, at(anyone, SPOT)] = truth[AGENTS, at(anyone, SPOT)]
                scene[other, AGENTS, at(anyone, MET)] = EARLIER
            for thing in range(house.usual.shape[0]):
                draw = uniform(words) if house.things[thing, PRESENT] else 1.0
                if draw < familiar + (1 - familiar) * guessing:
                    place = truth[WHERE, thing]
                    if draw >= familiar:
                        place = weighted_index(house.usual[thing], int64(UNKNOWN), uniform(words))
                    scene[other, WHERE, thing], scene[other, WHEN, thing] = place, EARLIER
                    scene[other, CONDITION, thing] = truth[CONDITION, thing]
            look(house, scene, other)
