"""Construction, for programs in Python."""

from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from otherminds.sim.construction.board import COLOURS, LETTERS, WALL, Board
from otherminds.sim.construction.world import Construction
from otherminds.sim.programs.primer import Observation, Primer

_RULES = """\
The person walks on a grid. A cell is a tuple (x, y), with x running right and y down. The actions are \
"stay", "right", "left", "down", "up" and "interact". A move fails into a wall or another agent, and into a \
block while carrying one. "interact" picks up the block on the person's own cell, or drops the carried one."""

_FIELDS = {
    "position": "the person's cell",
    "carrying": 'the colour of the carried block, such as "green", or None',
    "blocks": "a dict from cell to colour, of the blocks on the floor, in reading order",
    "walls": "the set of wall cells",
    "others": "the list of other agents' cells",
    "zones": "a dict from each named area to the list of its cells",
    "width": "of the map",
    "height": "of the map",
}

_HELPERS = '''
MOVES = {"right": (1, 0), "left": (-1, 0), "down": (0, 1), "up": (0, -1)}
OPPOSITE = {"right": "left", "left": "right", "down": "up", "up": "down"}
CLOCKWISE = {"up": "right", "right": "down", "down": "left", "left": "up"}
ANTICLOCKWISE = {"up": "left", "left": "down", "down": "right", "right": "up"}

def moved(cell, move):
    """The cell one move on."""
    return (cell[0] + MOVES[move][0], cell[1] + MOVES[move][1])

def is_floor(obs, cell):
    """Whether the cell is on the map and no wall."""
    return 0 <= cell[0] < obs["width"] and 0 <= cell[1] < obs["height"] and tuple(cell) not in obs["walls"]

def wall_ahead(obs, move):
    """Whether that move would hit a wall."""
    return not is_floor(obs, moved(obs["position"], move))

def distance(a, b):
    """The Manhattan distance between two cells."""
    return abs(a[0] - b[0]) + abs(a[1] - b[1])

def blocks_of(obs, colour):
    """The list of cells that hold a block of that colour."""
    return [cell for cell, found in obs["blocks"].items() if found == colour]

def nearest(obs, cells):
    """The one of the cells that is nearest to the person, or None."""
    return min(cells, key=lambda cell: distance(obs["position"], cell), default=None)

def corners(obs):
    """The floor's four corner cells, clockwise from the top left."""
    floor = [(x, y) for x in range(obs["width"]) for y in range(obs["height"]) if (x, y) not in obs["walls"]]
    signs = ((1, 1), (-1, 1), (-1, -1), (1, -1))
    return [min(floor, key=lambda cell: sx * cell[0] + sy * cell[1]) for sx, sy in signs]

def step_toward(obs, target, block_cost=1):
    """The first move of a cheapest path to the cell, by A*. It is "stay" on arrival or with no path."""
    here, target, blocks = obs["position"], tuple(target), obs["blocks"]
    shut = set(obs["others"]) | set(blocks if obs["carrying"] else ())
    queue, costs, firsts = [(0, here)], {here: 0}, {here: None}
    while queue:
        cell = heapq.heappop(queue)[1]
        if cell == target:
            return firsts[cell] or "stay"
        for move in MOVES:
            onward = moved(cell, move)
            cost = costs[cell] + (block_cost if onward in blocks else 1)
            if cost < costs.get(onward, cost + 1) and onward not in shut and is_floor(obs, onward):
                costs[onward], firsts[onward] = cost, firsts[cell] or move
                heapq.heappush(queue, (cost + distance(onward, target), onward))
    return "stay"
'''


class GridPrimer(Primer):
    world: Construction
    rules, fields, helpers = _RULES, _FIELDS, _HELPERS

    def observe(self, agent: int, belief: Board, senses: Any) -> Observation:
        agents, blocks = belief.agents, sorted(belief.blocks, key=lambda block: (block[1], block[0]))
        return {
            "position": agents[agent],
            "carrying": belief.carrying[agent],
            "blocks": {(x, y): colour for x, y, colour in blocks},
            "walls": _walls((belief.grid == WALL).tobytes(), belief.width),
            "others": agents[:agent] + agents[agent + 1 :],
            "zones": self._zones,
            "width": belief.width,
            "height": belief.height,
        }

    @cached_property
    def _zones(self) -> dict[str, list[tuple[int, int]]]:
        return {zone.name: zone.places for zone in self.world.zones}

    def setting(self, observation: Observation) -> str:
        marks = {cell: LETTERS[COLOURS.index(colour)] for cell, colour in observation["blocks"].items()}
        marks |= dict.fromkeys(observation["walls"], "#") | {observation["position"]: "@"}
        columns, rows = range(observation["width"]), range(observation["height"])
        lines = ["The map, with # for walls, letters for blocks and @ for the person:"]
        lines += ["".join(marks.get((x, y), ".") for x in columns) for y in rows]
        lines += [f"{key}: {observation[key]}" for key in ("blocks", "others", "zones") if observation[key]]
        return "\n".join(lines)

    def situation(self, observation: Observation) -> str:
        here, load = observation["position"], observation["carrying"]
        under = observation["blocks"].get(here)
        return f"at {here}" + f", on {under}" * bool(under) + f", carrying {load}" * bool(load)


@lru_cache(maxsize=8)
def _walls(mask: bytes, width: int) -> set[tuple[int, int]]:
    """A map that has no wall round it is given one, just outside."""
    walls = np.frombuffer(mask, bool).reshape(-1, width)
    margin = int(not (walls[[0, -1]].all() and walls[:, [0, -1]].all()))
    return {(x, y) for y, x in (np.argwhere(np.pad(walls, margin, constant_values=True)) - margin).tolist()}
