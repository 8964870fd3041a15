"""A board as an observation: planes over the map, then each agent's load and last action.

The planes are the walls, the zones, the blocks of each colour in use, and each agent. A carried
block shows on its carrier's cell.
"""

from collections.abc import Sequence

import numpy as np

from otherminds.sim.construction.board import CELLS, COLOURS, COUNT, FLOOR, GRID, LOADS, STRIDE, WALL, code
from otherminds.sim.construction.rules import ACTIONS
from otherminds.sim.jit import Array, int64, kernel

WALL_PLANE, ZONE_PLANE, FIRST_COLOUR_PLANE = range(3)
_ACTIONS = len(ACTIONS)
_SHOWN = np.array([thing != FLOOR for thing in range(WALL, len(COLOURS) + 1)], np.float32)
"""By what lies on a cell, less `WALL`. Floor writes a 0 in the walls' plane, which saves a branch."""


def planes_for(colours: Sequence[str]) -> Array:
    """The plane of each thing, in the order of `_SHOWN`, and then the first agent's."""
    planes = np.full(len(_SHOWN) + 1, WALL_PLANE, np.int64)
    for plane, place in enumerate([*(code(colour) - WALL for colour in colours), -1], FIRST_COLOUR_PLANE):
        planes[place] = plane
    return planes


@kernel
def encode(board: Array, zones: Array, planes: Array, last: Array, out: Array) -> None:
    """Write into zeros. `zones` are places in a plane, and `last` is each agent's last action, or -1."""
    stride, colours, agents = int64(board[STRIDE]), planes[-1] - FIRST_COLOUR_PLANE, board[COUNT]
    width, height = stride - 2, (len(board) - GRID) // stride - 2
    area = width * height
    for y in range(height):
        row = board[GRID + (y + 1) * stride + 1 :]
        for x in range(width):
            thing = np.uint64(row[x] - WALL)
            out[np.uint64(planes[thing] * area + y * width + x)] = _SHOWN[thing]
    for place in zones:
        out[ZONE_PLANE * area + place] = 1
    loads = (planes[-1] + agents) * area
    for agent in range(agents):
        y, x = divmod(board[CELLS + agent] - GRID, stride)
        place, load = (y - 1) * width + x - 1, board[LOADS + agent]
        out[(planes[-1] + agent) * area + place] = 1
        if load:
            out[planes[load - WALL] * area + place] = 1
            out[loads + agent * colours + planes[load - WALL] - FIRST_COLOUR_PLANE] = 1
        if last[agent] >= 0:
            out[loads + agents * colours + agent * _ACTIONS + last[agent]] = 1


@kernel
def encode_all(boards: Array, zones: Array, planes: Array, last: Array, out: Array) -> None:
    for i in range(len(boards)):
        encode(boards[i], zones, planes, last[i], out[i])
