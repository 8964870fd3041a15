"""A routine in Construction, and how a creature of habit keeps to it."""

import copy
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple, Self

import numpy as np

from otherminds.sim.agent import Briefing
from otherminds.sim.construction.board import (
    CELLS,
    COLOURS,
    COUNT,
    FLOOR,
    GRID,
    LOADS,
    STRIDE,
    WALL,
    Board,
    cell_at,
    code,
)
from otherminds.sim.construction.goals import Stock
from otherminds.sim.construction.rules import DOWN, INTERACT, LEFT, RIGHT, STAY, UP
from otherminds.sim.solver import Pilot

_PATIENCE = 3
"""How often on one trip they will go round somebody, or wait for them."""


class Ritual(NamedTuple):
    """What is done besides the work."""

    visit: tuple[int, int] | None = None
    """A place to touch after each round."""
    rest_after_drop: int = 0
    rest_after_round: int = 0


@dataclass(frozen=True)
class Ferrying(Stock):
    """Work with a routine for it. Each lot is a leg: ferry the nearest block that isn't there yet."""

    ritual: Ritual = field(default=Ritual(), hash=False)

    def rounds(self, briefing: Briefing) -> "Ferrier":
        return Ferrier(self, briefing)


class _Leg(NamedTuple):
    colour: int
    slots: frozenset[int]


class Ferrier:
    """Takes the legs in turn, one block each, and skips those with nothing left.

    Where the routine can't go on, as when a block is walled in or somebody won't budge, they stop to
    think, and do as a planner would until they have next delivered a block.
    """

    def __init__(self, work: Ferrying, briefing: Briefing) -> None:
        assert briefing.agent is not None
        self._work, self._solver, self._agent = work, briefing.world.solver, briefing.agent
        self._legs: list[_Leg] = []
        self._turn = self._load = self._resting = self._held_up = 0
        self._visiting = False
        self._route: dict[int, tuple[int, int]] = {}
        """For each cell on the way, the move to make and the cell that it leads to."""
        self._target = 0
        self._planner: Pilot | None = None

    def act(self, board: Board) -> int:
        if not self._legs:
            self._learn_the_room(board)
        cells = board.array.tolist()
        here, load = cells[CELLS + self._agent], cells[LOADS + self._agent]
        if load != self._load:
            self._change_hands(cells, here, load)
        if self._resting:
            self._resting -= 1
            return STAY
        if self._planner is None:
            if (action := self._carry(cells, here, load) if load else self._fetch(cells, here)) is not None:
                return action
            self._planner = self._solver.pilot(self._agent)
        return int(np.argmin(self._planner.costs(board, self._work)))

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin._planner = self._planner and self._planner.copy()
        return twin

    def _learn_the_room(self, board: Board) -> None:
        self._legs = [
            _Leg(code(colour), frozenset(cell_at(x, y, board.width) for x, y in places))
            for colour, _, places in self._work.parts
        ]
        self._shrine = cell_at(*visit, board.width) if (visit := self._work.ritual.visit) else 0

    def _change_hands(self, cells: list[int], here: int, load: int) -> None:
        """A delivery ends a leg, and the last leg with anything left ends a round."""
        dropped, ritual = self._load, self._work.ritual
        self._load, self._route, self._held_up = load, {}, 0
        for turn, leg in enumerate(self._legs):
            if leg.colour == dropped and here in leg.slots:
                self._turn, self._planner, self._resting = turn + 1, None, ritual.rest_after_drop
                if not any(_astray(cells, later) for later in self._legs[turn + 1 :]):
                    self._turn, self._visiting = 0, ritual.visit is not None
                    self._resting += ritual.rest_after_round

    def _carry(self, cells: list[int], here: int, load: int) -> int | None:
        slots = next((leg.slots for leg in self._legs if leg.colour == load), None)
        if slots is None:  # It was lifted by mistake.
            return INTERACT
        return self._head_for(cells, here, [slot for slot in slots if cells[slot] == FLOOR])

    def _fetch(self, cells: list[int], here: int) -> int | None:
        if self._visiting:
            if here != self._shrine and (move := self._head_for(cells, here, [self._shrine])) is not None:
                return move
            self._visiting, self._route = False, {}
        for _ in self._legs:
            if blocks := _astray(cells, self._legs[self._turn]):
                return self._head_for(cells, here, blocks)
            self._turn = (self._turn + 1) % len(self._legs)
        return None

    def _head_for(self, cells: list[int], here: int, targets: Collection[int]) -> int | None:
        """Walk to the nearest target and `interact` there. None if there is no way.

        Other agents are ignored until one stands on the next cell.
        """
        if here in targets:
            return INTERACT
        top = FLOOR if self._load else len(COLOURS)  # The most that a cell may hold, and still be crossed.
        if self._target not in targets or here not in self._route or cells[self._route[here][1]] > top:
            self._target, self._route = _shortest_route(cells, here, targets, top)
        if not self._route:
            return None
        agents = cells[CELLS : CELLS + cells[COUNT]]
        if self._route[here][1] in agents:
            self._target, self._route = _shortest_route(cells, here, targets, top, agents)
            self._held_up += 1
            if self._held_up > _PATIENCE:
                self._held_up = 0
                return None
        return self._route[here][0] if self._route else STAY


def _astray(cells: list[int], leg: _Leg) -> list[int]:
    """The leg's blocks that lie outside its zone."""
    found, cell = [], GRID
    for _ in range(cells[GRID:].count(leg.colour)):
        cell = cells.index(leg.colour, cell + 1)
        if cell not in leg.slots:
            found.append(cell)
    return found


def _shortest_route(
    cells: list[int], start: int, targets: Collection[int], top: int, shut: Collection[int] = ()
) -> tuple[int, dict[int, tuple[int, int]]]:
    """The nearest target and the route to it, by breadth-first search. It is empty if there is none."""
    moves = ((RIGHT, 1), (LEFT, -1), (DOWN, cells[STRIDE]), (UP, -cells[STRIDE]))
    came, queue = dict.fromkeys([*shut, start], (STAY, start)), [start]
    for cell in queue:
        if cell in targets:
            target, route = cell, {}
            while cell != start:
                move, before = came[cell]
                route[before], cell = (move, cell), before
            return target, route
        for move, offset in moves:
            if (near := cell + offset) not in came and WALL < cells[near] <= top:
                came[near] = move, cell
                queue.append(near)
    return 0, {}
