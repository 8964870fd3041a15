"""The rules of a story's world: its events, played through as timesteps, each with what it puts on show.

As in the household, all who are in a room see what is done there, what lies on its surfaces, what the
others carry, and what a container holds when it is opened.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from otherminds.sim.stories.events import (
    Approaches,
    Closes,
    Deed,
    Empty,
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
from otherminds.sim.stories.limits import within_limit
from otherminds.sim.stories.setting import UNNAMED, Handling, setting_of
from otherminds.sim.view import Sighting

AWAY = "somewhere else"
"""Where people go who just leave. They don't meet there."""


class Thing(NamedTuple):
    kind: str
    number: int = 0


class Moment(NamedTuple):
    event: Happening
    shown: tuple[Sighting, ...]
    """To those who are there, whether or not they are looking."""
    room: str
    present: frozenset[str]
    origin: str
    """The room in which the doer was before."""


class Timeline:
    """A room is a place too, for what lies about in it, and so is a person, for what they carry."""

    def __init__(self, events: Sequence[Happening]) -> None:
        self.setting = setting = setting_of(events)
        self.moments: list[Moment] = []
        self.rooms: dict[str, str] = dict(setting.rooms)
        """Of every place but people."""
        self.things = defaultdict[str, list[Thing]](list)
        self.first: dict[Thing, str] = {}
        """Where each thing was when the story came to it."""
        self.whereabouts: dict[str, str] = {}
        self._crowds = defaultdict[str, frozenset[str]](frozenset)
        self._spots: dict[Thing, tuple[str, str]] = {}
        self._contents = defaultdict[str, dict[str, dict[Thing, None]]](dict)
        """By room and then by place, since two rooms may each have a "box". Hands are under the room ""."""
        self._at: dict[str, str] = {}
        self._glances = 0
        self._latest = self._scene = setting.opening
        """The last room that anyone entered, and the last in which a thing was handled."""
        for place, room in setting.rooms.items():
            self._furnish(place, room)
        for who, room in setting.starts.items():
            self._walk(who, room)
        for event, handler in zip(events, _handlers(events), strict=True):
            self._play(event, handler)

    def _play(self, event: Happening, handler: str | None = None) -> None:
        match event:
            case Stands():
                pass
            case Lies(thing=kind, place=place):
                room = self._room_for(place, handler)
                thing = self._new(kind) if event.another else self._find(kind, room)
                self._set_down(thing, place, room)
                self._add(event, room, [(place, (thing,), False)])
            case Empty(place=place):
                self._add(event, room := self._room_for(place, None), self._looks(room, [place]))
            case Enters() | Returns():
                self._enter(event, event.room or self._scene)
            case Leaves(who=who):
                self._add(event, self.whereabouts.get(who, AWAY), [(AWAY, (Thing(who),), False)])
                self._walk(who, AWAY)
            case Approaches() | Opens() | Closes() | Takes() | Puts() | Sees():
                self._handle(event)
            case Tells(who=who, place=place):
                self._add(event, self.whereabouts.get(who, AWAY), [])
                self.rooms.setdefault(place, self._scene)
            case _ if type(event) is not Deed:
                self._add(event, self.whereabouts.get(getattr(event, "who", ""), AWAY), [])

    def _enter(self, event: Deed, room: str) -> None:
        who, before = event.who, self.whereabouts.get(event.who, AWAY)
        left = self._crowds[before] if before != room else frozenset()
        self._walk(who, room)
        self._latest, here, setting = room, self._crowds[room], self.setting
        bare = (p for p in self._contents[room] if p == room or p in setting.surfaces)
        views = [*self._looks(room, bare), *self._looks("", here), (room, tuple(map(Thing, here)), False)]
        shown = [Sighting(place, things, here, complete) for place, things, complete in views]
        shown += [Sighting(room, (Thing(who),), left, False)] if left else []
        self.moments.append(Moment(event, tuple(shown), room, here, before))

    def _handle(self, deed: Handling) -> None:
        who, place = deed.who, deed.place
        if self.whereabouts.get(who, AWAY) == AWAY:
            self._enter(Enters(who, self._scene, sentence=deed.sentence), self._scene)
        if isinstance(deed, Takes) and place is None:
            place = self._spots.get(self._find(deed.thing, self.whereabouts[who], who), (UNNAMED, who))[1]
        assert place is not None
        if (room := self._room_of(deed, place)) != self.whereabouts[who]:
            if isinstance(deed, Puts):
                self._handle(Takes(who, deed.thing, sentence=deed.sentence, secret=deed.secret))
            self._enter(Enters(who, room, sentence=deed.sentence), room)
        if place not in self.setting.people:
            self._furnish(place, room)
            self._at[who] = place
        views: list[tuple[str, tuple[Thing, ...], bool]] = []
        if isinstance(deed, Opens):
            views = self._looks(room, [place])
        elif isinstance(deed, Takes | Puts | Sees):
            thing, target = self._find(deed.thing, room, who), who if isinstance(deed, Takes) else place
            self.first.setdefault(thing, place)
            self._set_down(thing, target, room)
            views = [(target, (thing,), False)]
        self._add(replace(deed, place=place), room, views)

    def _room_of(self, deed: Handling, place: str) -> str:
        """People walk to a place that is known to be in another room."""
        here = self.whereabouts[deed.who]
        if isinstance(deed, Puts) and place not in self.setting.rooms and self.rooms.get(place) != place:
            return here
        return here if place in self._contents[here] else self.rooms.get(place, here)

    def _room_for(self, place: str, handler: str | None) -> str:
        """A place whose room is never stated is where the next person to touch the thing is."""
        if place in self.setting.people:
            return self.whereabouts.get(place, self._scene)
        guess = self.whereabouts.get(handler or "", AWAY)
        known = self.setting.rooms.get(place) or (place if self.rooms.get(place) == place else None)
        self._furnish(place, room := known or (self._latest if guess == AWAY else guess))
        return room

    def _furnish(self, place: str, room: str) -> None:
        for name in (place, room):
            self.rooms.setdefault(name, room)
            if self.setting.rooms.get(name, room) == room:
                self._contents[room].setdefault(name, {})

    def _walk(self, who: str, room: str) -> None:
        self._crowds[self.whereabouts.get(who, AWAY)] -= {who}
        self.whereabouts[who] = room
        self._at.pop(who, None)
        if room != AWAY:
            self._crowds[room] |= {who}
            self._furnish(room, room)

    def _new(self, kind: str) -> Thing:
        self.things[kind].append(Thing(kind, len(self.things[kind])))
        return self.things[kind][-1]

    def _find(self, kind: str, room: str, who: str = "") -> Thing:
        """The nearest thing of a kind."""
        near = [("", who), (room, self._at.get(who))]

        def remoteness(thing: Thing) -> int:
            spot = self._spots.get(thing, (AWAY, AWAY))
            return near.index(spot) if spot in near else len(near) + (spot[0] != room)

        self._glance(len(self.things[kind]))
        return min(self.things[kind] or [self._new(kind)], key=remoteness)

    def _set_down(self, thing: Thing, place: str, room: str) -> None:
        if thing in self._spots:
            del self._contents[self._spots[thing][0]][self._spots[thing][1]][thing]
        self._scene, holder = room, "" if place in self.setting.people else room
        self._spots[thing] = (holder, place)
        self._contents[holder].setdefault(place, {})[thing] = None
        self.first.setdefault(thing, place)

    def _looks(self, room: str, places: Iterable[str]) -> list[tuple[str, tuple[Thing, ...], bool]]:
        """To find one room's box empty says nothing of another's."""
        contents = self._contents[room]
        views = [(p, tuple(contents.get(p, ())), self.rooms.get(p, room) == room) for p in places]
        self._glance(sum(1 + len(things) for _, things, _ in views))
        return views

    def _glance(self, count: int) -> None:
        self._glances += count
        within_limit(self._glances, "glances at things")

    def _add(self, event: Happening, room: str, views: list[tuple[str, tuple[Thing, ...], bool]]) -> None:
        here = self._crowds[room]
        shown = tuple(Sighting(place, things, here, complete) for place, things, complete in views)
        self.moments.append(Moment(event, shown, room, here, room))


def kinds_in(sightings: Iterable[Sighting]) -> set[str]:
    return {thing.kind for sighting in sightings for thing in sighting.things if isinstance(thing, Thing)}


def _handlers(events: Sequence[Happening]) -> list[str | None]:
    """For each event that says where a thing is, who next moves it, unless it is placed anew before that."""
    nexts: dict[str, str] = {}
    handlers: list[str | None] = []
    for event in reversed(events):
        handlers.append(nexts.pop(event.thing, None) if isinstance(event, Lies) else None)
        if isinstance(event, Takes | Puts):
            nexts[event.thing] = event.who
    return handlers[::-1]
