"""The houses of a batch: tables stacked in rows, and a new house built straight into one of them."""

from typing import NamedTuple

import numpy as np

from otherminds.sim.household.houses import layouts, walks
from otherminds.sim.household.houses.body import same_room, straight_lines
from otherminds.sim.household.houses.layouts import Layout, Recipe
from otherminds.sim.household.houses.tables import ROOM, Tables, chart, usual_places
from otherminds.sim.jit import Array, inlined, kernel


class Site(NamedTuple):
    """Scratch space for building."""

    layout: Layout
    metres: Array
    walks: tuple[Array, Array]
    shares: Array


def new_site(recipe: Recipe) -> Site:
    layout = layouts.blank_layout(recipe)
    spots, kinds = len(layout.paths.rooms), recipe.habits.weights.shape[1]
    return Site(layout, np.empty((spots, spots)), walks.scratch(spots), np.empty(kinds))


def blank_houses(recipe: Recipe, like: Tables, count: int) -> Tables:
    """Each has room for as many doorways as any can have. All share their actions."""
    spots = len(layouts.blank_layout(recipe).paths.rooms)
    return like._replace(
        spots=np.zeros((count, spots, like.spots.shape[1]), like.spots.dtype),
        ways=np.zeros((count, *like.ways.shape[:2], spots, spots), like.ways.dtype),
        sight=np.zeros((count, spots, spots), like.sight.dtype),
        things=np.zeros((count, *like.things.shape), like.things.dtype),
        usual=np.zeros((count, *like.usual.shape), like.usual.dtype),
    )


@inlined
def house_of(houses: Tables, env: int) -> Tables:
    spots, ways, sight, things, usual, actions, firsts, overlook = houses
    return Tables(spots[env], ways[env], sight[env], things[env], usual[env], actions, firsts, overlook)


@kernel
def build(recipe: Recipe, words: Array, site: Site, house: Tables) -> None:
    """Draw a house, and fill in the tables that `tabulate` would give it with a geometric body."""
    layouts.draw(recipe, words, site.layout)
    paths, pieces = site.layout.paths, len(recipe.spots)
    for spot in range(len(paths.rooms)):
        for column in range(house.spots.shape[1] if spot < pieces else 0):
            house.spots[spot, column] = recipe.spots[spot, column] * (paths.rooms[spot] >= 0)
        house.spots[spot, ROOM] = paths.rooms[spot]
    for thing in range(len(house.things)):
        for column in range(house.things.shape[1]):
            house.things[thing, column] = recipe.things[thing, column] * site.layout.present[thing]
    straight_lines(paths.points, site.metres)
    same_room(paths.rooms, house.sight)
    chart(paths, site.metres, site.metres, pieces, site.walks, house.ways)
    usual_places(recipe.habits, site.shares, house)
