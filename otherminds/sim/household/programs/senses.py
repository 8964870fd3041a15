"""What a program can read of a household, through its follower's memory or through an observer's.

An observer misses much. It makes up for that from where things turn up: one that is found in the person's
hand, or in another place, must have been picked from where it lay.
"""

import copy
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np

from otherminds.sim.household.dynamics import menu
from otherminds.sim.household.dynamics.scene import (
    AGENTS,
    AJAR,
    CONDITION,
    HELD,
    IN_HAND,
    MET,
    NOTHING,
    SPOT,
    TICK,
    UNKNOWN,
    WHERE,
    Memory,
    Scene,
    at,
)
from otherminds.sim.household.houses.house import CLEAN
from otherminds.sim.household.houses.tables import CAN_BE
from otherminds.sim.household.programs import deeds
from otherminds.sim.jit import Array
from otherminds.sim.programs.repertoire import Missed

if TYPE_CHECKING:
    from otherminds.sim.household.programs.repertoire import HouseRepertoire


class Trip(NamedTuple):
    source: int
    target: int
    dirty: bool
    """Whether the thing arrived dirty."""


class HouseSenses:
    def __init__(self, repertoire: "HouseRepertoire", agent: int) -> None:
        self._repertoire, self._house, self._agent = repertoire, repertoire.world.tables, agent
        self.trail = np.zeros((1, deeds.LIFTED + 1), np.int32)
        self.lying = np.full(len(self._house.things), UNKNOWN, np.int16)
        """Where each thing last lay, but for those that the observer has moved: where it found them."""
        self.trips: frozenset[Trip] = frozenset()
        """Those that the agent is known to have made."""
        self._borrowed = self._noticed = np.zeros(len(self.lying), bool)
        self._held, self._met = NOTHING, True

    def follow(self, belief: Memory | Scene) -> None:
        own = isinstance(belief, Scene) or belief.agent == self._agent
        sheet = belief.array[self._agent] if isinstance(belief, Scene) else belief.array
        self.sheet, self._missed = sheet, list[Missed]()
        places, agents = sheet[WHERE, : len(self.lying)], sheet[AGENTS]
        met, held = agents[at(self._agent, MET)] == agents[TICK], int(agents[at(self._agent, HELD)])
        if isinstance(belief, Memory) and not own:
            self._borrowed = self._borrowed | (places == IN_HAND - belief.agent)
            self._allow_for_the_observer(met)
        for thing in np.flatnonzero((places != self.lying) & (np.minimum(places, self.lying) >= 0)).tolist():
            if not self._borrowed[thing]:
                self._note_trip(thing, seen=met and self._met and thing == self._held)
        self._unbroken = met and held != NOTHING and self.lying[held] >= 0 and not self._borrowed[held]
        if self._unbroken and (self._missed or (held != self._held and not self._met)):
            self._missed.append(self._picking(held))
        self.lying = np.where((places >= 0) & ~self._borrowed, places, self.lying)
        self._held, self._met = held, met
        deeds.follow(self.sheet, self._agent, self.trail)

    def facts(self) -> Array:
        facts, rows = np.ones(len(self._repertoire.conditions), bool), self._repertoire.rows
        deeds.read_facts(self._house, self.sheet, self._agent, self.trail, rows, facts, facts)
        return facts

    def choices(self) -> Array:
        rows, styles = self._repertoire.rows, self._repertoire.styles
        choices = np.empty((len(styles), len(rows)), np.int64)
        deeds.read_choices(self._house, self.sheet, self._agent, self.trail, rows, styles, choices)
        return choices

    def appearances(self) -> Array:
        appearances, spot = np.empty(len(self._house.actions), np.int64), at(self._agent, SPOT)
        deeds.read_appearances(self._house, self._agent, int(self.sheet[AGENTS, spot]), appearances)
        return appearances

    def missed(self) -> Sequence[Missed]:
        return self._missed

    def adrift(self, unseen: bool) -> bool:
        """Never while a thing is carried from a known place. Else it is, once the observer has moved things,
        since it can't be sure which of those moves the agent knows of."""
        return not self._unbroken and (unseen or bool(self._borrowed.any()))

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.trail = self.trail.copy()
        return twin

    def _allow_for_the_observer(self, met: bool) -> None:
        """The agent knows what the observer does, but for what the observer has moved behind their back."""
        known = self._borrowed & (self.lying >= 0)
        if met:
            in_sight = self._house.sight[self.sheet[AGENTS, at(self._agent, SPOT)], self.lying]
            self._noticed = self._noticed | (known & in_sight)
        unnoticed, self.sheet = np.flatnonzero(known & ~self._noticed), self.sheet.copy()
        self.sheet[WHERE, unnoticed] = self.lying[unnoticed]

    def _note_trip(self, thing: int, seen: bool) -> None:
        target = int(self.sheet[WHERE, thing])
        dirty = bool(self._house.things[thing, CAN_BE] & ~self.sheet[CONDITION, thing] & CLEAN)
        self.trips |= {Trip(int(self.lying[thing]), target, dirty)}
        if not seen:
            placing = self._supposing(thing, target, held=True)
            self._missed += [self._picking(thing), Missed(placing, menu.PLACE, lost=False)]

    def _picking(self, thing: int) -> Missed:
        before = self._supposing(thing, int(self.lying[thing]), held=False)
        return Missed(before, int(self._house.firsts[menu.PICK]) + thing, lost=True)

    def _supposing(self, thing: int, piece: int, held: bool) -> Self:
        """With the agent at the open piece, and the thing there or in their hand."""
        twin, sheet = self.copy(), self.sheet.copy()
        sheet[AGENTS, [at(self._agent, SPOT), at(self._agent, HELD)]] = (
            piece,
            thing if held else NOTHING,
        )
        sheet[WHERE, thing], sheet[AJAR, piece] = IN_HAND - self._agent if held else piece, 1
        twin.sheet, twin._missed = sheet, []
        return twin
