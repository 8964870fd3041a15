"""What an agent gets to know of a world: its view, and the events in it."""

from collections.abc import Hashable
from typing import Any, NamedTuple, TypeAlias

State: TypeAlias = Any
"""A world's state: immutable, hashable and picklable."""

Goal: TypeAlias = Hashable
"""Anything that a world's `achieved` understands. `str(goal)` is its description."""

PERSON, ASSISTANT = 0, 1
IDLE = 0
"""The first action of every world does nothing."""


class Event(NamedTuple):
    """An action that an agent attempted, whether or not it worked, and who saw it."""

    agent: int
    action: int
    witnesses: frozenset[int]
    words: str | None = None
    """What was said, if it was speech."""


class Sighting(NamedTuple):
    """Things that some agents together saw, or heard to be, in a place."""

    place: Hashable
    things: tuple[Hashable, ...]
    witnesses: frozenset[Hashable]
    complete: bool = True
    """Whether they also saw that nothing else is there."""


class View(NamedTuple):
    """What one agent perceives now, and the events that it witnessed in the last tick.

    An onlooker who sees everything has `agent=None`.
    """

    agent: int | None
    tick: int
    percept: Any
    events: tuple[Event, ...]
    denied: tuple[Goal, ...] = ()
    """Corrections: the goals of which the person has said, since those events, that they aren't theirs."""

    def action_of(self, agent: int) -> int | None:
        """What that agent was seen to attempt, or None if it went unseen."""
        return next((event.action for event in self.events if event.agent == agent), None)
