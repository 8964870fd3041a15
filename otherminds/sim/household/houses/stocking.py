"""Drawing how things stand in a drawn house: where they are, who is where, and who knows what."""

from otherminds.sim.household.dynamics.scene import AGENTS, EARLIER, MET, SPOT, TRUTH, WHEN, WHERE, at
from otherminds.sim.household.houses.layouts import Recipe
from otherminds.sim.household.houses.tables import PRESENT, ROOM, Tables
from otherminds.sim.jit import Array, int64, kernel
from otherminds.sim.streams import below, uniform, weighted_index


@kernel
def stock(recipe: Recipe, house: Tables, private: Array, words: Array, scene: Array) -> None:
    """Fill a blank scene, as it is before anyone has looked round.

    No thing starts where any goal wants it, each that can be dirty is, and nobody is in a private room.
    """
    things, pieces = house.usual.shape
    for thing in range(things):
        if house.things[thing, PRESENT]:
            place = -1
            while place < 0 or recipe.wanted[thing, place]:
                place = weighted_index(house.usual[thing], int64(-1), uniform(words))
            scene[TRUTH, WHERE, thing], scene[TRUTH, WHEN, thing] = place, EARLIER
            for agent in range(len(recipe.known)):
                if uniform(words) < recipe.known[agent]:
                    scene[agent, WHERE, thing], scene[agent, WHEN, thing] = place, EARLIER
    for agent in range(len(recipe.known)):
        room = -1
        while room < 0 or private[room]:
            room = house.spots[pieces + below(words, len(private)), ROOM]
        for sheet in range(len(scene)):
            scene[sheet, AGENTS, at(agent, SPOT)], scene[sheet, AGENTS, at(agent, MET)] = (
                pieces + room,
                EARLIER,
            )
