"""Ways to pick a choice that take no theory of mind. Each scores the choices, and the best share the bet."""

import re
from collections.abc import Callable, Sequence
from typing import Any

_WORD = re.compile(r"[^\W_]+")
_THING = re.compile(r"\bthe (?!beginning\b)([\w-]+)")


def words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def mentions(story: str, choices: Sequence[str]) -> list[list[int]]:
    """For each choice, where the story has it as whole words."""
    text = f" {' '.join(words(story))} "
    patterns = (f"(?= {re.escape(' '.join(words(choice)))} )" for choice in choices)
    return [[found.start() for found in re.finditer(pattern, text)] for pattern in patterns]


def chance(story: str, question: str, choices: Sequence[str]) -> list[int]:
    return [0] * len(choices)


def overlap(story: str, question: str, choices: Sequence[str]) -> list[tuple[int, int]]:
    """The words that a choice shares with the question, and then, to break a tie, with the story."""
    asked, told = set(words(question)), set(words(story))
    return [(len(own & asked), len(own & told)) for own in (set(words(choice)) for choice in choices)]


def last_mentioned(story: str, question: str, choices: Sequence[str]) -> list[int]:
    return [max(places, default=-1) for places in mentions(story, choices)]


def last_placed(story: str, question: str, choices: Sequence[str]) -> list[int]:
    """The same, within the sentences that name the thing, which is the last "the ..." of the question."""
    things = _THING.findall(question)[-1:]
    sentences = re.split(r"[.!?\n]", story)
    return last_mentioned(" ".join(s for s in sentences if any(mentions(s, things))), question, choices)


SHORTCUTS: dict[str, Callable[[str, str, Sequence[str]], Sequence[Any]]] = {
    "chance": chance,
    "overlap": overlap,
    "last-mentioned": last_mentioned,
    "last-placed": last_placed,
}


def shares(scores: Sequence[Any]) -> list[float]:
    best = max(scores)
    return [(score == best) / scores.count(best) for score in scores]
