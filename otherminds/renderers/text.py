"""A state as text for a terminal."""

from functools import singledispatch

from otherminds.renderers.construction.terminal import coloured_map
from otherminds.sim.construction.world import Construction
from otherminds.sim.view import State
from otherminds.sim.world import World


@singledispatch
def ansi(world: World, state: State) -> str:
    """The state in colour, or in the world's own words if it has no look of its own."""
    return world.describe(state)


ansi.register(Construction, coloured_map)
