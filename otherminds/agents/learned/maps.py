"""Reading planes over a map from where the agent stands.

The first plane is the walls, and the last ones are the agents, in order. What comes out is a window round
the agent, where each agent stands, and a row for each cell that any plane but the walls marks. Nothing here
is learned, and nothing knows of routes or goals.
"""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from otherminds.sim.jit import Array, kernel

REACH, WAVES = 3, 3
"""The cells that the window shows to each side, and the cosines that stand for each coordinate."""
_SIDE, _PLACE, _OFFSET = 2 * REACH + 1, 2 * WAVES, 9
_STRIDE = 4.0
"""Distances are given in so many cells."""


class Map(NamedTuple):
    first: int
    """Where its planes start in a flat observation."""
    planes: int
    height: int
    width: int
    agents: int

    @property
    def size(self) -> int:
        return self.planes * self.height * self.width

    @property
    def window_cells(self) -> int:
        return _SIDE**2

    @property
    def places_size(self) -> int:
        return self.agents * _PLACE

    @property
    def row_size(self) -> int:
        """A row starts with a 1, where it is in use, in place of the walls."""
        return self.planes + _PLACE + _OFFSET


def first_map(shapes: Iterable[tuple[int, ...]], agents: int) -> Map | None:
    """Of the parts of an observation, the first that has three axes, and a plane besides the agents'."""
    first = 0
    for shape in shapes:
        if len(shape) == 3 and shape[0] > agents:
            return Map(first, shape[0], shape[1], shape[2], agents)
        first += math.prod(shape)
    return None


def surroundings(layout: Map) -> Array:
    """For each cell, the nine round it, with itself in the middle. Beyond the map is the cell at its edge."""
    cells = np.pad(np.arange(layout.height * layout.width).reshape(layout.height, -1), 1, "edge")
    return np.lib.stride_tricks.sliding_window_view(cells, (3, 3)).reshape(-1, 9).copy()


def read_map(layout: Map, observations: Array, seats: Array, cells: int) -> tuple[Array, Array, Array]:
    """The windows, the agents' places and the rows. Of more marked cells than `cells`, the nearest count."""
    count, area = len(observations), layout.height * layout.width
    windows = np.zeros((count, layout.planes, layout.window_cells), np.float32)
    places = np.zeros((count, layout.places_size), np.float32)
    rows = np.zeros((count, cells, layout.row_size), np.float32)
    down, across = np.divmod(np.arange(area), layout.width)
    angles = np.pi * np.stack([(across + 0.5) / layout.width, (down + 0.5) / layout.height], 1)
    waves = np.cos(angles[:, :, None] * np.arange(1, WAVES + 1)).reshape(area, -1).astype(np.float32)
    work = np.empty(area, np.float32), np.empty(cells, np.int64), np.empty(layout.agents, np.int64)
    _read(layout, observations, seats, waves, work, windows, places, rows)
    return windows, places, rows


@kernel
def _read(
    layout: Map,
    observations: Array,
    seats: Array,
    waves: Array,
    work: tuple[Array, Array, Array],
    windows: Array,
    places: Array,
    rows: Array,
) -> None:
    (marks, chosen, spots), width, area = work, layout.width, layout.height * layout.width
    for i in range(len(observations)):
        planes = observations[i, layout.first :]
        for agent in range(layout.agents):
            plane, spots[agent] = planes[(layout.planes - layout.agents + agent) * area :], 0
            for cell in range(area):
                if plane[cell] > 0:
                    spots[agent] = cell
                    for wave in range(_PLACE):
                        places[i, agent * _PLACE + wave] = waves[cell, wave]
                    break
        seat = min(seats[i], layout.agents - 1)
        own, partner = spots[seat], spots[min(1 if seat == 0 else 0, layout.agents - 1)]
        _window(layout, planes, own, windows[i])
        for slot in range(_nearest(layout, planes, own, marks, chosen)):
            cell, row = chosen[slot], rows[i, slot]
            row[0] = 1
            for number in range(1, layout.planes):
                row[number] = planes[number * area + cell]
            for wave in range(_PLACE):
                row[layout.planes + wave] = waves[cell, wave]
            across, down, offset = cell % width - own % width, cell // width - own // width, row[-_OFFSET:]
            offset[0], offset[1], offset[2], offset[3] = across > 0, across < 0, down > 0, down < 0
            offset[4], offset[5], offset[6] = across / _STRIDE, down / _STRIDE, cell == own
            offset[7], offset[8] = _apart(cell, own, width) / _STRIDE, _apart(cell, partner, width) / _STRIDE


@kernel
def _window(layout: Map, planes: Array, own: int, out: Array) -> None:
    """Beyond the map is wall."""
    top, left = own // layout.width - REACH, own % layout.width - REACH
    first, last = max(left, 0), min(left + _SIDE, layout.width)
    out[0, :] = 1
    for plane in range(layout.planes):
        for y in range(max(top, 0), min(top + _SIDE, layout.height)):
            source = planes[(plane * layout.height + y) * layout.width + first :]
            target = out[plane, (y - top) * _SIDE + first - left :]
            for x in range(last - first):
                target[x] = source[x]


@kernel
def _nearest(layout: Map, planes: Array, own: int, marks: Array, chosen: Array) -> int:
    """List as many of the marked cells as there is room for, and return how many that is."""
    area, count = len(marks), 0
    marks[:] = 0
    for number in range(1, layout.planes):
        plane = planes[number * area :]
        for cell in range(area):
            marks[cell] += plane[cell]
    for cell in range(area):
        if marks[cell] == 0:
            continue
        if count < len(chosen):
            chosen[count] = cell
            count += 1
        else:
            _displace(chosen, cell, own, layout.width)
    return count


@kernel
def _displace(chosen: Array, cell: int, own: int, width: int) -> None:
    """Put the cell in place of the farthest one, if it is nearer."""
    farthest = 0
    for slot in range(len(chosen)):
        if _apart(chosen[slot], own, width) > _apart(chosen[farthest], own, width):
            farthest = slot
    if _apart(cell, own, width) < _apart(chosen[farthest], own, width):
        chosen[farthest] = cell


@kernel
def _apart(cell: int, other: int, width: int) -> int:
    return abs(cell % width - other % width) + abs(cell // width - other // width)
