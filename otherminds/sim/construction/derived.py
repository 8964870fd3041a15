"""Candidate goals for a map that comes with none."""

from itertools import combinations

import numpy as np

from otherminds.sim.construction.board import COLOURS, WALL, Board
from otherminds.sim.construction.goals import BlockGoal, Gather, Pair, Visit, Zone
from otherminds.sim.construction.spelling import count_of
from otherminds.sim.jit import Array

_CORNERS = {"top-left": (0, 0), "top-right": (1, 0), "bottom-left": (0, 1), "bottom-right": (1, 1)}


def derive_goals(board: Board) -> tuple[BlockGoal, ...]:
    """Each pair of colours, each colour in each corner, and a walk to each corner. There is always one."""
    counts = {colour: count for colour in COLOURS if (count := count_of(colour, board))}
    floor = board.grid != WALL
    stores = _distinct([_store(name, floor, max(counts.values(), default=0)) for name in _CORNERS])
    return (
        *(Pair(first, second) for first, second in combinations(counts, 2)),
        *(Gather(colour, count, zone) for colour, count in counts.items() for zone in stores),
        *(Visit(zone) for zone in _distinct([_spot(name, floor) for name in _CORNERS])),
    )


def _square(corner: str, floor: Array, side: int) -> Zone:
    """A square in that corner of the floor's bounding box, cut down to fit it."""
    (right, bottom), (ys, xs) = _CORNERS[corner], np.nonzero(floor)
    x, y = int(xs.min()), int(ys.min())
    across, down = int(xs.max()) - x + 1, int(ys.max()) - y + 1
    width, height = min(side, across), min(side, down)
    return Zone(corner, x + right * (across - width), y + bottom * (down - height), width, height)


def _store(corner: str, floor: Array, blocks: int) -> Zone:
    """The smallest square, from 2×2 up, with room for that many blocks."""
    squares = (_square(corner, floor, side) for side in range(2, max(floor.shape) + 2))
    return next(z for z in squares if floor[z.y : z.y + z.height, z.x : z.x + z.width].sum() >= blocks)


def _spot(corner: str, floor: Array) -> Zone:
    """The cell of floor that is nearest to the corner."""
    tip, (ys, xs) = _square(corner, floor, 1), np.nonzero(floor)
    nearest = np.argmin(abs(xs - tip.x) + abs(ys - tip.y))
    return tip._replace(x=int(xs[nearest]), y=int(ys[nearest]))


def _distinct(zones: list[Zone]) -> list[Zone]:
    """Corners coincide on a narrow map, and a goal listed twice would have twice the prior."""
    return [zone for i, zone in enumerate(zones) if all(zone[1:] != other[1:] for other in zones[:i])]
