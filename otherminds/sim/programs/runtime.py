"""What a program that is printed as Python runs on. It shares a world's senses, but not the machine."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from otherminds.errors import InputError, unknown
from otherminds.sim.agent import Briefing
from otherminds.sim.jit import Array
from otherminds.sim.programs.machine import MOST_TURNS, STALL, WAITING
from otherminds.sim.programs.repertoire import Repertoire
from otherminds.sim.view import View

if TYPE_CHECKING:
    from otherminds.sim.solver import Belief


@dataclass(frozen=True)
class Deed:
    """`yield` one to do it for a tick, or `yield from` it to keep on until it is blocked or done."""

    me: "Me"
    number: int

    def turned(self, by: int) -> Self:
        """The same verb, with the object that lies 1, 2 or -1 places round its ring."""
        return replace(self, number=int(self.me.repertoire.ring[self.number, by]))

    def turned_until_free(self, by: int) -> Self:
        deed = self
        for _ in range(MOST_TURNS):
            deed = deed if self.me.can(deed) else deed.turned(by)
        return deed

    def __iter__(self) -> Iterator[Self]:
        while self.me.can(self):
            yield self


class Me:
    """Besides what is here, it has a method for each verb of the world and an attribute for each feature."""

    def __init__(self, repertoire: Repertoire) -> None:
        self.repertoire, self.manner = repertoire, 0
        self.steps = 0
        """The choices made so far."""

    def read(self, facts: Array) -> None:
        self._facts, self._spins = facts, 0

    def can(self, deed: Deed) -> bool:
        return bool(self._facts[deed.number])

    def stalled(self) -> bool:
        """True once a loop has asked several times with no action between, so that it needn't hang."""
        self._spins += 1
        return self._spins >= STALL

    def goes(self, manner: str) -> None:
        names = [known.name for known in self.repertoire.manners]
        if manner not in names:
            raise unknown("manner", manner, names)
        self.manner = names.index(manner)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        features, verbs = (
            [part.name for part in parts] for parts in (self.repertoire.features, self.repertoire.verbs)
        )
        if name in features:
            return bool(self._facts[self.repertoire.numbers[name]])
        if name not in verbs:
            raise unknown("verb or feature", name, verbs + features)
        return lambda thing="": self._deed(f"{name} {thing}".rstrip())

    def _deed(self, name: str) -> Deed:
        if name not in self.repertoire.names:
            raise unknown("deed", name, self.repertoire.names)
        return Deed(self, self.repertoire.numbers[name])


class _Person:
    def __init__(self, routine: Callable[[Me], Iterator[Deed]]) -> None:
        self._routine = routine

    def reset(self, briefing: Briefing, rng: np.random.Generator) -> None:
        assert briefing.agent is not None
        self._world, self._agent, self._me = (
            briefing.world,
            briefing.agent,
            Me(briefing.world.solver.repertoire),
        )
        self._senses, self._deeds = self._me.repertoire.senses(briefing.agent), self._routine(self._me)
        self._belief: Belief | None = None

    def act(self, view: View) -> int:
        me, solver = self._me, self._world.solver
        self._belief = solver.believe(self._belief, view)
        self._senses.follow(self._belief)
        if (action := self._world.busy(solver.sketch(self._belief), self._agent)) is not None:
            return action
        me.read(self._senses.facts())
        deed: object = next(self._deeds, Deed(me, WAITING))
        if not isinstance(deed, Deed):
            raise InputError(f"The routine yielded {deed!r}. Yield a deed, such as `me.wait()`.")
        me.steps += 1
        return int(self._senses.choices()[me.manner, deed.number])


def person(routine: Callable[[Me], Iterator[Deed]]) -> Callable[[], _Person]:
    """Make a generator of deeds into a person, as in `--person file.py:routine`. One that ends just waits."""

    def make() -> _Person:
        return _Person(routine)

    return make
