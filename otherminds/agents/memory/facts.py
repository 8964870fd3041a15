"""Any module's memory as a list of facts: each entry of each of its parts, besides its version.

The parts `goals` and `rationality` count episodes, `episodes` lists choices, `routines` lists programs, and
`habit` is a chance. These have words of their own. No module's code is run.
"""

import json
import math
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from otherminds.errors import InputError
from otherminds.files.models import shown

_COUNTS = {"goals": "Wanted {}", "rationality": "Acted with rationality {}"}
_MOST_EPISODES, _MOST_ACTIONS = 1_000_000, 3


@dataclass(frozen=True)
class Fact:
    tom: str
    """The ToM module that remembers it."""
    part: str
    key: str | int | None
    """Where it lies in the part, or None if it is the whole of it."""
    value: Any

    @property
    def counts_episodes(self) -> bool:
        return self.part in _COUNTS and isinstance(self.key, str) and _is_count(self.value)

    @property
    def _choices(self) -> Counter[str]:
        """How often each action was chosen, if this is one of the `episodes`."""
        rows = self.value.get("choices") if self.part == "episodes" and isinstance(self.value, dict) else None
        if isinstance(rows, list) and all(isinstance(row, list) and row for row in rows):
            return Counter(str(row[0]) for row in rows)
        return Counter()

    def __str__(self) -> str:
        if self.counts_episodes:
            count = f"{self.value:,.{1 if self.value >= 0.1 else 2}f}".removesuffix(".0")
            words = f"{_COUNTS[self.part].format(self.key)} in about {count} episode{'s' * (count != '1')}"
        elif total := self._choices.total():
            most = ", ".join(f"{name} ({n:,})" for name, n in self._choices.most_common(_MOST_ACTIONS))
            words = f"Made {total:,} choice{'s' * (total != 1)} in one episode, most often {most}"
        elif self.part == "routines" and isinstance(self.value, dict) and "description" in self.value:
            words = f"{'Possibly' if self.key else 'Probably'} {self.value['description']}"
        elif self.part == "habit" and _is_count(self.value):
            words = f"Follows a routine rather than a plan, with chance {self.value:g}"
        else:
            subject = f"{self.part}, {self.key}" if isinstance(self.key, str) else self.part
            value = self.value if isinstance(self.value, str) else json.dumps(self.value, ensure_ascii=False)
            words = f"{subject[:1].upper()}{subject[1:]}: {value}"
        return "".join(letter if letter.isprintable() else " " for letter in words)

    def read(self, text: str) -> Any:
        """A new value for it, which must be of the same kind as the old."""
        if isinstance(self.value, str):
            return text
        try:
            value = json.loads(text)
            json.dumps(value, allow_nan=False)
        except (ValueError, RecursionError):
            value = None
        if self.counts_episodes and not _is_count(value):
            raise InputError(f"{shown(text)} won't do. Give a count of episodes, 0 to {_MOST_EPISODES:,}.")
        if not (type(value) is type(self.value) or (_is_number(value) and _is_number(self.value))):
            raise InputError(f"{shown(text)} won't do. Give JSON like {json.dumps(self.value)[:80]}.")
        return value


def facts_in(tom: str, memory: Mapping[str, Any]) -> Iterator[Fact]:
    """Part by part, and the largest counts first."""
    for part, held in sorted(memory.items()):
        if isinstance(held, dict | list):
            entries = held.items() if isinstance(held, dict) else enumerate(held)
            facts = [Fact(tom, part, key, value) for key, value in entries]
            yield from sorted(facts, key=lambda fact: -fact.value if fact.counts_episodes else math.inf)
        elif part != "version":
            yield Fact(tom, part, None, held)


def holder(fact: Fact, memory: dict[str, Any]) -> tuple[Any, str | int]:
    """What holds the fact, and its key there."""
    return (memory, fact.part) if fact.key is None else (memory[fact.part], fact.key)


def _is_count(value: Any) -> bool:
    return _is_number(value) and bool(0 <= value <= _MOST_EPISODES)


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)
