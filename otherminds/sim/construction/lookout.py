"""Cues in Construction: where the person stands and heads, beside the blocks and places that a goal names.

Distances ignore walls and blocks. Of those, the cues show only which moves are open.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple, cast

import numpy as np

from otherminds.sim.agent import Briefing
from otherminds.sim.construction.board import COLOURS, COUNT, FLOOR, LOADS, Board, code
from otherminds.sim.construction.goals import BlockGoal, Pair, Visit
from otherminds.sim.construction.rules import ACTIONS, INTERACT, RIGHT, STAY
from otherminds.sim.cues.lookout import ACCOUNTS, Cues, columns
from otherminds.sim.jit import Array
from otherminds.sim.view import View

if TYPE_CHECKING:
    from otherminds.sim.construction.world import Construction

_STEPS = np.array([(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)])
"""Of each action up to INTERACT."""
_MOVES, _COMPASS = slice(RIGHT, INTERACT), np.array([0, 2, 1, 3])
"""The moves, and each one's bearing in quarter turns."""
_NOWHERE, _LONG_WAY = 1000, 12
_BLOCK, _ON_THE_WAY, _PLACE = range(3)
"""Marks to measure to: the nearest block to be moved, the one that is most on the way, the nearest place."""
_BUMP, _STAND, _FUMBLE, _LIFT, _DROP, _ROLES = 32, 36, 37, 38, 40, 42
"""Below these, a move's role is the marks that it nears, as bits, and its turn from the last move."""


class _Wishes(NamedTuple):
    """The candidate goals as tables. Colours go by code, and cells are y × width + x."""

    needs: Array
    """Goals × colours."""
    homes: Array
    """Goals × colours × cells: where a block belongs."""
    hauls: Array
    """The same shape: how far the nearest home is."""
    slots: Array
    """The cells that any goal names."""
    places: Array
    """Loads × goals × slots: where that load belongs, or anywhere that the goal names if it is unwanted."""
    partners: Array
    """Goals × colours: the colour that a block is to lie beside, or 0."""
    points: Array
    """Cells × (x, y)."""


class GridLookout:
    name, roles = "construction 1", _ROLES

    def __init__(self, world: "Construction", briefing: Briefing) -> None:
        self._world, self._person, count = world, briefing.person, len(briefing.goals)
        self._wishes = _wishes(cast(Sequence[BlockGoal], briefing.goals), world.width, world.height)
        self._gains, self._open = np.zeros((3, count, 4), np.int64), np.zeros(4, bool)
        """For each move as of the last view: how much nearer it led to each mark, and whether it was open."""
        self._bore, self._bearing = np.zeros(count, bool), 0

    def read(self, view: View) -> Cues:
        board, wishes, action = view.percept, self._wishes, view.action_of(self._person)
        grid, agents = board.grid.ravel(), np.array(board.agents)
        loads, here = board.array[LOADS : LOADS + board.array[COUNT]], agents[self._person]
        blocks, load = np.flatnonzero(grid > FLOOR), loads[self._person]
        placed = wishes.homes[:, grid[blocks], blocks]
        loose = (wishes.needs[:, grid[blocks]] > 0) & ~placed
        away, distances = self._distances(grid, blocks, loose, here, load)
        legal = self._world.legal(board, self._person).astype(bool)
        gains, bears, turn = distances[..., :1] - distances[..., _MOVES], wishes.needs[:, load] > 0, -1

        gained = np.zeros_like(gains[..., 0])
        if action is not None and RIGHT <= action < INTERACT:
            gained, bearing = self._gains[..., action - RIGHT], _COMPASS[action - RIGHT]
            turn, self._bearing = (bearing - self._bearing) % 4, bearing
        marks = columns(
            distances[..., 0] < _NOWHERE,
            np.minimum(distances[..., 0] / _LONG_WAY, 2),
            distances[..., 0] == 0,
            gained > 0,
            gained < 0,
            (self._gains > 0) @ (self._open / 2),
            (self._gains > 0) @ (~self._open / 2),
            (gains > 0) @ (legal[_MOVES] / 2),
        )
        others, needed = np.arange(len(loads)) != self._person, np.maximum(wishes.needs.sum(axis=1), 1)
        work = columns(
            bears,
            self._bore,
            wishes.needs[:, loads[others]].sum(axis=1) > 0,
            placed.sum(axis=1) / needed,
            np.minimum(loose.sum(axis=1) / needed, 2),
            placed @ (away == 0),
        )
        apart = np.abs(agents[others] - here).sum(axis=1).min(initial=_LONG_WAY)
        common = [load > 0, loads[others].any(), apart / _LONG_WAY, apart == 1, *legal[RIGHT:]]
        common += [away.min(initial=_LONG_WAY) / _LONG_WAY, *(turn == quarters for quarters in range(4))]
        common += [action == number for number in range(len(ACTIONS))]

        self._gains, self._open, self._bore = gains, legal[_MOVES], bears
        return Cues(
            np.array(common, np.float32),
            np.concatenate([*marks, work], axis=1),
            self._roles(distances[..., 0], legal, load > 0),
            np.empty((len(bears), 0, 0), np.float32),
            _InFullView(board),
        )

    def _distances(
        self, grid: Array, blocks: Array, loose: Array, here: Array, load: int
    ) -> tuple[Array, Array]:
        """To each block from here; and marks × goals × where the person would be after staying or moving."""
        wishes, colours, lying = self._wishes, grid[blocks], grid[self._wishes.slots]
        free = wishes.places[load] & ~(wishes.homes[:, np.maximum(lying, 0), wishes.slots] & (lying > FLOOR))
        points = wishes.points[np.concatenate([blocks, wishes.slots])]
        steps = np.abs((here + _STEPS)[:, None] - points).sum(axis=2, dtype=np.int16)
        # Each goal adds an offset to each point's distance, which is too great where it doesn't count.
        offsets = np.full((3, len(loose), len(points)), 2 * _NOWHERE, np.int16)
        offsets[_BLOCK, :, : len(blocks)][loose] = 0
        offsets[_ON_THE_WAY, :, : len(blocks)][loose] = -wishes.hauls[:, colours, blocks][loose]
        offsets[_PLACE, :, : len(blocks)][colours == wishes.partners[:, load, None]] = -1
        offsets[_PLACE, :, len(blocks) :][free] = 0
        return steps[0, : len(blocks)], (offsets[:, :, None] + steps).min(axis=3, initial=_NOWHERE)

    def _roles(self, distances: Array, legal: Array, laden: bool) -> Array:
        roles = np.full((distances.shape[1], len(ACTIONS)), _FUMBLE)
        nears, turns = np.einsum("m,mga->ga", [4, 8, 16], self._gains > 0), (_COMPASS - self._bearing) % 4
        roles[:, STAY], roles[:, _MOVES] = _STAND, np.where(legal[_MOVES], nears, _BUMP) + turns
        if legal[INTERACT]:
            roles[:, INTERACT] = (
                _DROP + (distances[_PLACE] == 0) if laden else _LIFT + (distances[_BLOCK] == 0)
            )
        return roles


@lru_cache(maxsize=8)
def _wishes(goals: Sequence[BlockGoal], width: int, height: int) -> _Wishes:
    points = np.stack(np.divmod(np.arange(width * height), width)[::-1], axis=1)
    needs, partners = np.zeros((2, len(goals), len(COLOURS) + 1), np.int64)
    homes, hauls = (
        np.zeros((*needs.shape, len(points)), bool),
        np.zeros((*needs.shape, len(points)), np.int16),
    )
    for number, goal in enumerate(goals):
        if isinstance(goal, Pair):
            partners[number, [code(goal.first), code(goal.second)]] = code(goal.second), code(goal.first)
        if isinstance(goal, Visit):
            homes[number, FLOOR, [y * width + x for x, y in goal.zone.places]] = True
        for colour, need, places in goal.parts:
            needs[number, code(colour)] += need
            homes[number, code(colour), [y * width + x for x, y in places]] = True
            if places:
                hauls[number, code(colour)] = np.abs(points[:, None] - places).sum(axis=2).min(axis=1)
    slots = np.flatnonzero(homes.any(axis=(0, 1)))
    by_load = homes[:, :, slots].swapaxes(0, 1)
    by_load = np.where(needs.T[:, :, None] > 0, by_load, by_load.any(axis=0))
    return _Wishes(needs, homes, hauls, slots, by_load, partners, points)


@dataclass(frozen=True)
class _InFullView:
    """Nothing is hidden, so the person believes the board."""

    board: Board

    def fitting(self, goal: int, state: Board, belief: Board) -> Array:
        return np.empty((0, ACCOUNTS), bool)

    def situation(self, goal: int, chosen: Array, rng: np.random.Generator) -> tuple[Board, Board]:
        return self.board, self.board
