"""A house as kernels hold it.

Agents walk from *spot* to spot. The spots are each piece of furniture, then the middle of each room,
then each doorway twice over, once as the way into each of its rooms.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse.csgraph import shortest_path

from otherminds.sim.household.body import STRIDE, Body
from otherminds.sim.household.house import House, Roster
from otherminds.sim.jit import Array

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
    things: Array
    usual: Array
    """Things × furniture: where each is, for all that anyone knows who hasn't seen it."""
    actions: Array
    firsts: Array


def spot_points(house: House, roster: Roster) -> tuple[Array, Array, Array]:
    """Each spot's point and room, and the room from which it is reached."""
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
    return np.array(points), np.array(inside), np.array(source)


def tabulate(house: House, roster: Roster, body: Body, actions: Array, firsts: Array) -> Tables:
    points, rooms, sources = spot_points(house, roster)
    spots = np.zeros((len(rooms), TAP + 1), np.int32)
    spots[:, ROOM] = rooms
    for piece in house.furniture:
        spots[roster.furniture.index(piece.name), CONTAINER:] = piece.container, piece.tap

    ticks = np.maximum(1, np.ceil(body.metres(points, rooms) / STRIDE))
    joined = (rooms[:, None] == sources) & (rooms[:, None] >= 0)
    private = np.isin(rooms, [roster.rooms.index(room.name) for room in house.rooms if room.private])
    crow = np.ceil(np.linalg.norm(points[:, None] - points, axis=-1) / STRIDE)
    anyone = [*_ways(ticks * joined, points), crow]
    assistant = [*_ways(ticks * (joined & ~private), points), crow] if private.any() else anyone

    things = np.zeros((len(roster.things), PRIVATE + 1), np.int32)
    for thing in house.things:
        things[roster.things.index(thing.name)] = True, thing.can_be, thing.private
    ways = np.array([anyone, assistant], np.int16)
    return Tables(
        spots, ways, body.sight(points, rooms), things, usual_places(house, roster), actions, firsts
    )


def usual_places(house: House, roster: Roster) -> Array:
    """The usual kinds of furniture are likely in the ratio 3 : 2 : 1, and any later ones as the third."""
    columns: dict[str, list[int]] = {}
    for piece in house.furniture:
        columns.setdefault(piece.kind, []).append(roster.furniture.index(piece.name))
    usual, anywhere = np.zeros((len(roster.things), len(roster.furniture))), np.zeros(len(roster.furniture))
    anywhere[[column for kind in columns.values() for column in kind]] = 1 / len(house.furniture)
    for thing in house.things:
        row = usual[roster.things.index(thing.name)]
        for rank, kind in enumerate(thing.usual):
            for column in columns.get(kind, ()):
                row[column] = max(1, 3 - rank) / len(columns[kind])
    totals = usual.sum(axis=1, keepdims=True)
    return np.where(
        totals > 0, (1 - _ELSEWHERE) * usual / np.maximum(totals, 1) + _ELSEWHERE * anywhere, anywhere
    )


def _ways(edges: Array, points: Array) -> tuple[Array, Array]:
    """The ticks between spots, and the next spot on the way.

    A small toll on each leg keeps walks direct. It varies a little with where the leg ends, so that
    geometry settles ties between walks, and a recording replays whatever the order of the search.
    """
    toll = (1 + np.sin(points @ [1.0, np.sqrt(2)]) / 4) / 1024
    lengths, before = shortest_path((edges + (edges > 0) * toll).T, "D", return_predecessors=True)
    return np.minimum(lengths.T, FAR).astype(np.int16), np.maximum(before.T, -1)
