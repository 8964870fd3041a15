"""`construction/blueprint`: many goals that share their first steps.

A 14×14 room holds four blocks in each of four colours, and a 3×3 site at the middle of each wall.
The person wants a base of three blocks in one colour, with one of 11 shapes of three on top in
another, at one site: 528 goals. The site and a colour show early, and the shape only at the end, so
an assistant can lay the base before it knows what goes on it.
"""

from itertools import permutations
from typing import Annotated

from pydantic import Field

from otherminds.scenarios.construction.base import Clutter, Limit, Scattered, Size, compass_zones
from otherminds.sim.construction.board import LETTERS, code
from otherminds.sim.construction.goals import Build

COLOURS, EACH = ("green", "blue", "red", "yellow"), 4
SHAPES = {
    "wall": ("...", "xxx"),
    "left stairs": ("x..", "xx."),
    "right stairs": ("..x", ".xx"),
    "left chair": ("x..", "x.x"),
    "right chair": ("..x", "x.x"),
    "left flag": ("xx.", ".x."),
    "right flag": (".xx", ".x."),
    "left crane": ("xx.", "x.."),
    "right crane": (".xx", "..x"),
    "left tower": (".x.", "xx."),
    "right tower": (".x.", ".xx"),
}


class BlueprintScenario(Scattered):
    """Build a shape in two colours at a site (528 goals)."""

    def __init__(
        self, size: Annotated[Size, Field(ge=13)] = 14, clutter: Clutter = 0.1, limit: Limit = None
    ) -> None:
        zones = compass_zones(size, side=3)
        goals = [
            Build(name, (*(row.replace("x", top) for row in shape), base * 3), zone)
            for base, top in permutations([LETTERS[code(colour) - 1] for colour in COLOURS], 2)
            for name, shape in SHAPES.items()
            for zone in zones
        ]
        super().__init__(size, clutter, zones, COLOURS * EACH, goals, limit or 40 * size)
