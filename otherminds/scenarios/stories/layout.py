"""Descriptions: which rooms have which furniture, and what is in it."""

import re
from collections.abc import Iterator

from otherminds.scenarios.stories.clauses import Clause
from otherminds.scenarios.stories.names import Names, Place
from otherminds.scenarios.stories.survey import holding, lists_rooms
from otherminds.scenarios.stories.words import Noun
from otherminds.sim.stories.events import Empty, Happening, Lies, Stands


class UnreadError(Exception):
    """A clause fits nothing that the readers know."""


class Layout:
    def __init__(self, names: Names) -> None:
        self._names = names
        self.room: str | None = None
        """The one being described, or that the story last went to."""
        self.thing: str | None = None
        self.places: list[str] = []
        """What "it" may mean."""
        self._holders: list[Noun] = []
        self._contents: list[Noun] = []
        self._filled: set[str] = set()

    def begin_sentence(self) -> None:
        self._holders = []

    def describe(self, clause: Clause) -> Iterator[Happening]:
        names = self._names
        if (held := holding(clause)) is None:
            raise UnreadError
        holders, contents, on = held
        if lists_rooms(contents, names):
            return
        for noun in clause.after("in", "of") if clause.after("in", "of") != holders else ():
            self.room = names.room(noun) or self.room
        if contents and not holders:
            # "... with a vase on it, and a desk" goes on with the sentence's first list.
            if not self._holders and not ("there" in clause.marks and self.room):
                raise UnreadError
            holders = self._holders or [Noun(tuple(str(self.room).split()), "the")]
        self._holders = self._holders or holders
        self._contents = contents = self._contents if clause.link == "too" else contents
        shares = [contents] * len(holders)
        if "respectively" in clause.marks and len(contents) > 1:
            if len(holders) == 1:
                holders = [holders[0]._replace(ordinal=n) for n in range(1, len(contents) + 1)]
            if len(holders) != len(contents):
                raise UnreadError
            shares = [[noun] for noun in contents]
        for holder, contents in zip(holders, shares, strict=True):
            if (room := names.room(holder)) is not None:
                self.room = room
                yield from self._in_room(room, contents)
                continue
            places = self.meant(holder) if contents else self.all_meant(holder)
            if len(places) > 1 and not contents:  # "The other tins are bare".
                places = [place for place in places if place not in self._filled]
            self._filled.update(places if contents else ())
            for place in places:
                if holder.article == "a" and self.room is not None:
                    yield Stands(place, self.room)
                if not contents and clause.link != "except":
                    yield Empty(place)
                for noun in contents:
                    yield self._lies(noun, place, on, bool(clause.marks & {"secret", "concealed"}))

    def meant(self, noun: Noun, room: str | None = None) -> list[str]:
        """The places that a noun stands for."""
        names = self._names
        if noun.article == "pronoun":
            if noun.words != ("it",) or not self.places:
                raise UnreadError
            return self.places
        if not noun.words and not noun.ordinal:
            raise UnreadError
        if noun.words in (("other",), ("others",)):
            others = [p for last in self.places[-1:] for p in names.alike(last) if p not in self.places]
            if not others:
                raise UnreadError
            self.places = others[:1] if noun.words == ("other",) else others
            return self.places
        if (name := names.person(noun) or names.room(noun)) is not None:
            return [name]
        place: Place | None
        if noun.article == "a" and room is None and self.room is not None:
            place = names.furnish(noun._replace(amount=1), self.room)[0]
        else:
            place = names.place(noun, room or self.room)
        assert place is not None
        self.places = [place.name]
        return self.places

    def all_meant(self, noun: Noun, room: str | None = None) -> list[str]:
        """The same, but "the tins" are all that their room has."""
        places = self.meant(noun, room)
        plural = noun.article == "the" and not noun.ordinal and re.search("[^su]s$", noun.words[-1])
        return self._names.alike(places[0]) if plural and len(places) == 1 else places

    def named(self, noun: Noun) -> str:
        """The thing that a noun stands for."""
        if noun.article != "pronoun" and noun.words:
            self.thing = self._names.thing(noun)
        elif noun.words not in (("it",), ("they",)) and noun.article != "a":  # "Another one" is like it.
            raise UnreadError
        if self.thing is None:
            raise UnreadError
        return self.thing

    def _in_room(self, room: str, contents: list[Noun]) -> Iterator[Happening]:
        for noun in contents:
            if noun.article in ("a", "bare") or self._names.holds(noun):
                known = noun.article == "the" and self._names.place(noun, room, new=False)
                if known and known.room is None:
                    known.room = room
                places = [known] if known and known.room == room else self._names.furnish(noun, room)
                self.places = [place.name for place in places]
                yield from (Stands(name, room) for name in self.places)
            else:
                yield self._lies(noun, room, False, False)

    def _lies(self, noun: Noun, place: str, on: bool, secret: bool) -> Lies:
        another = noun.article == "a" or (noun.article == "bare" and bool(self.room))
        return Lies(self.named(noun), place, on, another, secret=secret)
