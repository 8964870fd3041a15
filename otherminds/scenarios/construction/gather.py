"""`construction/gather`: the standard task.

A 12×12 room holds three blocks in each of four colours, and a 2×2 zone at the middle of each wall.
The person wants every block of one colour in one zone, which makes 16 goals. The colour shows when
they lift a block, and the zone as they carry it.
"""

from typing import Annotated

from pydantic import Field

from otherminds.scenarios.construction.base import Clutter, Limit, Scattered, Size, compass_zones
from otherminds.sim.construction.goals import Gather

COLOURS, EACH = ("green", "blue", "red", "yellow"), 3


class GatherScenario(Scattered):
    """Bring every block of one colour to one zone (16 goals)."""

    def __init__(
        self, size: Annotated[Size, Field(ge=10)] = 12, clutter: Clutter = 0.12, limit: Limit = None
    ) -> None:
        zones = compass_zones(size, side=2)
        goals = [Gather(colour, EACH, zone) for colour in COLOURS for zone in zones]
        super().__init__(size, clutter, zones, COLOURS * EACH, goals, limit or 20 * size)
