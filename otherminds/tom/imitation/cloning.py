"""`cloning`: behaviour cloning with an LSTM, the learned baseline of ROTE (arXiv 2510.01272).

It starts from random weights, and trains on the one person that it watches.
"""

import base64
import zlib
from collections import deque
from collections.abc import Sequence
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from otherminds.errors import InputError, require
from otherminds.sim.agent import Briefing
from otherminds.sim.jit import Array
from otherminds.sim.view import View
from otherminds.tom.imitation.choices import Choice, Follower, Situation
from otherminds.tom.imitation.memory import recall, remember
from otherminds.tom.memories import DAMAGED
from otherminds.tom.mind import Estimate

_WINDOW = 32
"""How many choices the LSTM reads at a time."""
_SHADES, _LARGEST_SCENE = 255, 10**7
Steps = Annotated[int, Field(ge=1, le=10_000)]


class Cloning:
    """An LSTM that learns the person's next action from their earlier ones. It needs torch."""

    def __init__(
        self,
        hidden: Annotated[int, Field(ge=1, le=1024)] = 32,
        updates: Steps = 3,
        rehearsals: Steps = 60,
        capacity: Annotated[int, Field(ge=1, le=100_000)] = 512,
    ) -> None:
        """It takes `updates` gradient steps after each choice, and `rehearsals` on a memory at the start."""
        require("learn", "'cloning'", "torch")
        self._hidden, self._updates, self._rehearsals, self._capacity = hidden, updates, rehearsals, capacity

    def reset(self, briefing: Briefing, rng: np.random.Generator) -> None:
        self._numbers = {name: number for number, name in enumerate(briefing.world.actions)}
        self._earlier, self._rng = recall(briefing.memory), rng
        self._follower = Follower(briefing, _packed, self._capacity)
        self._trail: deque[Situation] = deque(maxlen=_WINDOW - 1)
        """Where the latest choices were made. It grows even when the weights are frozen."""
        self._size: int | None = None
        """Of a scene, which the first view shows."""

    def observe(self, view: View) -> None:
        choice = self._follower.observe(view)
        if self._size is None:
            from otherminds.tom.imitation.network import Network

            self._size = len(_unpacked(self._follower.situation.scene))
            self._network = Network(self._size, len(self._numbers), self._hidden, self._rng)
            self._train(self._rehearsals if self._earlier else 0)
        if choice is not None:
            self._trail.append(choice.situation)
            self._train(0 if self._follower.frozen else self._updates)

    def estimate(self) -> Estimate:
        if (certain := self._follower.carrying_on()) is not None:
            return Estimate(next_action=certain)
        return Estimate(
            next_action=self._network.predict(self._inputs([*self._trail, self._follower.situation]))
        )

    def freeze(self) -> None:
        self._follower.frozen = True

    def memory(self) -> dict[str, Any]:
        return remember([*self._earlier, self._follower.choices], self._capacity)

    def _train(self, steps: int) -> None:
        """Each step is on the latest choices, and on a stretch drawn from all that are known."""
        episodes = [episode for episode in (*self._earlier, tuple(self._follower.choices)) if episode]
        examples: dict[Sequence[Choice], tuple[Array, Array]] = {}
        for _ in range(steps):
            drawn = episodes[self._rng.integers(len(episodes))]
            first = np.clip(self._rng.integers(-_WINDOW // 2, len(drawn)), 0, max(len(drawn) - _WINDOW, 0))
            stretches = dict.fromkeys([episodes[-1][-_WINDOW:], drawn[first : first + _WINDOW]])
            examples = {stretch: examples.get(stretch) or self._example(stretch) for stretch in stretches}
            self._network.learn(list(examples.values()))

    def _example(self, choices: Sequence[Choice]) -> tuple[Array, Array]:
        targets = np.array([self._numbers.get(choice.action, -1) for choice in choices])
        return self._inputs([choice.situation for choice in choices]), targets

    def _inputs(self, situations: Sequence[Situation]) -> Array:
        """A row for each: the legal actions, the last one, the load, and the scene if its shape fits."""
        assert self._size is not None
        count = len(self._numbers)
        rows = np.zeros((len(situations), 2 * count + 1 + self._size), np.float32)
        for row, situation in zip(rows, situations, strict=True):
            row[:count] = [name in situation.legal for name in self._numbers]
            if situation.recent and situation.recent[0] in self._numbers:
                row[count + self._numbers[situation.recent[0]]] = 1
            row[2 * count] = situation.burdened
            if len(scene := _unpacked(situation.scene)) == self._size:
                row[2 * count + 1 :] = scene / _SHADES
        return rows


def _packed(numbers: Array) -> str:
    return base64.b64encode(zlib.compress(np.rint(numbers * _SHADES).astype(np.uint8).tobytes())).decode()


def _unpacked(scene: str) -> Array:
    try:
        return np.frombuffer(
            zlib.decompressobj().decompress(base64.b64decode(scene), _LARGEST_SCENE), np.uint8
        )
    except (ValueError, zlib.error):
        raise InputError(DAMAGED) from None
