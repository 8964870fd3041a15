"""What the baselines carry to the next episode with the same person: the latest choices themselves."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from pydantic import BaseModel

from otherminds.errors import InputError
from otherminds.tom.imitation.choices import Choice, Situation, then
from otherminds.tom.memories import DAMAGED, read_memory

VERSION = 1


class _Episode(BaseModel):
    actions: list[str]
    choices: list[tuple[str, bool, str, str]]
    """The action, the load, the legal actions as bits in hexadecimal, and the scene."""


class _Memory(BaseModel):
    episodes: list[_Episode] = []


def remember(episodes: Iterable[Sequence[Choice]], capacity: int) -> dict[str, Any]:
    """The latest `capacity` choices of the episodes."""
    kept: list[dict[str, Any]] = []
    for episode in reversed([*episodes]):
        if capacity and episode:
            choices = [*episode][-capacity:]
            kept.insert(0, _written(choices))
            capacity -= len(choices)
    return {"version": VERSION, "episodes": kept}


def recall(memory: Mapping[str, Any] | None) -> tuple[tuple[Choice, ...], ...]:
    stored = read_memory(_Memory, memory, VERSION).episodes
    try:
        episodes = [tuple(_read(episode)) for episode in stored]
    except ValueError:
        raise InputError(DAMAGED) from None
    return tuple(filter(None, episodes))


def _written(choices: Sequence[Choice]) -> dict[str, Any]:
    actions = sorted(frozenset[str]().union(*(choice.situation.legal for choice in choices)))
    rows = []
    for choice in choices:
        legal = sum(1 << bit for bit, name in enumerate(actions) if name in choice.situation.legal)
        rows.append([choice.action, choice.situation.burdened, f"{legal:x}", choice.situation.scene])
    return {"actions": actions, "choices": rows}


def _read(episode: _Episode) -> Iterator[Choice]:
    recent: tuple[str, ...] = ()
    for action, burdened, hexadecimal, scene in episode.choices:
        bits = int(hexadecimal, 16)
        legal = frozenset(name for bit, name in enumerate(episode.actions) if bits >> bit & 1)
        yield Choice(Situation(scene, legal, burdened, recent), action)
        recent = then(recent, action)
