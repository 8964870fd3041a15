"""Drawing a house, fast enough to do at every reset of a batch.

Rooms lie on a grid, with doors between them and furniture along their walls. Everything is numbered by
the scenario's roster, which lists one wing after another.
"""

import math
from typing import NamedTuple

import numpy as np

from otherminds.sim.household.houses.catalogue import Piece
from otherminds.sim.household.houses.house import Box, Point
from otherminds.sim.household.houses.placing import DOOR_WIDTH, against_wall, around
from otherminds.sim.household.houses.tables import ROOM, Habits
from otherminds.sim.household.houses.walks import Paths
from otherminds.sim.jit import Array, copy_into, inlined, kernel, portable
from otherminds.sim.streams import below, uniform

ALWAYS = 3
"""So many rooms, the first of each wing, are in every house."""
_LEAST_THINGS = 30
_SHORTEST, _LONGEST = 4.6, 6.0
_EXTRA_DOOR = 0.25
_SLOTS = 8
_BESIDE = ((1, 0), (-1, 0), (0, 1), (0, -1))
_overlaps = portable(Box.overlaps)


class Recipe(NamedTuple):
    """All that a scenario's houses may have."""

    wings: int
    rooms: int
    """In each wing, or 0 to draw their number."""
    secluded: Array
    """The rooms that are private unless they are the way to another."""
    spots: Array
    """Each piece's row of `Tables.spots`."""
    sizes: Array
    """Each piece's width and depth."""
    things: Array
    """Each thing's row of `Tables.things`."""
    needed: Array
    """The things that are always there."""
    wanted: Array
    """Things × furniture: where some goal would have each."""
    habits: Habits
    known: Array
    """For each agent, the chance of knowing at the start where any one thing is."""


class Layout(NamedTuple):
    """What `draw` fills in. Spare doorways come last, in room -1."""

    paths: Paths
    boxes: Array
    """Of each piece, and then of each room."""
    present: Array
    """By thing."""
    cells: Array
    """Scratch, as are the rest: the room, column and row of each cell, in the order of building."""
    grid: Array
    lines: Array
    slots: Array


def blank_layout(recipe: Recipe) -> Layout:
    rooms, pieces = len(recipe.secluded), len(recipe.spots)
    side, most_doors = math.isqrt(rooms - 1) + 1, 2 * rooms - math.ceil(2 * math.sqrt(rooms))
    spots = pieces + rooms + 2 * most_doors
    return Layout(
        Paths(
            np.empty((spots, 2)), np.empty(spots, np.int64), np.empty(spots, np.int64), np.empty(rooms, bool)
        ),
        np.empty((pieces + rooms, 4)),
        np.empty(len(recipe.things), bool),
        np.empty((3, rooms), np.int64),
        np.empty((side, side), np.int64),
        np.empty((2, side + 1)),
        np.empty(_SLOTS, np.int64),
    )


@kernel
def draw(recipe: Recipe, words: Array, layout: Layout) -> None:
    paths, pieces = layout.paths, len(recipe.spots)
    paths.points[:], paths.rooms[:], paths.sources[:], paths.private[:] = 0.0, -1, -1, False
    count = _choose(recipe, words, layout)
    _shuffle(words, layout.cells[0, :count], count)
    spots = _grow(words, layout, count)
    _measure(words, layout, count, pieces)
    for spot in range(len(layout.boxes), spots):
        inside, outside = pieces + paths.rooms[spot], pieces + paths.sources[spot]
        for axis in range(2):  # The middle of the wall between them.
            ours, theirs = layout.boxes[inside, axis], layout.boxes[outside, axis]
            along = round(paths.points[inside, axis], 2)
            paths.points[spot, axis] = along if ours == theirs else max(ours, theirs)
    for room in layout.cells[0, :count]:
        doors = 0
        for spot in range(len(layout.boxes), spots):
            doors += paths.rooms[spot] == room
        paths.private[room] = recipe.secluded[room] and doors == 1
        while not _furnish(recipe, words, layout, room):
            pass


@kernel
def _choose(recipe: Recipe, words: Array, layout: Layout) -> int:
    """Each wing's rooms and things. The rooms are listed in `cells`, and their number is returned."""
    rooms, things, count = len(recipe.secluded) // recipe.wings, len(recipe.things) // recipe.wings, 0
    copy_into(recipe.needed, layout.present)
    for wing in range(recipe.wings):
        left = recipe.rooms if recipe.rooms else ALWAYS + 1 + below(words, rooms - ALWAYS)
        for i in range(rooms):
            if i < ALWAYS or below(words, rooms - i) < left:
                layout.cells[0, count], count, left = wing * rooms + i, count + 1, left - 1
        present, spare = layout.present[wing * things : (wing + 1) * things], 0
        for thing in range(things):
            spare += not present[thing]
        least = max(0, _LEAST_THINGS - (things - spare))
        left = least + below(words, spare - least + 1)
        for thing in range(things):
            if not present[thing]:
                present[thing] = below(words, spare) < left
                spare, left = spare - 1, left - present[thing]
    return count


@kernel
def _shuffle(words: Array, items: Array, count: int) -> None:
    """Deal the first `count` at random."""
    for i in range(count):
        other = i + below(words, len(items) - i)
        items[i], items[other] = items[other], items[i]


@kernel
def _grow(words: Array, layout: Layout, count: int) -> int:
    """Add each room beside an earlier one, within a square, with a door to it and perhaps to others.

    Returns the number of spots, doorways and all.
    """
    rooms, xs, ys, grid = layout.cells[0], layout.cells[1], layout.cells[2], layout.grid
    paths, side, built, spots = layout.paths, int(math.sqrt(count - 1)) + 1, 1, len(layout.boxes)
    grid[:], xs[0], ys[0] = -1, below(words, side), below(words, side)
    grid[xs[0], ys[0]] = rooms[0]
    while built < count:
        parent, (across, down) = below(words, built), _BESIDE[below(words, len(_BESIDE))]
        x, y, room = xs[parent] + across, ys[parent] + down, rooms[built]
        if not (0 <= x < side and 0 <= y < side) or grid[x, y] >= 0:
            continue
        for across, down in _BESIDE:
            near = grid[x + across, y + down] if 0 <= x + across < side and 0 <= y + down < side else -1
            if near == rooms[parent] or (near >= 0 and uniform(words) < _EXTRA_DOOR):
                paths.rooms[spots] = paths.sources[spots + 1] = near
                paths.sources[spots] = paths.rooms[spots + 1] = room
                spots += 2
        grid[x, y], xs[built], ys[built], built = room, x, y, built + 1
    return spots


@kernel
def _measure(words: Array, layout: Layout, count: int, pieces: int) -> None:
    """Give each column of the grid a width and each row a depth, and so each room its box."""
    for axis in range(2):
        places, lines = layout.cells[1 + axis, :count], layout.lines[axis]
        first = last = places[0]
        for place in places:
            first, last = min(first, place), max(last, place)
        lines[first] = 0
        for line in range(first, last + 1):
            lines[line + 1] = round(lines[line] + _SHORTEST + (_LONGEST - _SHORTEST) * uniform(words), 1)
        for cell in range(count):
            room, start = layout.cells[0, cell], lines[places[cell]]
            spot, length = pieces + room, round(lines[places[cell] + 1] - start, 1)
            layout.boxes[spot, axis], layout.boxes[spot, 2 + axis] = start, length
            layout.paths.points[spot, axis] = start + length / 2
            layout.paths.rooms[spot] = layout.paths.sources[spot] = room


@kernel
def _furnish(recipe: Recipe, words: Array, layout: Layout, room: int) -> bool:
    """Deal the room's pieces to places on either side of where doors would be. Fail if one is in the way."""
    paths, slots, middle, dealt = layout.paths, layout.slots, len(recipe.spots) + room, 0
    for slot in range(_SLOTS):
        slots[slot] = slot
    _shuffle(words, slots, len(slots))
    for piece in range(len(recipe.spots)):
        if recipe.spots[piece, ROOM] != room:
            continue
        slot, size = slots[dealt], Piece(recipe.sizes[piece, 0], recipe.sizes[piece, 1], 0.0, False, False)
        aside = (1 if slot & 4 else -1) * (DOOR_WIDTH + size.width + 0.1) / 2
        box, stand = against_wall(
            _box(layout, middle), size, slot & 3, paths.points[middle, slot & 1] + aside
        )
        for other in range(piece - dealt, piece):
            if _in_the_way(box, stand, _box(layout, other), (paths.points[other, 0], paths.points[other, 1])):
                return False
        for i in range(4):
            layout.boxes[piece, i] = box[i]
        paths.points[piece, 0], paths.points[piece, 1] = stand
        paths.rooms[piece], paths.sources[piece], dealt = room, room, dealt + 1
    return True


@kernel
def _in_the_way(box: Box, stand: Point, other: Box, other_stand: Point) -> bool:
    for ours in (box, around(stand)):
        if _overlaps(ours, other) or _overlaps(ours, around(other_stand)):
            return True
    return False


@inlined
def _box(layout: Layout, spot: int) -> Box:
    return Box(layout.boxes[spot, 0], layout.boxes[spot, 1], layout.boxes[spot, 2], layout.boxes[spot, 3])
