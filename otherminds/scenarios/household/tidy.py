"""`household/tidy`: chores with conditions and an order.

The person wants three things made ready and brought to one of four places, which makes 32 goals.
Everything starts dirty, empty and off, and a thing must be washed before it can be filled. Filling
can't be undone.
"""

from otherminds.scenarios.household.base import HouseScenario
from otherminds.sim.household.dynamics.goals import Chore, Demand
from otherminds.sim.household.houses.house import CLEAN, FILLED, ON

_SETS = {
    "serve drinks": {"mug": CLEAN | FILLED, "glass": CLEAN | FILLED, "plate": CLEAN},
    "serve tea": {"mug": CLEAN | FILLED, "jug": CLEAN | FILLED, "spoon": CLEAN},
    "serve soup": {"bowl": CLEAN | FILLED, "spoon": CLEAN, "napkin": 0},
    "lay out lunch": {"plate": CLEAN, "fork": CLEAN, "glass": CLEAN | FILLED},
    "arrange flowers": {"vase": CLEAN | FILLED, "scissors": 0, "lamp": ON},
    "settle in with music": {"radio": ON, "mug": CLEAN | FILLED, "cushion": 0},
    "settle in with a book": {"lamp": ON, "glass": CLEAN | FILLED, "book": 0},
    "wash up and display": {"vase": CLEAN, "jug": CLEAN, "bowl": CLEAN},
}
_PLACES = ("dining table", "kitchen table", "coffee table", "nightstand")


class TidyScenario(HouseScenario):
    """Wash, fill or switch on three things, and bring them to one place (32 goals)."""

    goals = tuple(
        Chore(f"{name} at the {place}", tuple(Demand(thing, place, bits) for thing, bits in things.items()))
        for name, things in _SETS.items()
        for place in _PLACES
    )
