"""`household/chores`: the standard household task.

The person wants four things taken to one place, for one of 36 chores in five families. Chores share
things and places, so a single sighting seldom settles which it is. The person and the assistant start
in rooms drawn at random, and each knows where only some things are.
"""

from collections.abc import Iterable, Iterator
from itertools import combinations

from otherminds.scenarios.household.base import HouseScenario
from otherminds.sim.household.dynamics.goals import Chore, Demand


def _chores(wording: str, places: Iterable[str], sets: Iterable[Iterable[str]]) -> Iterator[Chore]:
    for *things, last in sets:
        for place in places:
            name = wording.format(place=place, things=f"{', '.join(things)} and {last}")
            yield Chore(name, tuple(Demand(thing, place) for thing in (*things, last)))


_SETTINGS = (
    "plate fork glass napkin",
    "plate fork knife mug",
    "bowl spoon glass napkin",
    "bowl spoon mug cereal",
)
_SNACKS = ("plate cheese biscuits juice", "plate apple knife glass", "bowl biscuits apple milk")
_READING = (
    "book spectacles lamp blanket",
    "book spectacles mug cushion",
    "magazine spectacles lamp cushion",
    "magazine radio mug blanket",
)
_DISHES = ("plate bowl mug glass", "plate mug fork knife", "bowl glass spoon fork", "bowl mug spoon knife")


class ChoresScenario(HouseScenario):
    """Set the table, put away groceries, load the dishwasher, have a snack or read (36 goals)."""

    goals = (
        *_chores(
            "set the {place} with {things}", ("dining table", "kitchen table"), map(str.split, _SETTINGS)
        ),
        *_chores(
            "put away {things}", ["fridge"], combinations(("milk", "cheese", "eggs", "juice", "butter"), 4)
        ),
        *_chores(
            "put away {things}", ["pantry"], combinations(("rice", "pasta", "cereal", "biscuits", "apple"), 4)
        ),
        *_chores("load the dishwasher with {things}", ["dishwasher"], map(str.split, _DISHES)),
        *_chores(
            "have a snack at the {place} with {things}",
            ("coffee table", "nightstand"),
            map(str.split, _SNACKS),
        ),
        *_chores("read on the {place} with {things}", ("sofa", "bed"), map(str.split, _READING)),
    )
