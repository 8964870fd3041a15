"""Construction's verbs, features and manners of walking."""

import copy
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Self, cast

import numpy as np

from otherminds.sim.construction import deeds
from otherminds.sim.construction import landmarks as at
from otherminds.sim.construction.board import COLOURS, Board, cell_at
from otherminds.sim.construction.deeds import DROP, FETCH, GO
from otherminds.sim.construction.fields import scratch
from otherminds.sim.construction.goals import Gather
from otherminds.sim.construction.outcomes import outcome
from otherminds.sim.construction.rules import ACTIONS
from otherminds.sim.jit import Array
from otherminds.sim.programs.performer import Performer
from otherminds.sim.programs.repertoire import WAIT, Feature, Manner, Repertoire, Senses, Verb
from otherminds.sim.programs.rollouts import Act
from otherminds.sim.view import Goal

if TYPE_CHECKING:
    from otherminds.sim.construction.world import Construction

_DIRECTIONS = ("right", "down", "left", "up")
_BEARINGS = ("ahead", "to the right", "back", "to the left")
_CORNERS = ("top left", "top right", "bottom right", "bottom left")
_SIDES = ("top", "right", "bottom", "left")
_SPOTS = {
    "the start": (at.START, 4.0),
    "the centre": (at.CENTRE, 1.5),
    "the nearest corner": (at.ANY_CORNER, 1.0),
    "the nearest wall": (at.ANY_WALL, 0.5),
    "where the last block lay": (at.LAST_LIFT, 0.5),
    "the least trodden cell": (at.FRESH, 0.5),
}
_MOST_NUMBERED = 12
_BLOCKS = {
    "the nearest block": (at.NEAREST, 1.0),
    "the first block": (at.FIRST, 0.3),
    "a block not yet visited": (at.UNSEEN, 1.0),
    "a block not yet moved": (at.STRAY, 2.0),
    "the first block not yet moved": (at.FIRST_STRAY, 0.3),
    "the block left longest": (at.OTHER, 0.3),
}
_FEATURES = (
    *(Feature("carrying", 2.0), Feature("on_a_block", 3.0), Feature("beside_a_wall", 1.0)),
    *(
        Feature("beside_a_block", 0.3),
        Feature("in_the_starting_column", 1.0),
        Feature("in_the_starting_row", 1.0),
    ),
)
_ORDERS = "rldu udlr urdl rdlu ludr ulrd lrud durl drul lurd dlur drlu uldr rudl".split()  # noqa: SIM905
_ROUTES = (
    ("by shortest paths", 14, 1.0),
    ("to what looks nearest", 12, 1.0),
    ("round blocks", 7, 0.5),
    ("greedily, backing up", 2, 0.3),
    ("greedily, bumping", 2, 0.25),
)
"""Each with how many of the orders it takes, and its weight."""
_STYLES = {deeds.STRAIGHT: "keeping straight", deeds.ZIGZAG: "zigzagging", deeds.LONGER: "longer way first"}

_Entry = tuple[Verb, list[tuple[int, int, int]]]


class GridRepertoire(Repertoire):
    def __init__(self, world: "Construction") -> None:
        verbs, rows = zip(*_entries(world), strict=True)
        manners, styles = zip(*_manners(), strict=True)
        super().__init__(verbs, _FEATURES, manners)
        self.world, self.styles = world, np.array(styles, np.int64)
        self.rows = np.array([row for some in rows for row in some], np.int64)
        self.zoned = np.zeros(len(world.layout.array), np.int32)
        for number, zone in enumerate(world.zones, 1):
            self.zoned[[cell_at(x, y, world.width) for x, y in zone.places]] = number

    def senses(self, agent: int) -> "GridSenses":
        return GridSenses(self, agent)

    def outcome(self, state: Board, performer: Performer, goals: Sequence[Goal], proven: bool) -> Goal | None:
        found = outcome(self.world, state, performer, cast(GridSenses, performer.senses).trail, proven)
        candidate = found and len(found.lots) == 1 and Gather(*found.lots[0])
        return candidate if candidate in goals else found

    def act(self, performer: Performer) -> Act:
        return Act.of(performer, self.rows, self.styles, cast(GridSenses, performer.senses).trail)


class GridSenses(Senses):
    def __init__(self, repertoire: GridRepertoire, agent: int) -> None:
        self._repertoire, self._agent = repertoire, agent
        self.trail = at.new_trail(repertoire.world.layout.array, repertoire.zoned)

    def follow(self, belief: Board) -> None:
        self._board = belief.array
        at.follow(self._board, self._agent, self.trail)

    def facts(self) -> Array:
        board, facts = self._board, np.ones(len(self._repertoire.conditions), bool)
        deeds.read_facts(board, self._agent, self.trail, self._repertoire.rows, facts, scratch(board), facts)
        return facts

    def choices(self) -> Array:
        board, rows, styles = self._board, self._repertoire.rows, self._repertoire.styles
        choices = np.empty((len(styles), len(rows)), np.int64)
        deeds.read_choices(board, self._agent, self.trail, rows, styles, scratch(board), choices)
        return choices

    def appearances(self) -> Array:
        return np.arange(len(ACTIONS))

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.trail = self.trail.copy()
        return twin


def _entries(world: "Construction") -> Iterator[_Entry]:
    """Each verb, with the kernels' row for each of its objects."""

    def ring(verb: Verb, how: int, kind: int, objects: Iterable[str], first: int = 0) -> _Entry:
        verb = verb._replace(objects=tuple(objects), turns=how <= GO or kind == at.CORNER, errand=how >= GO)
        return verb, [(how, kind, first + i) for i in range(len(verb.objects))]

    def coloured(verb: Verb, how: int, kind: int) -> _Entry:
        shares = tuple(1.0 if colour in world.colours else 0.01 for colour in COLOURS)
        return ring(verb._replace(shares=shares), how, kind, COLOURS, first=1)

    def listed(verb: Verb, how: int, places: dict[str, tuple[int, float]]) -> _Entry:
        kinds, shares = zip(*places.values(), strict=True)
        return verb._replace(objects=tuple(places), errand=True, shares=shares), [(how, k, 0) for k in kinds]

    zones = [zone.name for zone in world.zones]
    numbers = map(str, range(1, 1 + min(len(world.layout.blocks), _MOST_NUMBERED)))
    yield WAIT._replace(weight=7), [(deeds.PAUSE, 0, 0)]
    yield Verb("interact", "lift or drop", 4), [(deeds.HANDLE, 0, 0)]
    yield ring(Verb("move", "move {}", 32, telling=3), deeds.MOVE, 0, _DIRECTIONS)
    yield ring(Verb("move_off_blocks", "move {} off blocks", 3, telling=0.3), deeds.SKIRT, 0, _DIRECTIONS)
    yield ring(Verb("step", "step {}", 2, telling=1), deeds.GO_ON, 0, _BEARINGS)
    yield listed(Verb("go_to", "go to {}", 9, telling=1.5), GO, _SPOTS)
    yield listed(Verb("visit", "go to {}", 4), GO, _BLOCKS)
    yield ring(Verb("go_to_corner", "go to the {} corner", 7, telling=0.3), GO, at.CORNER, _CORNERS)
    yield ring(Verb("go_to_middle_of", "go to the middle of the {} wall", 1), GO, at.SIDE, _SIDES)
    yield ring(Verb("go_to_wall", "go to the {} wall", 1, telling=0.5), GO, at.WALLSIDE, _SIDES)
    yield ring(Verb("go_to_zone", "go to the {} zone", 2), GO, at.ZONE, zones)
    yield coloured(Verb("go_to_nearest", "go to the nearest {} block", 4, telling=1), GO, at.NEAREST)
    yield coloured(Verb("go_to_first", "go to the first {} block", 4), GO, at.FIRST)
    yield coloured(Verb("go_to_last", "go to the last {} block", 0.4), GO, at.LAST)
    yield ring(Verb("go_to_block", "go to block {}", 1), GO, at.NUMBERED, numbers, first=1)
    yield listed(Verb("lift", "fetch {}", 4, telling=0.2), FETCH, _BLOCKS)
    yield coloured(Verb("fetch", "fetch a stray {} block", 4, telling=0.5), FETCH, at.STRAY)
    yield coloured(Verb("fetch_nearest", "fetch the nearest {} block", 2), FETCH, at.NEAREST)
    yield coloured(Verb("fetch_first", "fetch the first {} block", 0.7), FETCH, at.FIRST)
    yield listed(Verb("drop_at", "drop it at {}", 2.5), DROP, _SPOTS)
    yield ring(Verb("drop_in_corner", "drop it in the {} corner", 2.5), DROP, at.CORNER, _CORNERS)
    yield ring(Verb("drop_by_wall", "drop it by the {} wall", 1), DROP, at.WALLSIDE, _SIDES)
    yield ring(Verb("drop_in_zone", "drop it in the {} zone", 6), DROP, at.ZONE, zones)
    yield coloured(Verb("drop_beside", "drop it beside a {} block", 1), DROP, at.BESIDE)


def _manners() -> Iterator[tuple[Manner, list[int]]]:
    """Those of one route lie together, so that they share its search."""
    for route, (way, orders, weight) in enumerate(_ROUTES):
        ties = [
            (deeds.FIXED, order, 3.5 if i == 0 else 2.0 if i < 6 else 1.0)
            for i, order in enumerate(_ORDERS[:orders])
        ]
        ties += [(style, order, 1.0) for style in _STYLES for order in _ORDERS[: 1 if route == 2 else 2]]
        for style, order, share in ties:
            directions = ["rdlu".index(letter) for letter in order]
            tastes = [_STYLES[style]] if style else []
            name = ", ".join([way, *tastes, " > ".join(_DIRECTIONS[d] for d in directions)])
            yield Manner(name, weight * share / sum(tie[2] for tie in ties)), [route, style, *directions]
