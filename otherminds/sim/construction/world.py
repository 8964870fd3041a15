"""Construction as a `World`."""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any, Self, cast

import numpy as np

from otherminds.sim.construction import encoding, goal_rows, rules, schema
from otherminds.sim.construction.board import CELLS, COLOURS, COUNT, GRID, LOADS, Board
from otherminds.sim.construction.goals import BlockGoal, Zone
from otherminds.sim.construction.solver import GridSolver
from otherminds.sim.jit import Array
from otherminds.sim.view import Event, Goal, View
from otherminds.sim.world import World


class Construction(World):
    """Boards like one layout, with the zones and the colours that a scenario uses.

    A board may have more walls than the layout, so long as they touch no zone.
    """

    name = "construction"
    actions = rules.ACTIONS

    def __init__(self, layout: Board, zones: Sequence[Zone] = (), colours: Sequence[str] = COLOURS) -> None:
        self.layout, self.zones, self.colours = layout, tuple(zones), tuple(colours)
        self.width, self.height = layout.width, layout.height
        self.zone_places = np.array([y * self.width + x for zone in zones for x, y in zone.places], np.int64)
        self.planes = encoding.planes_for(self.colours)
        self._compiled: dict[Goal, tuple[int, Array]] = {}
        self._numbered = 0

    @classmethod
    def around(cls, board: Board, zones: Sequence[Zone] = ()) -> Self:
        """The world that fits a board."""
        present = {colour for _, _, colour in board.blocks}
        return cls(board, zones, [colour for colour in COLOURS if colour in present])

    def step(self, state: Board, actions: Sequence[int], rng: np.random.Generator) -> Board:
        array = state.array.copy()
        rules.step(array, _tick(tuple(actions))[1])
        return Board(array)

    def achieved(self, state: Board, goal: Goal) -> bool:
        return goal_rows.achieved(state.array, self.compiled(goal)[1])

    def legal(self, state: Board, agent: int) -> Array:
        mask = np.empty(len(self.actions), np.int8)
        rules.legal(state.array, agent, mask)
        return mask

    def burdened(self, state: Board, agent: int) -> bool:
        return bool(state.array[LOADS + agent])

    def count(self, state: Board) -> int:
        return int(state.array[COUNT])

    def without(self, state: Board, agent: int) -> Board:
        array = state.array.copy()
        if agent < array[COUNT]:
            array[COUNT] -= 1
            for first, end in ((CELLS, LOADS), (LOADS, GRID)):
                array[first + agent : end] = *array[first + agent + 1 : end], 0
        return Board(array)

    def describe(self, state: Board) -> str:
        loads = [f"{agent} carries {colour}" for agent, colour in enumerate(state.carrying) if colour]
        return "\n".join([*state.rows(), *loads])

    def events(self, before: Board, actions: tuple[int, ...]) -> tuple[Event, ...]:
        return _tick(actions)[0]

    def view(
        self,
        state: Board,
        agent: int | None,
        tick: int = 0,
        events: tuple[Event, ...] = (),
        denied: tuple[Goal, ...] = (),
    ) -> View:
        return View(agent, tick, state, events, denied)

    @cached_property
    def solver(self) -> GridSolver:
        return GridSolver(self)

    def compiled(self, goal: Goal) -> tuple[int, Array]:
        """A positive number that stands for the goal in this world, and its row."""
        if (known := self._compiled.get(goal)) is None:
            row = goal_rows.goal_row(cast(BlockGoal, goal), self.layout)
            if len(self._compiled) == _MOST_COMPILED:  # Programs may bring about any number of goals.
                self._compiled.clear()
            self._numbered += 1
            known = self._compiled[goal] = self._numbered, row
        return known

    def shapes(self, state: Board) -> Mapping[str, tuple[int, ...]]:
        agents, colours = self.count(state), len(self.colours)
        return {
            "grid": (encoding.FIRST_COLOUR_PLANE + colours + agents, self.height, self.width),
            "carrying": (agents, colours),
            "last_action": (agents, len(self.actions)),
        }

    def encode(self, view: View, out: Array) -> None:
        last = _tick(tuple([event.action for event in view.events]))[1] if view.events else _NO_ACTIONS
        encoding.encode(view.percept.array, self.zone_places, self.planes, last, out)

    def save(self, start: Board, goals: Sequence[Goal]) -> dict[str, Any]:
        return schema.write(start, self.zones, cast(Sequence[BlockGoal], goals))

    @classmethod
    def load(cls, record: Mapping[str, Any]) -> tuple[Self, Board, tuple[Goal, ...]]:
        board, zones, goals = schema.read(record)
        return cls.around(board, zones), board, goals

    def summary(self, state: Board) -> dict[str, Any]:
        return {
            "agents": [list(place) for place in state.agents],
            "carrying": state.carrying,
            "blocks": [list(block) for block in state.blocks],
        }


_MOST_COMPILED = 4096
_NO_ACTIONS = np.full(LOADS - CELLS, -1)


@lru_cache(maxsize=4096)
def _tick(actions: tuple[int, ...]) -> tuple[tuple[Event, ...], Array]:
    """A joint action as events and as an array. Making them costs more than the step does."""
    everyone = frozenset(range(len(actions)))
    events = tuple(Event(agent, int(action), everyone) for agent, action in enumerate(actions))
    return events, np.array(actions, np.int64)
