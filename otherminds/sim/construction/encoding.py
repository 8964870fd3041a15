"""A board as an observation: planes over the map, then each agent's load and last action.

The planes are the walls, the zones, the blocks of each colour in use, and each agent. A carried
block shows on its carrier's cell.
"""

import numpy as np

from otherminds.sim.construction.board import CELLS, COUNT, FLOOR, GRID, LOADS, STRIDE
from otherminds.sim.construction.rules import ACTIONS
from otherminds.sim.jit import Array, int64, kernel

WALL_PLANE, ZONE_PLANE, FIRST_COLOUR_PLANE = range(3)
_ACTIONS = len(ACTIONS)


@kernel
def encode(board: Array, zones: Array, ranks: Array, last: Array, out: Array) -> None:
    """Write into zeros. `ranks[code]` is a colour's place among those in use, and `ranks[0]` their number.

    `zones` are the zones' places in a plane, and `last` is each agent's last action, or -1.
    """
    stride, colours, agents = int64(board[STRIDE]), ranks[0], board[COUNT]
    width, height = stride - 2, (len(board) - GRID) // stride - 2
    area = width * height
    for y in range(height):
        row = board[GRID + (y + 1) * stride + 1 :]
        for x in range(width):  # Floor writes its 0 in the walls' plane, which saves a branch.
            coloured = FIRST_COLOUR_PLANE + ranks[np.uint64(max(row[x], FLOOR))]
            plane = coloured if row[x] > FLOOR else WALL_PLANE
            out[np.uint64(plane * area + y * width + x)] = row[x] != FLOOR
    for place in zones:
        out[ZONE_PLANE * area + place] = 1
    loads = (FIRST_COLOUR_PLANE + colours + agents) * area
    for agent in range(agents):
        y, x = divmod(board[CELLS + agent] - GRID, stride)
        place, load = (y - 1) * width + x - 1, board[LOADS + agent]
        out[(FIRST_COLOUR_PLANE + colours + agent) * area + place] = 1
        if load:
            out[(FIRST_COLOUR_PLANE + ranks[load]) * area + place] = 1
            out[loads + agent * colours + ranks[load]] = 1
        if last[agent] >= 0:
            out[loads + agents * colours + agent * _ACTIONS + last[agent]] = 1


@kernel
def encode_all(boards: Array, zones: Array, ranks: Array, last: Array, out: Array) -> None:
    for i in range(len(boards)):
        encode(boards[i], zones, ranks, last[i], out[i])
