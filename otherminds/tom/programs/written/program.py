"""A program in Python, with its prior and its description."""

import re
import textwrap
import tokenize
from functools import lru_cache

from pydantic import BaseModel, ConfigDict, field_validator

from otherminds.tom.programs.written.outline import Statement, entry_of, statements

LONGEST = 20_000
"""In characters."""
EMPTY, _TOKEN, _ENTRY = 3.0, 0.02, 1.5
"""In nats: what an empty program costs, and each token, and each entry of a table after its second."""
_LITERALS = (tokenize.STRING, tokenize.NUMBER)


class PythonProgram(BaseModel):
    """It defines `act(obs)`, or a class with that method, which returns an action's name."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    source: str

    @field_validator("source")
    @classmethod
    def _printable(cls, source: str) -> str:
        """It is shown in terminals, and every reader of it has to agree on where its lines end."""
        lines = source.replace("\r\n", "\n").expandtabs(4).split("\n")
        shown = (
            "".join(letter if letter.isprintable() else " " for letter in line).rstrip() for line in lines
        )
        return textwrap.dedent("\n".join(shown)).strip("\n") + "\n"


@lru_cache(maxsize=256)
def log_prior(program: PythonProgram) -> float:
    """Shorter is likelier. Comments and docstrings are free.

    Python is wordy, so a token costs little. A table costs what it holds, or else a list of the actions that
    were seen would be the best account of them.
    """
    cost = EMPTY
    for statement in statements(program.source):
        run = 0
        for token in () if _is_docstring(statement) else statement.tokens:
            literal = token.type in _LITERALS
            run = run + 1 if literal else run * (token.string == ",")
            cost += _TOKEN + _ENTRY * (literal and run > 2)
    return -cost


@lru_cache(maxsize=256)
def describe(program: PythonProgram) -> str:
    """In its writer's words, which nothing checks: a docstring of its own, or else its first comment."""
    parts = statements(program.source)
    entry = entry_of(parts)
    classes = [i for i, part in enumerate(parts) if entry and part.words[:2] == ["class", entry.owner]]
    places = [head + 1 for head in (*classes, *(entry.span[:1] if entry else ()), -1)]
    texts = [parts[i].words[0].lstrip("rRuU") for i in places if i < len(parts) and _is_docstring(parts[i])]
    for text in texts + re.findall(r"^ *#(.*)", program.source, re.MULTILINE):
        if sentence := " ".join(re.split(r"\.\s|\n\n", text.strip("\"' \n"))[0].split()).rstrip("."):
            return f"runs a program: {textwrap.shorten(sentence, 140, placeholder='…')}"
    return f"runs a program of {len(program.source.splitlines())} lines"


def _is_docstring(statement: Statement) -> bool:
    return len(statement.tokens) == 1 and statement.tokens[0].type == tokenize.STRING
