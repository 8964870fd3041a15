"""Observations for a small world: one flag for each value that each field of a percept can take."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from typing import Any

from otherminds.sim.jit import Array
from otherminds.sim.search.graph import Graph
from otherminds.sim.view import View


class Vocabulary:
    def __init__(self, graph: Graph) -> None:
        percepts = (percept for known in graph.percepts.values() for percept in known)
        facts = {fact for percept in percepts for fact in _facts(percept)}
        _, agents, actions = graph.legal.shape
        facts |= {(("did", agent), action) for agent in range(agents) for action in range(actions)}
        self._places = {fact: place for place, fact in enumerate(sorted(facts, key=repr))}

    def __len__(self) -> int:
        return len(self._places)

    def encode(self, view: View, out: Array) -> None:
        seen_done = ((("did", event.agent), event.action) for event in view.events)
        out[[self._places[fact] for fact in (*_facts(view.percept), *seen_done)]] = 1


def _facts(value: Any, path: tuple[Any, ...] = ()) -> Iterator[tuple[tuple[Any, ...], Any]]:
    if is_dataclass(value):
        value = tuple(getattr(value, field.name) for field in fields(value))
    if isinstance(value, tuple):
        for index, part in enumerate(value):
            yield from _facts(part, (*path, index))
    elif isinstance(value, frozenset):
        yield from (((*path, "has"), member) for member in value)
    else:
        yield path, value
