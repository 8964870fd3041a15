"""Shows a language model the latest scenes and choices, and takes its odds on the next action."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, chain
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from otherminds.lm import Lm, load
from otherminds.sim.agent import Briefing
from otherminds.sim.jit import Array
from otherminds.sim.view import View
from otherminds.tom.asking import prompts
from otherminds.tom.imitation.choices import Choice, Follower
from otherminds.tom.imitation.memory import recall, remember
from otherminds.tom.mind import Estimate

_SPREAD = 0.02
"""The share of the odds that goes to all actions alike, since a person may try one that can't work."""


class Asking:
    """Asks a language model what the person does next."""

    def __init__(
        self,
        lm: Lm = None,
        history: Annotated[int, Field(ge=0, le=1000)] = 30,
        characters: Annotated[int, Field(ge=100, le=10_000_000)] = 8000,
    ) -> None:
        """The model is shown at most `history` earlier choices, whose scenes fit in `characters`."""
        self._lm, self._history, self._characters = load(lm, user="The ToM module `llm`"), history, characters

    def reset(self, briefing: Briefing, rng: np.random.Generator) -> None:
        self._briefing, self._follower = briefing, Follower(briefing, _unkept, 0)
        self._earlier: Sequence[Choice] = self._latest([*chain(*recall(briefing.memory))], 0.5)
        self._seen: Sequence[Choice] = ()
        self._scene = ""
        self._answer: tuple[Any, Array] | None = None

    def observe(self, view: View) -> None:
        if (choice := self._follower.observe(view)) is not None:
            self._seen = (
                *self._seen,
                replace(choice, situation=replace(choice.situation, scene=self._scene)),
            )
            shown = [*self._earlier, *self._seen]
            if len(self._latest(shown, 1)) < len(shown):
                # Several go at once, so that the start of the prompt, and its cache, last some steps.
                kept = self._latest(shown, 2 / 3)
                self._earlier, self._seen = kept[: -len(self._seen)], kept[-len(self._seen) :]
        self._scene = self._briefing.world.describe_percept(view.percept)

    def estimate(self) -> Estimate:
        if (certain := self._follower.carrying_on()) is not None:
            return Estimate(next_action=certain)
        names = self._briefing.world.actions
        legal = [number for number, name in enumerate(names) if name in self._follower.situation.legal] or [0]
        options = [names[number] for number in legal]
        prompt = prompts.next_action(self._briefing, self._earlier, self._seen, self._scene, options)
        if self._answer is None or self._answer[0] != prompt:
            self._answer = prompt, self._lm.choose(prompt, options)
        chances = np.full(len(names), _SPREAD / len(names))
        chances[legal] += (1 - _SPREAD) * self._answer[1]
        return Estimate(next_action=chances)

    def memory(self) -> dict[str, Any]:
        return remember([self._earlier, self._seen], self._history)

    def _latest(self, choices: Sequence[Choice], share: float) -> Sequence[Choice]:
        """As many as fit in that share of both limits."""
        sizes = accumulate(len(choice.situation.scene) for choice in reversed(choices))
        count = min(sum(size <= share * self._characters for size in sizes), int(share * self._history))
        return tuple(choices[len(choices) - count :])


def _unkept(numbers: Array) -> str:
    """Scenes are kept in words instead."""
    return ""
