"""What a script is, and what it can ask about the room."""

import heapq
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable

import numpy as np

from otherminds.errors import InputError
from otherminds.sim.agent import Briefing
from otherminds.sim.construction.board import Board
from otherminds.sim.construction.rules import DOWN, LEFT, RIGHT, STAY, UP
from otherminds.sim.construction.world import Construction
from otherminds.sim.view import View

Place = tuple[int, int]

MOVES = {RIGHT: (1, 0), LEFT: (-1, 0), DOWN: (0, 1), UP: (0, -1)}
OPPOSITE = {RIGHT: LEFT, LEFT: RIGHT, DOWN: UP, UP: DOWN}
CLOCKWISE = {UP: RIGHT, RIGHT: DOWN, DOWN: LEFT, LEFT: UP}
ANTICLOCKWISE = {after: before for before, after in CLOCKWISE.items()}


class Room:
    """The board as one agent finds it at one tick."""

    def __init__(self, board: Board, agent: int) -> None:
        self.here, self.load = board.agents[agent], board.carrying[agent]
        self.floor = {(x, y) for y, x in np.argwhere(board.grid >= 0).tolist()}
        self.blocks = {(x, y): colour for x, y, colour in sorted(board.blocks, key=lambda b: (b[1], b[0]))}
        """Those on the floor, in reading order."""
        self._others = set(board.agents) - {self.here}

    @property
    def corners(self) -> list[Place]:
        """The floor that is nearest to each corner, clockwise from the top left."""
        signs = ((1, 1), (-1, 1), (-1, -1), (1, -1))
        return [min((sx * x + sy * y, (x, y)) for x, y in self.floor)[1] for sx, sy in signs]

    def wall(self, move: int) -> bool:
        return after(self.here, move) not in self.floor

    def coloured(self, colour: str) -> list[Place]:
        return [place for place, found in self.blocks.items() if found == colour]

    def nearest(self, places: Iterable[Place]) -> Place | None:
        """By rows and columns, whatever is in the way."""
        return min(places, key=lambda place: distance(self.here, place), default=None)

    def bare(self, places: Iterable[Place]) -> list[Place]:
        """Those that are floor with no block on it."""
        return [place for place in places if place in self.floor and place not in self.blocks]

    def toward(self, target: Place, block_cost: int = 1) -> int:
        """The first move of a cheapest path, by A*. It is `STAY` on arrival, and where there is no path."""
        shut: Collection[Place] = self._others | self.blocks.keys() if self.load else self._others
        queue, costs, firsts = [(0, self.here)], {self.here: 0}, {self.here: STAY}
        while queue:
            _, place = heapq.heappop(queue)
            if place == target:
                return firsts[place]
            for move in MOVES:
                onward = after(place, move)
                cost = costs[place] + (block_cost if onward in self.blocks else 1)
                if onward in self.floor and onward not in shut and cost < costs.get(onward, cost + 1):
                    costs[onward], firsts[onward] = cost, firsts[place] or move
                    heapq.heappush(queue, (cost + distance(onward, target), onward))
        return STAY


def after(place: Place, move: int) -> Place:
    return place[0] + MOVES[move][0], place[1] + MOVES[move][1]


def beside(place: Place) -> list[Place]:
    return [after(place, move) for move in MOVES]


def distance(one: Place, other: Place) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


class Script(ABC):
    """A person who takes no notice of their goal, and draws no random numbers."""

    carries = False
    """Whether it ever picks up a block."""

    def reset(self, briefing: Briefing, rng: np.random.Generator) -> None:
        if not isinstance(briefing.world, Construction):
            raise InputError(
                f"The script {type(self).__name__} is for Construction, not {briefing.world.name}. "
                "Use 'construction/scripts', or another person."
            )
        self._begun = False

    def act(self, view: View) -> int:
        assert view.agent is not None
        room = Room(view.percept, view.agent)
        if not self._begun:
            self._begun = True
            self.begin(room)
        return self.choose(room)

    def begin(self, room: Room) -> None:  # noqa: B027
        """Set up whatever the script keeps in mind."""

    @abstractmethod
    def choose(self, room: Room) -> int: ...
