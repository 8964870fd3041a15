"""The shape of a program, read from its tokens alone. Even `ast.parse` would hand it to Python's compiler."""

import io
import tokenize
from collections.abc import Iterator, Sequence
from itertools import takewhile
from tokenize import TokenInfo
from typing import Literal, NamedTuple

Cause = Literal["syntax", "import", "file", "steps", "memory", "time", "error", "action"]
OPENERS, CLOSERS = ("(", "[", "{"), (")", "]", "}")
_ENTRIES = (
    "act",
    "policy",
    "next_action",
    "choose_action",
    "get_action",
    "select_action",
    "action",
    "step",
    "__call__",
)
"""The names of the function that gives the action, likeliest first."""
_LAYOUT = (tokenize.NL, tokenize.COMMENT, tokenize.ENDMARKER)


class Fault(Exception):
    """A program has failed."""

    def __init__(self, cause: Cause, message: str) -> None:
        super().__init__(cause, message)
        self.cause, self.message = cause, message

    def __str__(self) -> str:
        return self.message


class Statement(NamedTuple):
    """A logical line."""

    level: int
    """How many blocks it lies in."""
    tokens: tuple[TokenInfo, ...]

    @property
    def words(self) -> list[str]:
        return [token.string for token in self.tokens]

    @property
    def line(self) -> int:
        """Counted from 0."""
        return self.tokens[0].start[0] - 1


class Entry(NamedTuple):
    """Where a program is asked for its action."""

    name: str
    owner: str | None
    """The class of which it is a method."""
    remembers: bool
    """Whether it takes a second argument, for a dict that lasts from one choice to the next."""
    span: range
    """Of statements."""


def statements(source: str) -> list[Statement]:
    found, level, tokens = [], 0, list[TokenInfo]()
    try:
        for token in tokenize.generate_tokens(io.StringIO(source).readline):
            if token.type in (tokenize.INDENT, tokenize.DEDENT):
                level += 1 if token.type == tokenize.INDENT else -1
            elif token.type == tokenize.NEWLINE and tokens:
                found.append(Statement(level, tuple(tokens)))
                tokens = []
            elif token.type not in _LAYOUT and token.string.strip():
                tokens.append(token)
    except (tokenize.TokenError, SyntaxError) as error:
        raise Fault("syntax", f"It isn't Python: {error.args[0]}") from None
    return found


def block(program: Sequence[Statement], head: int) -> range:
    """The statement, with those that are indented under it."""
    body = takewhile(lambda statement: statement.level > program[head].level, program[head + 1 :])
    return range(head, head + 1 + len(list(body)))


def entry_of(program: Sequence[Statement], guess: bool = True) -> Entry | None:
    """With no function of a usual name, `guess` takes the last one that is defined."""
    candidates = list(_candidates(program))[::-1]
    named = [entry for entry in candidates if entry.name in _ENTRIES]
    if named:
        return min(named, key=lambda entry: (_ENTRIES.index(entry.name), entry.owner is not None))
    return next((entry for entry in candidates if guess and entry.owner is None), None)


def _candidates(program: Sequence[Statement]) -> Iterator[Entry]:
    owner = None
    for number, statement in enumerate(program):
        first, second, *_ = *statement.words, ""
        if statement.level == 0:
            owner = second if first == "class" else None
        if first == "def" and statement.level == (owner is not None):
            yield Entry(second, owner, _required(statement.words) > 1 + bool(owner), block(program, number))
        elif statement.level == 0 and first in _ENTRIES and second == "=":
            yield Entry(first, None, False, block(program, number))


def _required(header: Sequence[str]) -> int:
    """How many of a function's parameters have no default."""
    depth, count, last = 0, 0, ""
    for word in header:
        if depth == 1:
            if word in ("=", "*", "**"):
                return count - (word == "=")
            count += last in ("(", ",") and word.isidentifier()
        depth, last = depth + (word in OPENERS) - (word in CLOSERS), word
        if depth == 0 and word == ")":
            break
    return count
