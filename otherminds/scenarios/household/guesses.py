"""What someone supposes, who doesn't know where things are."""

from random import Random

from otherminds.sim.household.world import Household


def guesses(world: Household, rng: Random, chance: float) -> dict[str, str]:
    """Each thing has this chance of a guess, which is one of its usual places whatever the truth."""
    roster, guessed = world.roster, {}
    for thing in world.house.things:
        weights = world.tables.usual[roster.things.index(thing.name)].tolist()
        if rng.random() < chance:
            [guessed[thing.name]] = rng.choices(roster.furniture, weights)
    return guessed
