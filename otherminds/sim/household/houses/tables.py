"""A house as kernels hold it.

Agents walk from *spot* to spot. The spots are each piece of furniture, then the middle of each room,
then each doorway twice over, once as the way into each of its rooms.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from otherminds.sim.household.dynamics.scene import copy_sheet
from otherminds.sim.household.houses.body import STRIDE, Survey, same_room, straight_lines
from otherminds.sim.household.houses.house import House, Roster
from otherminds.sim.household.houses.walks import Paths, crow_flies, scratch, shortest_walks
from otherminds.sim.jit import Array, boolean, int64, kernel

FAR = 10_000
ROOM, CONTAINER, TAP = range(3)
"""Columns of `spots`. A spot that this house lacks is in room -1."""
PRESENT, CAN_BE, PRIVATE = range(3)
"""Columns of `things`."""
TICKS, NEXT, CROW = range(3)
"""Layers of `ways`."""

_ELSEWHERE = 0.05
"""The chance that a thing is in none of its usual places."""


class Tables(NamedTuple):
    spots: Array
    ways: Array
    """Anyone or the assistant × layer × from × to. The assistant's ways cross no private room."""
    sight: Array
    """Spots × spots: whether they share a room, and so are in earshot, and in sight unless overlooked."""
    things: Array
    usual: Array
    """Things × furniture: where each is, for all that anyone knows who hasn't seen it."""
    actions: Array
    firsts: Array
    overlook: float = 0.0
    """Above 0 where agents see through cameras. `overlooking` says how it is used."""


class Habits(NamedTuple):
    """Where things tend to be, whatever furniture a house has."""

    kinds: Array
    """The number of each piece's kind."""
    weights: Array
    """Things × kinds."""


def spot_points(house: House, roster: Roster) -> Paths:
    rooms, number = (
        {room.name: room for room in house.rooms},
        {name: i for i, name in enumerate(roster.rooms)},
    )
    pieces, absent = {piece.name: piece for piece in house.furniture}, ((0.0, 0.0), -1, -1)
    spots = [
        (pieces[name].stand, *[number[pieces[name].room]] * 2) if name in pieces else absent
        for name in roster.furniture
    ]
    spots += [(rooms[name].box.centre, i, i) if name in rooms else absent for name, i in number.items()]
    for door in house.doors:
        first, second = (number[name] for name in door.rooms)
        spots += [(door.at, first, second), (door.at, second, first)]
    points, inside, source = zip(*spots, strict=True)
    private = [name in rooms and rooms[name].private for name in roster.rooms]
    return Paths(np.array(points, float), np.array(inside), np.array(source), np.array(private))


def tabulate(house: House, roster: Roster, survey: Survey | None, actions: Array, firsts: Array) -> Tables:
    paths, pieces = spot_points(house, roster), {piece.name: piece for piece in house.furniture}
    points, rooms, count = paths.points, paths.rooms, len(paths.rooms)
    spots = np.zeros((count, TAP + 1), np.int32)
    spots[:, ROOM] = rooms
    for number, name in enumerate(roster.furniture):
        if piece := pieces.get(name):
            spots[number, CONTAINER], spots[number, TAP] = piece.container, piece.tap
    features = {thing.name: (True, thing.can_be, thing.private) for thing in house.things}
    things = np.array([features.get(name, (0, 0, 0)) for name in roster.things], np.int32).reshape(-1, 3)

    ways, straight = np.empty((2, CROW + 1, count, count), np.int16), np.empty((count, count))
    sight, scale = np.empty((count, count), bool), STRIDE / survey.stride if survey else 1.0
    straight_lines(points, straight)
    same_room(rooms, sight)
    metres, straight = scale * (survey.metres if survey else straight), scale * straight
    chart(paths, np.ascontiguousarray(metres, float), straight, len(roster.furniture), scratch(count), ways)
    usual = np.empty((len(roster.things), len(roster.furniture)))
    tables = Tables(spots, ways, sight, things, usual, actions, firsts)
    kinds = {piece.name: piece.kind for piece in house.furniture}
    known = habits(roster, kinds, {thing.name: thing.usual for thing in house.things})
    usual_places(known, np.empty(known.weights.shape[1]), tables)
    return tables


def habits(roster: Roster, kinds: Mapping[str, str], usual: Mapping[str, Sequence[str]]) -> Habits:
    """The usual kinds of furniture are likely in the ratio 3 : 2 : 1, and any later ones as the third."""
    numbers = {kind: i for i, kind in enumerate(dict.fromkeys(map(kinds.get, roster.furniture)))}
    weights = np.zeros((len(roster.things), len(numbers)))
    for thing, name in enumerate(roster.things):
        for rank, kind in enumerate(usual.get(name, ())):
            if kind in numbers:
                weights[thing, numbers[kind]] = max(1, 3 - rank)
    return Habits(np.array([numbers[kinds.get(name)] for name in roster.furniture], np.int64), weights)


@kernel
def chart(
    paths: Paths, metres: Array, straight: Array, pieces: int, work: tuple[Array, Array], ways: Array
) -> None:
    """Fill in `ways` from a body's `metres`, and from those of `straight` lines."""
    far, any_private = int64(FAR), False
    shortest_walks(paths, metres, pieces, boolean(False), far, work, ways[0, TICKS], ways[0, NEXT])
    crow_flies(straight, ways[0, CROW])
    for layer in range(CROW + 1):
        copy_sheet(ways[0, layer], ways[1, layer])
    for private in paths.private:
        any_private |= private
    if any_private:
        shortest_walks(paths, metres, pieces, boolean(True), far, work, ways[1, TICKS], ways[1, NEXT])


@kernel
def usual_places(known: Habits, shares: Array, house: Tables) -> None:
    """Fill in `house.usual`. Pieces of one kind share its weight, and `shares` has room for each kind."""
    (things, pieces), furnished = house.usual.shape, 0
    shares[:] = 0
    for piece in range(pieces):
        shares[known.kinds[piece]] += house.spots[piece, ROOM] >= 0
        furnished += house.spots[piece, ROOM] >= 0
    for kind in range(len(shares)):
        shares[kind] = 1 / max(shares[kind], 1)
    for thing in range(things):
        row, total = house.usual[thing], 0.0
        for piece in range(pieces):
            kind, both = known.kinds[piece], house.things[thing, PRESENT] * (house.spots[piece, ROOM] >= 0)
            row[piece] = both * known.weights[thing, kind] * shares[kind]
            total += row[piece]
        scale, anywhere = ((1 - _ELSEWHERE) / total, _ELSEWHERE) if total > 0 else (0.0, 1.0)
        for piece in range(pieces):
            row[piece] = scale * row[piece] + anywhere / furnished * (house.spots[piece, ROOM] >= 0)
