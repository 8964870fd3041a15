"""From a program to the script that the sandbox runs: with no imports, and with every step counted.

Monty can limit time but not steps, so each loop's turn and each call is made to count itself.
"""

import re
import textwrap
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from otherminds.tom.programs.written.outline import CLOSERS, OPENERS, Fault, Statement, entry_of, statements
from otherminds.tom.programs.written.program import LONGEST

MOST_STEPS = 200_000
"""For one choice. A search of the largest map takes about a quarter of them."""
RESERVED = "_sandbox"
CHOOSE, HALT = f"{RESERVED}_choose", f"{RESERVED}_halt"
"""The two calls out of the sandbox: with an action, for the next observation; and when out of steps."""
_STEP = f"{RESERVED}_step()"

PROVIDED = {
    "__future__": ("annotations",),
    "collections": ("Counter", "defaultdict", "deque", "namedtuple"),
    "dataclasses": ("dataclass", "field"),
    "enum": ("Enum", "IntEnum", "auto"),
    "heapq": ("heapify", "heappop", "heappush"),
    "math": ("ceil", "floor", "inf", "sqrt"),
    "typing": ("Any", "Callable", "Deque", "Dict", "Iterable", "List", "Optional", "Set", "Tuple", "Union"),
}
"""These names are there from the start, so a line that only imports them is skipped."""
_MODULES = ("collections", "heapq", "math", "typing")

# A sorted list is a heap, and the members of an `Enum` are their bare values.
_PRELUDE = f"""
import collections, math, typing
from bisect import insort as heappush
from collections import {", ".join(PROVIDED["collections"])}
from dataclasses import {", ".join(PROVIDED["dataclasses"])}
from math import {", ".join(PROVIDED["math"])}
Any, Callable, Dict, List, Set, Tuple = typing.Any, typing.Callable, dict, list, set, tuple
Iterable, Optional, Union, Deque = typing.Iterable, typing.Optional, typing.Union, deque
_sandbox_range, _sandbox_left, _sandbox_line, _sandbox_autos = range, {MOST_STEPS}, None, 0
eval = exec = locals = None

def _sandbox_step():
    global _sandbox_left
    _sandbox_left -= 1
    return _sandbox_left >= 0 or {HALT}()

def _sandbox_mark(line):
    global _sandbox_line
    _sandbox_line = line

def range(*bounds):
    numbers = _sandbox_range(*bounds)
    return numbers if len(numbers) <= {MOST_STEPS} else {HALT}()

def print(*values, **options):
    pass

def heappop(heap):
    return heap.pop(0)

def heapify(heap):
    heap.sort()

def auto():
    global _sandbox_autos
    _sandbox_autos += 1
    return _sandbox_autos

class Enum:
    pass

class heapq:
    pass

heapq, IntEnum = heapq(), Enum
heapq.heappush, heapq.heappop, heapq.heapify = heappush, heappop, heapify
"""

_DRIVER = f"""
_sandbox_act, _sandbox_action, _sandbox_memory = {{entry}}, None, dict()
while True:
    _sandbox_seen = {CHOOSE}(_sandbox_action, _sandbox_line)
    _sandbox_left, _sandbox_line = {MOST_STEPS}, None
    _sandbox_action = _sandbox_act({{arguments}})
    if not (isinstance(_sandbox_action, int) and abs(_sandbox_action) < 10**9):
        _sandbox_action = str(_sandbox_action)[:200]
"""

_Edit = tuple[tuple[int, int], tuple[int, int], str]
"""What to put between two places, each a line and a column as the tokens give them."""


def script(source: str, helpers: str) -> str:
    if len(source) > LONGEST:
        raise Fault("syntax", f"It is longer than {LONGEST:,} characters.")
    if RESERVED in unicodedata.normalize("NFKC", source):
        raise Fault("syntax", f"Names with {RESERVED} in them are reserved.")
    program = statements(source)
    edits = [edit for statement in program for edit in _without_imports(statement)] + list(_counts(program))
    if (entry := entry_of(program)) is None:
        raise Fault("syntax", "It defines no `act(obs)`.")
    for token in (token for number in entry.span for token in program[number].tokens):
        if token.string == "return":
            edits.append((token.start, token.start, f"_sandbox_mark({token.start[0] - 1}); "))
    driver = _DRIVER.format(
        entry=f"{entry.owner}().{entry.name}" if entry.owner else entry.name,
        arguments="_sandbox_seen" + ", _sandbox_memory" * entry.remembers,
    )
    return _PRELUDE + _enclosed(helpers) + _edited(source, edits) + driver


@lru_cache(maxsize=8)
def _enclosed(helpers: str) -> str:
    """In a scope of their own, so that they still work when a program reuses one of their names."""
    program = statements(helpers)
    tops = (statement.words for statement in program if statement.level == 0)
    names = "".join(f"{words[1] if words[0] in ('def', 'class') else words[0]}, " for words in tops)
    body = textwrap.indent(_edited(helpers, list(_counts(program))), "    ")
    return f"def _sandbox_helpers():\n{body}\n    return {names}\n{names} = _sandbox_helpers()\n" * bool(
        names
    )


def _without_imports(statement: Statement) -> Iterator[_Edit]:
    if "import" not in statement.words:
        return
    text = " ".join(word for word in statement.words if word not in "()")
    module, names = (
        found.groups() if (found := re.fullmatch(r"(?:from (\w+) )?import (.+)", text)) else ("", "")
    )
    there = _MODULES if module is None else PROVIDED.get(module, ())
    # Annotations are never evaluated, so what `typing` lacks here is seldom missed.
    if module != "typing" and not all(name.strip() in there for name in names.rstrip(" ,").split(",")):
        raise Fault("import", f"It may not import: {text[:80]}")
    yield statement.tokens[0].start, statement.tokens[-1].end, "pass"


@dataclass
class _Brackets:
    iterating: bool = False
    """Whether a comprehension's `for` is open."""
    lambdas: int = 0
    """How many await their colon."""


def _counts(program: Sequence[Statement]) -> Iterator[_Edit]:
    """A step at the top of each loop, function and lambda, and as a filter on each `for` in brackets."""
    for number, statement in enumerate(program):
        nest, heading = [_Brackets()], statement.words[0] in ("for", "while", "def", "async")
        for token in statement.tokens:
            word, inner = token.string, nest[-1]
            if len(nest) > 1 and word in ("for", "if", *CLOSERS):
                if inner.iterating:
                    yield token.start, token.start, f" if {_STEP} "
                inner.iterating = word == "for"
            if word in OPENERS:
                nest.append(_Brackets())
            elif word in CLOSERS and len(nest) > 1:
                nest.pop()
            elif word == "lambda":
                inner.lambdas += 1
            elif word == ":" and inner.lambdas:
                inner.lambdas -= 1
                yield token.end, token.end, f" {_STEP} and "
            elif word == ":" and heading and len(nest) == 1:
                heading = False
                if token is not statement.tokens[-1]:
                    yield token.end, token.end, f" {_STEP}; "
                elif number + 1 < len(program):
                    first = program[number + 1].tokens[0].start
                    yield (first[0], 0), (first[0], 0), f"{' ' * first[1]}{_STEP}\n"


def _edited(source: str, edits: Sequence[_Edit]) -> str:
    """Edits at one place are made in the order given."""
    starts, parts, done = [0, 0, *(found.end() for found in re.finditer("\n", source))], [], 0
    for (line, column), (last, end), text in sorted(edits, key=lambda edit: edit[:2]):
        parts += [source[done : starts[line] + column], text]
        done = starts[last] + end
    return "".join([*parts, source[done:]])
