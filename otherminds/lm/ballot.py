"""Reading a choice from a model that can't score the choices."""

import re
from collections.abc import Mapping, Sequence
from string import ascii_uppercase

_LABEL = re.compile(
    r"\W*(?:(?i:the|answer|option|is)\W+)*([A-Z]|[0-9]+)(?:[^\w\s'’].*|\s*\n.*|\s*)", re.DOTALL
)
_CONFIDENCE = 0.9
"""In a choice that was written, where there are no probabilities to be had."""


class Ballot:
    """The choices under letters, which are one token each, or under numbers if there are too many."""

    def __init__(self, choices: Sequence[str]) -> None:
        self._choices, self.lettered = choices, len(choices) <= len(ascii_uppercase)
        self.labels = [ascii_uppercase[i] if self.lettered else str(i + 1) for i in range(len(choices))]

    def peeked(self, top: Mapping[str, float]) -> list[float] | None:
        """Log-odds, from those of the likeliest first tokens. A label that isn't among them is below all."""
        if not top.keys() & set(self.labels):
            return None
        return [top.get(label, min(top.values()) - 1) for label in self.labels]

    def marked(self, reply: str) -> list[float] | None:
        """Odds, if the reply is a choice in its own words, or opens with a label."""
        chosen = [_bare(choice) == _bare(reply) for choice in self._choices]
        if not any(chosen) and (found := _LABEL.fullmatch(reply)):
            chosen = [label == found[1] for label in self.labels]
        if not any(chosen):
            return None
        return [_CONFIDENCE * one / sum(chosen) + (1 - _CONFIDENCE) / len(chosen) for one in chosen]


def _bare(text: str) -> str:
    return text.strip().strip(".*'\"").casefold()
