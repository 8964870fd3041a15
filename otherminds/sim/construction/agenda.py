"""Construction's agenda. Its own errands are to fetch a block of a colour, and to bring it to a zone."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from otherminds.sim.agenda import CARRY_ON, FIRST_GOAL, KEEP_OUT, WAIT, usual_names
from otherminds.sim.construction import steering
from otherminds.sim.construction.board import CELLS, FLOOR, GRID, LOADS, Board, cell_at, code
from otherminds.sim.construction.fields import CELL_BITS, CELL_MASK, FAR, scratch
from otherminds.sim.construction.routes import (
    DELIVER,
    END_COUNT,
    ENDS,
    FETCH,
    FIELD,
    NOTES,
    lay_field,
    new_route,
)
from otherminds.sim.construction.rules import ACTIONS, INTERACT, STAY
from otherminds.sim.jit import Array, boolean, int64, kernel
from otherminds.sim.seeker import cheapest
from otherminds.sim.view import Goal

if TYPE_CHECKING:
    from otherminds.sim.construction.world import Construction


class Menu(NamedTuple):
    rows: Array
    """Of all the goals, end to end."""
    bounds: Array
    colours: Array
    zones: Array
    """Zones × cells, of whether the one holds the other."""
    zoned: Array
    """How many zones each cell is in."""


class GridAgenda:
    def __init__(self, world: "Construction", goals: Sequence[Goal], agent: int) -> None:
        self.names = (
            *usual_names(goals),
            *(f"fetch a {colour} block" for colour in world.colours),
            *(f"bring the load to the {zone.name} zone" for zone in world.zones),
        )
        self._menu, self._agent, self._route = (
            menu_of(world, *world.solver.table(goals)),
            agent,
            new_route(world.layout.array),
        )

    def offer(self, belief: Board) -> Array:
        mask = np.empty(len(self.names), np.int8)
        _offer(self._menu, belief.array, self._agent, _space(belief.array), mask)
        return mask

    def pursue(self, belief: Board, errand: int) -> tuple[int, int]:
        return _pursue(self._menu, belief.array, self._agent, errand, self._route, _space(belief.array))


class GridAgendas:
    def __init__(self, menu: Menu, boards: Array, agent: int) -> None:
        self._menu, self._boards, self._agent = menu, boards, agent
        self._routes = np.tile(new_route(boards[0]), (len(boards), 1, 1))

    def offer(self, envs: Array, fresh: Array, masks: Array) -> None:
        self._routes[envs[fresh[envs]]] = 0
        _offer_all(self._menu, self._boards, self._agent, envs, _space(self._boards[0]), masks)

    def pursue(self, envs: Array, errands: Array, actions: Array) -> None:
        space = _space(self._boards[0])
        _pursue_all(self._menu, self._boards, self._agent, envs, self._routes, space, errands, actions)


def menu_of(world: "Construction", rows: Array, bounds: Array) -> Menu:
    zones = np.zeros((len(world.zones), len(world.layout.array)), bool)
    for row, zone in zip(zones, world.zones, strict=True):
        row[[cell_at(x, y, world.width) for x, y in zone.places]] = True
    colours = np.array([code(colour) for colour in world.colours], np.int64)
    return Menu(rows, bounds, colours, zones, zones.sum(axis=0, dtype=np.int32))


def _space(board: Array) -> tuple[Array, Array, Array]:
    return new_route(board), scratch(board), np.empty(len(ACTIONS))


@kernel
def _offer(menu: Menu, board: Array, agent: int, space: tuple[Array, Array, Array], mask: Array) -> None:
    first, steps = FIRST_GOAL + len(menu.bounds) - 1, space[0][FIELD]
    _measure(board, agent, space)
    mask[:first] = 1
    for own in range(len(mask) - first):
        mask[first + own] = _nearest(menu, board, agent, own, steps) > 0


@kernel
def _pursue(
    menu: Menu, board: Array, agent: int, errand: int, route: Array, space: tuple[Array, Array, Array]
) -> tuple[int, int]:
    (_, work, costs), goal = space, errand - FIRST_GOAL
    own = goal - (len(menu.bounds) - 1)
    if errand in (CARRY_ON, WAIT):
        return STAY, errand
    if errand == KEEP_OUT:
        steering.run_errand(board, agent, int64(steering.KEEP_OUT), menu.zoned, route, work, costs)
    elif own < 0:
        rows = menu.rows[menu.bounds[goal] : menu.bounds[goal + 1]]
        steering.pursue(board, agent, rows, -1 - goal, boolean(False), route, work, costs)
    else:
        purpose, aim = FETCH if own < len(menu.colours) else DELIVER, route[NOTES, steering.AIM]
        cell = aim & CELL_MASK  # It keeps to its cell, or going round someone could make it turn back.
        if aim >> CELL_BITS != purpose or not _suits(menu, board, own, cell):
            _measure(board, agent, space)
            cell = _nearest(menu, board, agent, own, space[0][FIELD])
        target = purpose << CELL_BITS | cell
        if cell == 0 or not steering.run_errand(board, agent, target, menu.zoned, route, work, costs):
            return STAY, CARRY_ON
    action = cheapest(costs)
    return action, CARRY_ON if own >= 0 and action == INTERACT else errand


@kernel
def _measure(board: Array, agent: int, space: tuple[Array, Array, Array]) -> None:
    """Fill the field of the spare route with the agent's steps to each cell."""
    route, work, _ = space
    route[ENDS, 0], route[NOTES, END_COUNT] = board[CELLS + agent], 1
    lay_field(board, agent, boolean(False), route, work)


@kernel
def _nearest(menu: Menu, board: Array, agent: int, own: int, steps: Array) -> int:
    """The cell at which to do one of the world's own errands, or 0."""
    best, least = 0, FAR
    if (board[LOADS + agent] == 0) == (own < len(menu.colours)):
        for cell in range(GRID, len(board)):
            if _suits(menu, board, own, cell) and steps[cell] < least:
                best, least = cell, steps[cell]
    return best


@kernel
def _suits(menu: Menu, board: Array, own: int, cell: int) -> bool:
    """A block that is in a zone may be where it is wanted, so it isn't fetched."""
    if own < len(menu.colours):
        return board[cell] == menu.colours[own] and not menu.zoned[cell]
    return menu.zones[own - len(menu.colours), cell] and board[cell] == FLOOR


@kernel
def _offer_all(
    menu: Menu, boards: Array, agent: int, envs: Array, space: tuple[Array, Array, Array], masks: Array
) -> None:
    for env in envs:
        _offer(menu, boards[env], agent, space, masks[env])


@kernel
def _pursue_all(
    menu: Menu,
    boards: Array,
    agent: int,
    envs: Array,
    routes: Array,
    space: tuple[Array, Array, Array],
    errands: Array,
    actions: Array,
) -> None:
    for env in envs:
        actions[env], errands[env] = _pursue(menu, boards[env], agent, errands[env], routes[env], space)
