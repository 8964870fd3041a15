"""The person's latest choices, as tables against which any program can be run without the world."""

import copy
import math
from typing import Any, NamedTuple, Self

import numpy as np

from otherminds.sim.agent import Briefing
from otherminds.sim.jit import Array
from otherminds.sim.programs.repertoire import MANNERS, Senses
from otherminds.sim.solver import Belief
from otherminds.sim.view import View

MOST_ROWS, FORGOTTEN = 192, 64
"""When the trace is full, it forgets so many of its oldest rows."""
EVERY_MANNER = -1


class Rows(NamedTuple):
    """One for each choice that is known of."""

    facts: Array
    marks: Array
    """Rows × deeds: a bit for each manner in which that deed would have looked like what was done."""
    steps: Array
    """How many rows came before, the forgotten ones included."""
    lost: Array
    """Whether choices may have gone unseen just before."""
    slip: Array
    """The log chance that a slip gives just that action."""


class Choice(NamedTuple):
    """One that has just come to light."""

    row: tuple[Any, ...]
    action: int
    alike: Array
    """Which actions would have looked like it."""
    belief: Belief
    senses: Senses
    """Those two are the observer's, as things stood when it was made."""


class Trace:
    """Ticks that are scripted, unseen or spent finishing an action add no row."""

    def __init__(self, briefing: Briefing) -> None:
        self.briefing, self.repertoire = briefing, briefing.world.solver.repertoire
        self.senses = self.repertoire.senses(briefing.person)
        facts, deeds = len(self.repertoire.conditions), len(self.repertoire.deeds)
        shapes = ((0, facts), bool), ((0, deeds), np.int64), (0, np.int64), (0, bool), (0, float)
        self.rows = Rows(*(np.empty(shape, kind) for shape, kind in shapes))
        self.steps, self._lost = 0, False
        self.belief: Belief | None = None
        self.busy: int | None = None
        self.choice: Array | None = None
        """If the last view showed a choice being made, which actions would have looked like it."""

    def observe(self, view: View) -> list[Choice]:
        """Returns the choices that the view shows, for `append`."""
        world, person, free = self.briefing.world, self.briefing.person, view.tick > self.briefing.opening
        action, was_busy, before, found = view.action_of(person), self.busy is not None, self.belief, []
        self.belief, self.tick = world.solver.believe(self.belief, view), view.tick
        self.state = world.solver.imagine(self.belief, np.random.default_rng(0))
        """One that fits the view."""
        self.busy, self.choice = world.busy(self.state, person), None
        if free and action is not None and not was_busy:
            # An event shows only the next leg of a walk, but an onlooker sees the whole of it under way.
            whole = self.busy if view.agent is None else None
            self.choice = self.appearances == action if whole is None else self._only(whole)
            row = self._row(self.facts, self.choice[self.choices])
            found.append(
                Choice(row, action if whole is None else whole, self.choice, before, self.senses.copy())
            )
        self._read()
        for missed in self.senses.missed() if free else ():
            self._lost = missed.lost
            row = self._row(missed.senses.facts(), missed.senses.choices() == missed.action)
            found.append(Choice(row, missed.action, self._only(missed.action), self.belief, missed.senses))
            self._lost = True
        self._lost = self.senses.adrift(self._lost or (free and action is None))
        self.in_sight = view.agent is None or world.sees(self.state, view.agent, person)
        if free and self.in_sight and action is None and self.busy is not None:  # Caught in the act.
            alike = self.appearances == self.busy
            row = self._row(self.facts, alike[self.choices])
            found.append(Choice(row, self.busy, alike, self.belief, self.senses.copy()))
        return found

    def append(self, choice: Choice) -> None:
        tables = zip(self.rows, choice.row, strict=True)
        self.rows = Rows(*(np.concatenate([table, [new]]) for table, new in tables))

    def forget(self) -> None:
        self.rows = Rows(*(table[FORGOTTEN:].copy() for table in self.rows))
        self.rows.lost[0] = True

    def _read(self) -> None:
        self.senses.follow(self.belief)
        self.facts: Array = self.senses.facts()
        self.choices: Array = self.senses.choices()
        self.appearances: Array = self.senses.appearances()
        self.legal: Array = np.array(self.briefing.world.legal(self.state, self.briefing.person), bool)

    def _only(self, action: int) -> Array:
        return np.arange(len(self.legal)) == action

    def _row(self, facts: Array, matches: Array) -> tuple[Any, ...]:
        """Spare bits repeat the manners, so that a deed on which all agree has every bit or none."""
        bits = matches[np.arange(MANNERS) % len(matches)].T
        marks = np.ascontiguousarray(np.packbits(bits, axis=1, bitorder="little")).view("<i8")[:, 0]
        others = max(len(set(self.appearances[self.legal].tolist())) - 1, min(len(self.legal) - 1, 5), 1)
        row = facts, marks, self.steps, self._lost, -math.log(others)
        self.steps, self._lost = self.steps + 1, False
        return row

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        """Its tables are replaced and never changed, so they can be shared."""
        twin = copy.copy(self)
        twin.senses = self.senses.copy()
        return twin
