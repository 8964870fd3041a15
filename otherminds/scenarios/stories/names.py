"""What a story's nouns refer to. Case, number, spaces and underscores make no difference to a name."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from otherminds.scenarios.stories.lexicon import ORDINALS
from otherminds.scenarios.stories.words import LAST, Noun
from otherminds.sim.stories.limits import within_limit

_MEASURES = frozenset(("piece", "slice", "bottle", "bag", "pair", "can", "carton", "packet", "loaf", "bunch"))
_SYNONYMS = {"refrigerator": "fridge", "couch": "sofa", "oven": "stove"}
"""Tried only for a place that the story hasn't otherwise named."""


@lru_cache(maxsize=4096)
def key_of(words: tuple[str, ...]) -> str:
    parts = [part for word in words for part in re.split("[_-]", word.casefold().removesuffix("'s")) if part]
    if len(parts) > 2 and parts[1] == "of" and _stem(parts[0]) in map(_stem, _MEASURES):
        parts = parts[2:]
    return _stem("".join(_stem(a) if b == "of" else a for a, b in zip(parts, [*parts[1:], ""], strict=False)))


def _stem(word: str) -> str:
    """The same for the singular and the plural."""
    word = re.sub("(?<=..)(?<!s)s$", "", word)
    word = re.sub("[fv]e$", "f", re.sub("ie$", "y", word))
    return re.sub("(?<=..u)s$", "", re.sub(r"(?:(?<=....)|(?<=[xo]))e$", "", word))


@dataclass(eq=False)
class Place:
    name: str
    words: tuple[str, ...]
    room: str | None
    ordinal: int
    qualified: bool = False
    """Whether the story has called it by its room, as in "the hall cupboard"."""


class Names:
    def __init__(self) -> None:
        self.people: dict[str, str] = {}
        self.rooms: dict[str, str] = {}
        self.things: dict[str, str] = {}
        self.holders: set[str] = set()
        """The keys of whatever the story puts things in, or opens."""
        self._places = defaultdict[str, list[Place]](list)
        self._named: dict[str, Place] = {}
        self._described = defaultdict[str, set[tuple[str, ...]]](set)
        """By their last word, the nouns that were introduced in full and may be shortened: "a red ball"."""
        self._numbered: tuple[str, ...] = ()

    def person(self, noun: Noun) -> str | None:
        return self.people.get(" ".join(noun.words).casefold())

    def add_person(self, noun: Noun) -> None:
        self.people.setdefault(" ".join(noun.words).casefold(), " ".join(noun.words))

    def room(self, noun: Noun, new: bool = False) -> str | None:
        if new:
            self.rooms.setdefault(key_of(noun.words), " ".join(noun.words))
        return None if noun.ordinal and not new else self.rooms.get(key_of(noun.words))

    def holds(self, noun: Noun) -> bool:
        return bool(noun.ordinal) or not self.holders.isdisjoint(map(key_of, _endings(noun.words)))

    def thing(self, noun: Noun, new: bool = True) -> str | None:
        words = self._in_full(noun, self.things, loosely=not new)
        if new:
            self.things.setdefault(key_of(words), " ".join(words))
        return self.things.get(key_of(words))

    def furnish(self, noun: Noun, room: str) -> list[Place]:
        """The places that a noun such as "four drawers" adds to a room."""
        words, named = self._split(noun.words)
        ordinals = range(1, noun.amount + 1) if noun.amount > 1 else [noun.ordinal]
        known = {place.ordinal: place for place in self._places[key_of(words)] if place.room == room}
        added = [known.get(n) or self._add(noun.words, words, room, n) for n in ordinals]
        if noun.amount > 1 and noun.amount >= len(self._places[key_of(self._numbered)]):
            self._numbered = words
        for place in added:
            place.qualified |= named is not None
        return added

    def place(self, noun: Noun, room: str | None, new: bool = True, asked: bool = False) -> Place | None:
        """The place that is meant by someone in that room."""
        if noun.ordinal:
            self._numbered = noun.words or self._numbered
            noun = noun._replace(words=self._numbered)
        words, named = self._split(noun.words)
        if named is None:
            words, named = self._split(self._in_full(noun, self._places, loosely=False))
        if noun.ordinal == LAST:
            noun = noun._replace(ordinal=max((p.ordinal for p in self._places[key_of(words)]), default=0))
        candidates = [
            place
            for place in self._places.get(key_of(words)) or self._akin(words, asked)
            if (named is None or place.room in (named, None)) and noun.ordinal in (0, place.ordinal)
        ]
        if not candidates:
            return self._add(noun.words, words, named, noun.ordinal) if new else None

        def misfit(place: Place) -> tuple[bool, ...]:
            numbered, elsewhere = bool(place.ordinal) != bool(noun.ordinal), place.room != room
            return (numbered, place.qualified, elsewhere) if asked else (elsewhere, numbered, place.qualified)

        best = min(candidates, key=misfit)
        best.qualified |= named is not None
        return best

    def alike(self, name: str) -> list[str]:
        """The places of the same kind in the same room, with the one that is named."""
        if (place := self._named.get(name)) is None:
            return [name]
        return [other.name for other in self._places[key_of(place.words)] if other.room == place.room]

    def _akin(self, words: tuple[str, ...], loosely: bool) -> list[Place]:
        key = key_of(words)
        for one, other in (*_SYNONYMS.items(), *map(reversed, _SYNONYMS.items())):
            if key == key_of((one,)) and (places := self._places.get(key_of((other,)))):
                return places
        furniture = (place for places in self._places.values() for place in places)
        return [p for p in furniture if (loosely or p.qualified or p.ordinal) and key_of(p.words[-1:]) == key]

    def _add(self, said: tuple[str, ...], words: tuple[str, ...], room: str | None, ordinal: int) -> Place:
        rank = next((word for word, number in ORDINALS.items() if number == ordinal), f"#{ordinal}")
        name = " ".join(said)
        if ordinal:
            name = " ".join([rank, *filter(None, [room]), *words]).removesuffix("s")
        within_limit(len(self._named) + len(self.people) + 1, "places and people")
        while name in self._named:
            name = f"{room or 'other'} {name}"
        self._named[name] = place = Place(name, words, room, ordinal)
        self._places[key_of(words)].append(place)
        return place

    def _split(self, words: tuple[str, ...]) -> tuple[tuple[str, ...], str | None]:
        """A room's name may come first."""
        for cut in range(len(words) - 1, 0, -1):
            if (room := self.rooms.get(key_of(words[:cut]))) is not None:
                return words[cut:], room
        return words, None

    def _in_full(self, noun: Noun, known: Iterable[str], loosely: bool) -> tuple[str, ...]:
        """ "The ball" may be "a red ball" or "Ana's ball", and "Ana's ball" may be "the ball"."""
        words = noun.words
        if not words or key_of(words) in known:
            return words
        owned, last = words[0].endswith("'s"), key_of(words[-1:])
        if owned and key_of(words[1:]) in known:
            return words[1:]
        fuller = [full for full in self._described[last] if key_of(full) in known and _ends(full, words)]
        if len(fuller) == 1 and (noun.article == "the" or loosely):
            return fuller[0]
        if owned or noun.article == "a":
            self._described[last].add(words)
        return words


def _endings(words: tuple[str, ...]) -> list[tuple[str, ...]]:
    return [words[cut:] for cut in range(len(words))]


def _ends(full: Sequence[str], words: tuple[str, ...]) -> bool:
    return "of" not in full and key_of(tuple(full[-len(words) :])) == key_of(words)
