"""What a story leaves unsaid: where it opens, who is there, and which places are surfaces."""

from collections.abc import Sequence
from dataclasses import dataclass

from otherminds.sim.stories.events import (
    Approaches,
    Closes,
    Deed,
    Enters,
    Happening,
    Leaves,
    Lies,
    Opens,
    Puts,
    Returns,
    Sees,
    Stands,
    Takes,
    Tells,
)

UNNAMED = "the room"
Handling = Approaches | Opens | Closes | Takes | Puts | Sees


@dataclass(frozen=True)
class Setting:
    people: frozenset[str]
    rooms: dict[str, str]
    """Of the places whose room is stated."""
    surfaces: frozenset[str]
    opening: str
    """The room of the first scene."""
    starts: dict[str, str]
    """The room of each person who is there from the beginning."""


def setting_of(events: Sequence[Happening]) -> Setting:
    rooms = {event.place: event.room for event in events if isinstance(event, Stands)}
    deeds = [event for event in events if isinstance(event, Deed)]
    people = {deed.who for deed in deeds}
    people |= {name for deed in deeds if isinstance(deed, Tells) for name in deed.listeners}
    people |= {name for event in events for name in event.missed_by | event.spied_by}
    surfaces = {event.place for event in events if isinstance(event, Lies | Puts) and event.on}
    opening = _opening(events, rooms)
    starts = dict.fromkeys((name for event in events for name in event.missed_by), opening)
    starts |= dict.fromkeys((deed.who for deed in deeds), opening)
    for who, deed in {d.who: d for d in reversed(deeds) if type(d) is not Deed}.items():
        # Someone who walks off to a named room, from a first scene that has no name, was in that scene.
        if isinstance(deed, Returns) or (
            isinstance(deed, Enters) and not (deed.chosen and opening == UNNAMED)
        ):
            del starts[who]
        elif isinstance(deed, Leaves) and deed.room is not None:
            starts[who] = deed.room
        elif isinstance(deed, Handling) and deed.place in rooms:
            starts[who] = rooms[deed.place]
    return Setting(frozenset(people), rooms, frozenset(surfaces), opening, starts)


def _opening(events: Sequence[Happening], rooms: dict[str, str]) -> str:
    """The first room that anyone is in, or if things come first, the room that they turn out to be in."""
    begun, moved = False, set[str]()
    for event in events:
        if isinstance(event, Enters) and not (begun and event.chosen):
            return event.room
        if isinstance(event, Leaves) and event.room is not None and event.who not in moved:
            return event.room
        if isinstance(event, Returns) and event.room is not None:
            return event.room
        if isinstance(event, Lies | Handling) and not begun and event.place in rooms:
            return rooms[event.place]
        begun = begun or isinstance(event, Lies | Handling)
        if isinstance(event, Enters):
            moved.add(event.who)
    return UNNAMED
