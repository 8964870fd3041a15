"""The factors that no simulator knows: a model's probability of "likely" against "unlikely"."""

from collections.abc import Sequence
from itertools import product
from typing import Annotated

import numpy as np
from pydantic import BaseModel, Field

from otherminds.lm import LanguageModel, Message
from otherminds.sim.jit import Array
from otherminds.sim.stories.prose import Passage
from otherminds.tom.auto.prose import prompts
from otherminds.tom.person_model import LAPSE

Values = Sequence[str]
"""The hypotheses for one variable. One that a model leaves out has the single value ""."""


class Guesses(BaseModel):
    guesses: Annotated[list[Annotated[str, Field(max_length=80)]], Field(min_length=2, max_length=2)]


class Judge:
    """Each factor is asked for once, and counted. What it did without the model goes into `fallbacks`."""

    def __init__(self, lm: LanguageModel, fallbacks: list[str]) -> None:
        self._lm, self._fallbacks = lm, fallbacks
        if not lm.can_score:
            fallbacks.append(f"{lm.name} can't score text, so for each factor it chose between two letters.")
        self._known: dict[tuple[Message, ...], float] = {}

    @property
    def evaluations(self) -> int:
        return len(self._known)

    def propose(self, variable: str, who: str, passages: Sequence[Passage]) -> list[str]:
        reply = self._lm.json(prompts.proposing([p.text for p in passages], who, variable), Guesses)
        guesses = list(dict.fromkeys(filter(None, map(str.strip, reply.guesses)))) if reply else []
        if len(guesses) > 1:
            return guesses
        self._lm.count(unusable=int(reply is not None), fallbacks=1)
        self._fallbacks.append(
            f"The language model had no two guesses at {who}'s {variable}, so it is left out."
        )
        return []

    def observation(self, passage: Passage, who: str) -> float:
        """P(o | s). The model is asked only where the story doesn't say. Speech is taken to be heard."""
        if who == passage.who or who in passage.noticed_by:
            return 1.0
        if who in passage.missed_by or passage.kind in ("thinks", "wants"):
            return 0.0
        return (
            1.0 if passage.kind == "says" else float(self._likely([prompts.noticing(passage.text, who)])[0])
        )

    def revision(self, passage: Passage, values: Values) -> Array:
        """P(x | x', o): the chance that perceiving it brings each value about. Otherwise x stays as it was.

        So a passage that fits all values equally changes nothing.
        """
        fits = self._likely([prompts.revising(passage.text, value) for value in values])
        return (excess := fits - fits.min()) / max(excess.sum(), 1.0)

    def consequence(self, desires: Values, beliefs: Values, values: Values) -> Array:
        """P(x | g, b), as desires × beliefs × values."""
        asked = [
            prompts.following([*filter(None, (g, b))], x) for g, b, x in product(desires, beliefs, values)
        ]
        fits = self._likely(asked).reshape(len(desires), len(beliefs), -1)
        return fits / fits.sum(axis=2, keepdims=True)

    def conduct(self, passage: Passage, desires: Values, beliefs: Values, values: Values) -> Array:
        """P(a | g, b, x) for an action or an utterance, in the same shape."""
        asked = [
            prompts.behaving(passage.text, [*filter(None, causes[::-1])], passage.who or "")
            for causes in product(desires, beliefs, values)
        ]
        return self._likely(asked).reshape(len(desires), len(beliefs), -1)

    def _likely(self, asked: Sequence[Sequence[Message]]) -> Array:
        chats = [tuple(chat) for chat in asked]
        new = [chat for chat in dict.fromkeys(chats) if chat not in self._known]
        if new and self._lm.can_score:
            scores = self._lm.score_all([(chat, prompts.VERDICTS) for chat in new])
            odds = [np.exp(yes.sum() - np.logaddexp(yes.sum(), no.sum())) for yes, no in scores]
        else:
            odds = [self._lm.choose(chat, prompts.VERDICTS)[0] for chat in new]
        # As with a person's lapses, no one verdict rules a hypothesis out.
        self._known |= {chat: (1 - LAPSE) * p + LAPSE / 2 for chat, p in zip(new, odds, strict=True)}
        return np.array([self._known[chat] for chat in chats])
