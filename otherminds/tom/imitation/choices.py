"""What an observer has seen a person choose, and in what situations, in any world."""

import math
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from itertools import compress
from typing import Any, Self

import numpy as np

from otherminds.sim.agent import Briefing
from otherminds.sim.jit import Array
from otherminds.sim.solver import Belief
from otherminds.sim.view import View


@dataclass(frozen=True)
class Situation:
    """Actions go by name, since their numbers may differ from one episode to the next."""

    scene: str
    """All that the observer perceives, as the module chooses to keep it."""
    legal: frozenset[str]
    burdened: bool
    recent: tuple[str, ...]
    """What the person was last seen to choose, latest first."""

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self


@dataclass(frozen=True)
class Choice:
    situation: Situation
    action: str

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self


def then(recent: tuple[str, ...], action: str) -> tuple[str, ...]:
    return action, *recent[:3]


class Follower:
    """Turns views into choices. Ticks that are scripted, unseen or spent finishing an action hold none."""

    situation: Situation
    """The person's, as of the last view."""

    def __init__(self, briefing: Briefing, keep: Callable[[Array], str], capacity: int) -> None:
        self.choices: deque[Choice] = deque(maxlen=capacity)
        self.frozen = False
        """If set, it goes on following the person, but notes no more choices."""
        self._briefing, self._keep = briefing, keep
        self._belief: Belief | None = None
        self._busy: int | None = None
        self._recent: tuple[str, ...] = ()

    def observe(self, view: View) -> Choice | None:
        """The choice that the view shows, if any."""
        world, person, choice = self._briefing.world, self._briefing.person, None
        self._belief = world.solver.believe(self._belief, view)
        state = world.solver.imagine(self._belief, np.random.default_rng(0))
        chose = self._busy is None and view.tick > self._briefing.opening
        self._busy = world.busy(state, person)
        if chose and (action := view.action_of(person)) is not None:
            # An event shows only the next leg of a walk, but an onlooker sees the whole of it under way.
            choice = Choice(self.situation, world.actions[self._busy or action])
            self._recent = then(self._recent, choice.action)
            if not self.frozen:
                self.choices.append(choice)
        numbers = np.zeros(sum(map(math.prod, world.shapes(state).values())), np.float32)
        world.encode(view._replace(events=()), numbers)
        legal = frozenset(compress(world.actions, world.legal(state, person)))
        self.situation = Situation(
            self._keep(numbers), legal, bool(world.burdened(state, person)), self._recent
        )
        return choice

    def carrying_on(self) -> Array | None:
        """The next action's chances, if the person is in the middle of one."""
        return None if self._busy is None else np.arange(len(self._briefing.world.actions)) == self._busy
