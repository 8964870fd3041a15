"""What the layout of a text shows with no model: its lines, who speaks them, and which one is quoted."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from otherminds.scenarios.stories.lexicon import GRAMMAR, PRONOUNS
from otherminds.scenarios.stories.names import key_of
from otherminds.scenarios.stories.words import sentences, tidy

_TURN = re.compile(r"(\w[\w.'-]*(?: \w[\w.'-]*){0,2}): (.+)")
_QUOTE = re.compile(r'"(.+)"', re.DOTALL)
_WORD = re.compile(r"\w+(?:-\w+)*")
_ASKING = {"what", "who", "why", "how", "where", "when", "which", "does", "do", "did", "if", "yes", "no", "i"}
_LONGEST_NAME = 5
"""In words."""


class Line(NamedTuple):
    text: str
    speaker: str | None = None


def lines_of(story: str) -> list[Line]:
    """Sentences, but for the turns of a transcript, which are laid out as `Name: words` and stay whole."""
    rows = [row.strip() for row in tidy(story).split("\n")]
    turns = [_TURN.fullmatch(row) for row in rows]
    transcript, lines = sum(map(bool, turns)) > 1, list[Line]()
    for row, turn in zip(rows, turns, strict=True):
        spoken = turn and (transcript or turn[2].startswith('"'))
        lines += [Line(row, turn[1])] if turn and spoken else map(Line, sentences(row))
    return lines


def moment(lines: Sequence[Line], question: str) -> int:
    """How many lines there are up to the one that the question quotes, or else in all."""
    quote = _QUOTE.search(tidy(question))
    if quote is None or not (words := _WORD.findall(quote[1])):
        return len(lines)
    texts = [f" {' '.join(_WORD.findall(line.text))} " for line in lines]
    end = "".join(text[:-1] for text in texts).find(quoted := f" {' '.join(words)}")
    if end < 0:
        return len(lines)
    end += len(quoted)
    for count, text in enumerate(texts, 1):
        if (end := end - len(text) + 1) <= 0:
            return count
    return len(lines)


def named(story: str, question: str, choices: Sequence[str]) -> list[str]:
    """The capitalised words that the story shares with what is asked, outside any quotation."""
    told, asked = (
        set(_WORD.findall(tidy(story))),
        " ".join([_QUOTE.sub("", tidy(question)), *map(tidy, choices)]),
    )
    small = {*GRAMMAR, *PRONOUNS, *_ASKING} - {"will", "may"}
    return sorted(
        {w for w in _WORD.findall(asked) if w[0].isupper() and w in told and w.lower() not in small}
    )


def speaks(name: str, line: Line) -> bool:
    """A question may call Ines Moreau just Ines."""
    return set(_WORD.findall(name.casefold())) <= set(_WORD.findall((line.speaker or "").casefold()))


class Mentions:
    """Holds a model to the names that a text has, and gives each of them one spelling."""

    def __init__(self, *texts: str) -> None:
        self._spellings: dict[str, str] = {}
        self._words = {word for text in texts for word in _WORD.findall(tidy(text))}
        for words in (_WORD.findall(tidy(text)) for text in texts):
            for size in range(1, _LONGEST_NAME + 1):
                for run in zip(*(words[start:] for start in range(size)), strict=False):
                    self._spellings.setdefault(key_of(run), " ".join(run))

    def person(self, name: str | None) -> str | None:
        """Miles isn't a mile."""
        return name if name and name in self._words and name[0].isupper() else self.find(name)

    def find(self, name: str | None) -> str | None:
        words = _WORD.findall(re.sub(r"(?i)^\s*(?:the|an?|his|her|their)\s+", "", name or ""))
        return self._spellings.get(key_of(tuple(words))) if words else None
