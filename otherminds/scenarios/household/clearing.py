"""A routine in the household, and how a creature of habit keeps to it."""

import copy
from dataclasses import dataclass, field
from typing import NamedTuple, Self, cast

import numpy as np

from otherminds.sim.agent import Briefing
from otherminds.sim.household.dynamics import rules
from otherminds.sim.household.dynamics.goals import Chore
from otherminds.sim.household.dynamics.menu import CLOSE, OPEN, PICK, PLACE, WAIT, WALK, WASH
from otherminds.sim.household.dynamics.scene import (
    AGENTS,
    AJAR,
    CONDITION,
    HELD,
    NOTHING,
    SPOT,
    WHERE,
    Memory,
    at,
)
from otherminds.sim.household.houses.house import CLEAN
from otherminds.sim.household.houses.tables import CONTAINER, NEXT, ROOM, TICKS
from otherminds.sim.household.world import Household
from otherminds.sim.jit import Array


class Leg(NamedTuple):
    """Take one thing from the surface, and put it in or on the piece."""

    surface: str
    piece: str
    washes: bool
    """Whether a dirty thing is washed on the way."""


class Routine(NamedTuple):
    legs: tuple[Leg, ...]
    shuts: bool = False
    """Whether a container is shut again after use."""
    visit: str | None = None
    """A room to look into after each round."""
    rest: int = 0
    """The ticks to rest after each round."""


@dataclass(frozen=True)
class Clearing(Chore):
    """A morning's work with the routine for it. The demands are what lay on each leg's surface."""

    routine: Routine = field(hash=False)

    def rounds(self, briefing: Briefing) -> "Clearer":
        return Clearer(self, briefing)


class _Round(NamedTuple):
    """A leg by numbers."""

    surface: int
    piece: int
    things: list[int]
    to_wash: list[int]


class Clearer:
    """Takes the legs in turn, one thing each, and skips those of which they know nothing to be left.

    They go by their own memory. What has gone from a surface is taken to have been seen to, unless they
    have come across it elsewhere. If the work still isn't done at the end, they search as a planner would.
    """

    def __init__(self, work: Clearing, briefing: Briefing) -> None:
        assert briefing.agent is not None
        world = cast(Household, briefing.world)
        self._work, self._house, self._agent = work, world.tables, briefing.agent
        self._planner = world.solver.pilot(briefing.agent)
        rooms, pieces, things = (names.index for names in world.roster)
        self._legs, self._pieces = list[_Round](), len(world.roster.furniture)
        for leg in work.routine.legs:
            demands = [demand for demand in work.demands if demand.place == leg.piece]
            mine = sorted(things(demand.thing) for demand in demands)
            to_wash = [things(demand.thing) for demand in demands if demand.condition]
            self._legs.append(_Round(pieces(leg.surface), pieces(leg.piece), mine, to_wash))
        public = {room.name for room in world.house.rooms if not room.private}
        self._taps = [pieces(p.name) for p in world.house.furniture if p.tap and p.room in public]
        self._room = -1 if work.routine.visit is None else rooms(work.routine.visit)
        self._turn, self._held, self._resting = 0, NOTHING, 0
        self._shutting = self._visiting = False

    def act(self, memory: Memory) -> int:
        sheet = memory.array
        here, held = (sheet.item(AGENTS, at(self._agent, name)) for name in (SPOT, HELD))
        if held != self._held:
            self._change_hands(sheet, here, held)
        if (action := rules.busy(sheet, self._agent)) >= 0:
            return action
        chosen = self._fetch(sheet, here) if held == NOTHING else self._carry(sheet, here, held)
        return int(np.argmin(self._planner.costs(memory, self._work))) if chosen is None else chosen

    def copy(self) -> Self:
        return copy.copy(self)

    def _change_hands(self, sheet: Array, here: int, held: int) -> None:
        """A delivery ends a leg, and the last leg with anything left ends a round."""
        placed, self._held, routine = self._held, held, self._work.routine
        for turn, leg in enumerate(self._legs):
            if placed in leg.things and here == leg.piece:
                self._turn, self._shutting = turn + 1, routine.shuts
                if not any(_left(sheet, later) for later in self._legs[turn + 1 :]):
                    self._turn, self._visiting, self._resting = 0, routine.visit is not None, routine.rest

    def _carry(self, sheet: Array, here: int, held: int) -> int | None:
        leg = next((leg for leg in self._legs if held in leg.things), None)
        if leg is None:  # It was picked up by mistake.
            return None
        if _dirty(sheet, leg, held):
            ticks = self._house.ways[0, TICKS]
            tap = min(self._taps, key=lambda tap: ticks[here, tap] + ticks[tap, leg.piece])
            return self._reach(sheet, here, tap, WASH)
        return self._reach(sheet, here, leg.piece, PLACE)

    def _fetch(self, sheet: Array, here: int) -> int | None:
        shutting, self._shutting = self._shutting, False
        if shutting and self._house.spots[here, CONTAINER] and sheet[AJAR, here]:
            return CLOSE
        if self._resting:
            self._resting -= 1
            return WAIT
        self._visiting = self._visiting and self._house.spots[here, ROOM] != self._room
        if self._visiting:
            return self._walk(here, self._pieces + self._room)
        for _ in self._legs:
            leg = self._legs[self._turn]
            if left := _left(sheet, leg):
                thing = min(left, key=lambda thing: sheet[WHERE, thing] != leg.surface)
                return self._reach(sheet, here, sheet.item(WHERE, thing), self._house.firsts[PICK] + thing)
            self._turn = (self._turn + 1) % len(self._legs)
        return None

    def _reach(self, sheet: Array, here: int, piece: int, action: int) -> int:
        if here != piece:
            return self._walk(here, piece)
        return OPEN if self._house.spots[piece, CONTAINER] and not sheet[AJAR, piece] else int(action)

    def _walk(self, here: int, spot: int) -> int:
        """One room at a time, as other people walk, unless the way to that room is another."""
        house, legs = self._house, self._house.ways[0, NEXT, here]
        room = house.spots[legs[spot], ROOM]
        if room != house.spots[here, ROOM] and legs[self._pieces + room] == legs[spot]:
            spot = self._pieces + room
        return int(house.firsts[WALK] + spot)


def _left(sheet: Array, leg: _Round) -> list[int]:
    """The leg's things that are remembered to lie elsewhere than they should, or still to be dirty."""
    places = sheet[WHERE].tolist()
    return [
        thing
        for thing in leg.things
        if places[thing] >= 0 and (places[thing] != leg.piece or _dirty(sheet, leg, thing))
    ]


def _dirty(sheet: Array, leg: _Round, thing: int) -> bool:
    return thing in leg.to_wash and not sheet[CONDITION, thing] & CLEAN
