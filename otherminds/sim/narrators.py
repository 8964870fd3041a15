"""Who puts each world's choices into words."""

from functools import partial

from otherminds.sim.choices import Narrator, plain_choice
from otherminds.sim.construction.narrator import grid_choice
from otherminds.sim.construction.world import Construction
from otherminds.sim.household.narrator import HouseNarrator
from otherminds.sim.household.world import Household
from otherminds.sim.world import World


def narrator_of(world: World, agent: int) -> Narrator:
    if isinstance(world, Household):
        return HouseNarrator(world, agent)
    return partial(grid_choice if isinstance(world, Construction) else plain_choice, world, agent)
