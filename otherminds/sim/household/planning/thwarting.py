"""The aims of one who hinders a chore."""

from otherminds.sim.attitudes import HINDERING, suits
from otherminds.sim.household.dynamics.goals import TARGET, THING, is_met
from otherminds.sim.household.dynamics.menu import CLOSE, PLACE
from otherminds.sim.household.dynamics.scene import AGENTS, AJAR, HELD, NOTHING, SPOT, WHERE, at
from otherminds.sim.household.houses.tables import CONTAINER, Tables
from otherminds.sim.household.planning.aims import GO_TO, add_aim, is_on_its_way, put_down, reach, take
from otherminds.sim.jit import Array, inlined, int64, kernel

_UNLIKELY = 0.05
"""A container is a hiding place for a thing that has less than this chance to be found there."""


@kernel
def thwart_aims(house: Tables, memory: Array, agent: int, goal: Array, aims: Array, odds: Array) -> int:
    """Shut each thing away where nobody would look. What is hidden or in its place is left, so this ends."""
    here, held, found = memory[AGENTS, at(agent, SPOT)], memory[AGENTS, at(agent, HELD)], 0
    showing = False
    for demand in goal:
        thing, place = demand[THING], memory[WHERE, demand[THING]]
        if thing == held:
            for piece in range(house.usual.shape[1]):
                if _hides(house, demand, piece):
                    found = reach(house, memory, aims, found, piece, int64(PLACE), 0.0)
        elif place >= 0 and _hides(house, demand, place):
            showing |= place == here and memory[AJAR, here] != 0
        elif held == NOTHING and not is_met(memory, demand) and not is_on_its_way(memory, thing):
            worth_taking = _can_be_hidden(house, demand)
            found = take(house, memory, agent, thing, 0.0, aims, found, odds) if worth_taking else found
    for aim in aims[:found]:
        showing &= aim[GO_TO] != here  # It has more to do here first.
    if showing:
        return add_aim(aims, int64(0), here, int64(CLOSE), 0.0)
    return put_down(house, aims) if held != NOTHING and found == 0 else found


@kernel
def _can_be_hidden(house: Tables, demand: Array) -> bool:
    somewhere = False
    for piece in range(house.usual.shape[1]):
        somewhere |= _hides(house, demand, piece)
    return somewhere


@inlined
def _hides(house: Tables, demand: Array, piece: int) -> bool:
    unlikely = house.usual[demand[THING], piece] < _UNLIKELY
    return house.spots[piece, CONTAINER] != 0 and unlikely and suits(HINDERING, piece, demand[TARGET])
