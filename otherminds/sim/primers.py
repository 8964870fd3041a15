"""Each world's primer. The worlds don't import theirs, since only programs in Python need one."""

from otherminds.sim.programs.primer import Primer
from otherminds.sim.world import World


def primer_of(world: World) -> Primer:
    from otherminds.sim.construction.primer import GridPrimer
    from otherminds.sim.construction.world import Construction
    from otherminds.sim.household.programs.primer import HousePrimer
    from otherminds.sim.household.world import Household

    if isinstance(world, Construction):
        return GridPrimer(world)
    return HousePrimer(world) if isinstance(world, Household) else Primer(world)
