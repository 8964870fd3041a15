"""Which lookout each world has."""

from functools import singledispatch

from otherminds.sim.agent import Briefing
from otherminds.sim.construction.lookout import GridLookout
from otherminds.sim.construction.world import Construction
from otherminds.sim.cues.lookout import Lookout
from otherminds.sim.cues.plain import PlainLookout
from otherminds.sim.household.inference.lookout import HouseLookout
from otherminds.sim.household.world import Household
from otherminds.sim.world import World


@singledispatch
def lookout_of(world: World, briefing: Briefing) -> Lookout:
    return PlainLookout(world, briefing)


lookout_of.register(Construction, GridLookout)
lookout_of.register(Household, HouseLookout)
