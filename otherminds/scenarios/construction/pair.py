"""`construction/pair`: a first task in goal inference.

A 10×10 room holds one block of each of the eight colours, no two touching. The person wants two of
them side by side, which makes 28 goals. It takes about ten steps, and leaves little to help with.
"""

from itertools import combinations
from typing import Annotated

from pydantic import Field

from otherminds.scenarios.construction.base import Clutter, Limit, Scattered, Size
from otherminds.sim.construction.board import COLOURS
from otherminds.sim.construction.goals import Pair


class PairScenario(Scattered):
    """Bring two colours together (28 goals)."""

    def __init__(
        self, size: Annotated[Size, Field(ge=8)] = 10, clutter: Clutter = 0.1, limit: Limit = None
    ) -> None:
        goals = [Pair(first, second) for first, second in combinations(COLOURS, 2)]
        super().__init__(size, clutter, (), COLOURS, goals, limit or 10 * size, apart=True)
