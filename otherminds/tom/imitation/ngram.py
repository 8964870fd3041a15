"""`ngram`: a lookup table from situations to what the person did in them."""

import hashlib
from collections.abc import Hashable
from functools import lru_cache
from itertools import chain
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from otherminds.sim.agent import Briefing
from otherminds.sim.jit import Array
from otherminds.sim.view import View
from otherminds.tom.imitation.choices import Follower, Situation
from otherminds.tom.imitation.memory import recall, remember
from otherminds.tom.mind import Estimate

_BACK_OFF = 0.5
"""A vaguer context counts for this much of one occasion in the next sharper one."""
_ILLEGAL = 0.02
"""What is left of an action's weight, if it can't work now and was learnt where it could."""


class Ngram:
    """Predicts what was last done in this situation, backing off to recent actions."""

    def __init__(
        self,
        fading: Annotated[float, Field(ge=0, le=1)] = 0.7,
        capacity: Annotated[int, Field(ge=1, le=100_000)] = 512,
    ) -> None:
        self._fading, self._capacity = fading, capacity

    def reset(self, briefing: Briefing, rng: np.random.Generator) -> None:
        self._numbers = {name: number for number, name in enumerate(briefing.world.actions)}
        self._earlier = recall(briefing.memory)
        self._follower = Follower(briefing, _digest, self._capacity)

    def observe(self, view: View) -> None:
        self._follower.observe(view)

    def estimate(self) -> Estimate:
        if (certain := self._follower.carrying_on()) is not None:
            return Estimate(next_action=certain)
        now = self._follower.situation
        contexts = _contexts(now)
        counts = np.zeros((len(contexts), len(self._numbers)))
        for choice in chain(*self._earlier, self._follower.choices):
            if (action := self._numbers.get(choice.action)) is not None:
                thwarted = choice.action in choice.situation.legal and choice.action not in now.legal
                for level, context in enumerate(_contexts(choice.situation)):
                    if context == contexts[level]:
                        counts[level] *= 1 if thwarted else self._fading
                        counts[level, action] += _ILLEGAL if thwarted else 1
        chances = np.array([1 if name in now.legal else _ILLEGAL for name in self._numbers])
        for row in counts:
            chances = row + _BACK_OFF * chances / chances.sum()
        return Estimate(next_action=chances)

    def freeze(self) -> None:
        self._follower.frozen = True

    def memory(self) -> dict[str, Any]:
        return remember([*self._earlier, self._follower.choices], self._capacity)


@lru_cache(maxsize=2048)
def _contexts(situation: Situation) -> tuple[Hashable, ...]:
    """From the vaguest to the sharpest."""
    scene, recent, around = situation.scene, situation.recent, (situation.legal, situation.burdened)
    return (
        (),
        around,
        recent[:1],
        recent[:2],
        (around, recent[:1]),
        (around, recent[:2]),
        (around, recent),
        (scene, recent[:1]),
        (scene, recent),
    )


def _digest(numbers: Array) -> str:
    return hashlib.blake2b(numbers.tobytes(), digest_size=6).hexdigest()
