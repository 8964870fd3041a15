"""How an attitude to another's goal shows in what one says and does.

The household's housemates choose by it, and it is the likelihood by which their attitude is inferred, and
that of someone in a story.
"""

import numpy as np

from otherminds.sim.jit import Array, inlined, kernel
from otherminds.sim.seeker import chance_of

ATTITUDES = ("helping", "hindering", "indifferent")
"""The social goals that one agent can have toward another's goal."""
HELPING, HINDERING, INDIFFERENT = range(3)

RATIONALITY = 2.0
"""The observer takes it for granted, and infers only the attitude."""
_NEEDLESS = 1.0
"""The step that is lost on a dealing that serves no aim."""


@inlined
def suits(attitude: int, place: int, right: int) -> bool:
    """Whether they would name the place, or put a thing there.

    The right one is where they take the thing to be, or to be wanted. Any other costs the person a trip,
    which a helper would spare them and a hinderer would not.
    """
    return attitude == INDIFFERENT or (place == right) == (attitude == HELPING)


@kernel
def chance_of_slip(costs: Array, action: int, lapse: float) -> float:
    """That they do it by a lapse, whether or not they would ever consider it."""
    return lapse * (chance_of(costs, 0.0, action) + 1 / len(costs))


@kernel
def chance_of_deed(costs: Array, action: int, lapse: float) -> float:
    return chance_of_slip(costs, action, lapse) + (1 - lapse) * chance_of(costs, RATIONALITY, action)


@kernel
def weigh_dealing(chosen: int, lay: int, lapse: float, costs: Array, chances: Array) -> None:
    """Fill in the chance of the chosen place, as attitudes × right places, where no walk can be priced.

    Each place that suits them is then as good as letting things be, which is the last of the `costs`.
    `lay` is where a thing that was moved had been, or else -1.
    """
    costs[-1] = 0
    for attitude in range(chances.shape[0]):
        for right in range(chances.shape[1]):
            content = attitude == INDIFFERENT or (lay >= 0 and suits(attitude, lay, right))
            for place in range(len(costs) - 1):
                costs[place] = _NEEDLESS * content if suits(attitude, place, right) else np.inf
            chances[attitude, right] = chance_of_deed(costs, chosen, lapse)
