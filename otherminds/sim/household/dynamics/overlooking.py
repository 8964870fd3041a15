"""What someone with a camera is likely to notice in their room. Planners use this in place of the camera."""

from typing import NamedTuple

from otherminds.sim.household.dynamics.menu import VERB, WALK
from otherminds.sim.household.dynamics.scene import AGENTS, DOING, SPOT, TICK, TRUTH, at
from otherminds.sim.household.houses.tables import Tables
from otherminds.sim.jit import Array, kernel
from otherminds.sim.view import ASSISTANT

OVERLOOK = 0.7
"""The chance that a place goes unnoticed on any one tick, by someone who is walking or looking round."""
ATTENDED, IN_FRAME, ABSORBED = 0.99, 0.7, 0.01
"""The chances of noticing someone and what they are at, another place ahead, and anything while at work."""
_GOLDEN, _ROOT_2, _ROOT_3 = 0.6180339887, 0.4142135624, 0.7320508076


class Cover(NamedTuple):
    """What an observer with a camera can tell of who sees what."""

    watched: Array
    """By spot: the chance that the observer would see someone who stood there."""
    furniture: Array
    """By piece: whether the observer's camera shows it."""
    framed: Array
    """Agents × (spots, then agents): the chance that the one notices the other, or -1 if it can't tell."""


@kernel
def notices(
    house: Tables, scene: Array, agent: int, spot: int, other: int, framed: Array, draw: float
) -> bool:
    """Whether the agent notices the furniture at a spot in their room, or the `other` there, unless -1.

    `framed` is the agent's row of a `Cover`, or is empty. One `draw` serves for a whole look, and any
    fixed one makes the pure world deterministic. Whoever notices someone notices what they are at.
    """
    agents = scene[TRUTH, AGENTS]
    here, walking = agents[at(agent, SPOT)], house.actions[agents[at(agent, DOING)], VERB] == WALK
    if (spot == here and not walking) or (other >= 0 and agent == ASSISTANT):  # It can always turn to them.
        return True
    chance = framed[spot if other < 0 else len(house.spots) + other] if len(framed) else -1.0
    if chance < 0:
        occupied = False
        for anyone in range(len(scene) - 1):
            occupied |= agents[at(anyone, SPOT)] == spot
        if not walking and here < house.usual.shape[1]:
            chance = ABSORBED
        else:
            chance = ATTENDED if occupied and not walking else 1 - house.overlook
    return (draw + agents[TICK] * _GOLDEN + spot * _ROOT_2 + agent * _ROOT_3) % 1 < chance
