"""What people do: each clause about a person, as events."""

from collections.abc import Iterator

from otherminds.scenarios.stories.clauses import Clause
from otherminds.scenarios.stories.layout import Layout, UnreadError
from otherminds.scenarios.stories.names import Names, key_of
from otherminds.scenarios.stories.words import Noun
from otherminds.sim.stories.claims import Wants
from otherminds.sim.stories.events import (
    Approaches,
    Closes,
    Deed,
    Enters,
    Given,
    Happening,
    Leaves,
    Lies,
    Opens,
    Puts,
    Returns,
    Sees,
    SetsOff,
    Takes,
)

Visit = type[Approaches] | type[Opens] | type[Closes]
_VISITS: dict[str, Visit] = {"approach": Approaches, "open": Opens, "look": Opens, "close": Closes}
_WHITHER = ("into", "onto", "in", "on", "to", "toward")


class Deeds:
    """Visits are held back until their round is over, since in "she goes to A and B, and opens each", A is
    opened before she goes to B.
    """

    def __init__(self, names: Names, layout: Layout) -> None:
        self._names, self._layout = names, layout
        self._rooms: dict[str, str | None] = {}
        self._gone: set[str] = set()
        self._round: tuple[str, list[str], list[Visit]] = ("", [], [])
        self._habit: list[Visit] = [Opens, Closes]
        """What "does the same" means."""

    def room_of(self, who: str) -> str | None:
        return self._rooms.get(who)

    def flush(self) -> list[Happening]:
        who, places, visits = self._round
        self._round = ("", [], [])
        self._habit = [visit for visit in visits if visit is not Approaches] or self._habit
        return [visit(who, place) for place in places for visit in visits]

    def tell(self, who: str, clause: Clause) -> Iterator[Happening]:
        verb, marks = clause.verb, clause.marks
        aim = marks & {"want", "purpose", "set off"}
        if "might" in marks or clause.link == "if":
            raise UnreadError
        if "not" in marks or verb == "aside":
            yield Deed(who)
        elif verb == "want" or (verb == "look" and clause.after("for")) or (aim and verb in ("take", "see")):
            yield from self._wants(who, clause)
        elif aim - {"purpose"} and verb not in _VISITS:
            raise UnreadError
        elif verb in _VISITS or verb == "repeat":
            yield from self._visit(who, clause)
        elif verb in ("take", "put", "hide", "store", "give") or self._conveys(clause):
            yield from [*self.flush(), *self._handle(who, clause)]
        elif verb in ("go", "enter", "leave", "return", "set off"):
            yield from self._go(who, clause)
        elif verb in ("be", "lies", "has", "see"):
            yield from [*self.flush(), *self._state(who, clause)]
        else:
            raise UnreadError

    def _conveys(self, clause: Clause) -> bool:
        """Whether it is "moves", "returns" or "leaves" a thing somewhere."""
        moved = [noun for noun in clause.objects if self._names.room(noun) is None]
        return clause.verb in ("go", "return", "leave") and bool(moved and clause.after(*_WHITHER))

    def _wants(self, who: str, clause: Clause) -> Iterator[Happening]:
        yield from self.flush()
        for noun in clause.after("for") or clause.objects or [Noun(("something",), "pronoun")]:
            vague = noun.words == ("something",)
            yield SetsOff(who) if vague else Given(Wants(who, self._layout.named(noun)))
        if clause.after("in", "on"):
            yield from self._visit(who, Clause(verb="look", objects=clause.after("in", "on")))

    def _visit(self, who: str, clause: Clause) -> Iterator[Happening]:
        nouns = clause.objects or clause.after("with", "for", "through", "at", *_WHITHER)
        if any(key_of(noun.words) in ("door", "window", "ey") for noun in nouns):
            yield Deed(who)
            return
        if nouns and all(map(self._names.room, nouns)):
            if clause.verb == "approach":
                yield from self._go(who, Clause(verb="enter", objects=nouns))
            return
        room = next(filter(None, map(self._names.room, clause.after("in", "of"))), self._rooms.get(who))
        before, places = list(self._layout.places), list[str]()
        for noun in nouns:
            self._layout.places = before
            places += self._layout.meant(noun, room or "")
        self._layout.places = places = places or before
        if not places or not self._names.people.keys().isdisjoint(map(str.casefold, places)):
            yield Deed(who)
            return
        if self._round[:2] != (who, places):
            yield from self.flush()
        visits = self._habit if clause.verb == "repeat" else [_VISITS[clause.verb]]
        visits = [Approaches] if clause.marks & {"about", "want", "purpose"} else visits
        so_far = self._round[2]
        self._round = (who, places, so_far + [v for v in visits if v is not Approaches or not so_far])
        self._gone.discard(who)

    def _go(self, who: str, clause: Clause) -> Iterator[Happening]:
        names, marks = self._names, clause.marks
        back = clause.verb == "return" or "back" in marks
        targets = [n for word, nouns in clause.phrases if word in (*_WHITHER, "at", "for") for n in nouns]
        if clause.verb in ("enter", "return"):
            targets = clause.objects + targets
        elif clause.verb == "go" and clause.objects:
            raise UnreadError
        targets = [
            noun for noun in targets if noun.article != "bare" or names.room(noun) or names.holds(noun)
        ]
        if len(targets) > 1 and names.room(targets[-1]) and clause.phrases[-1][0] == "in":
            targets.insert(0, targets.pop())  # "To the drawer in the hall".
        origin = next(iter(clause.objects if clause.verb == "leave" else clause.after("from")), None)
        if origin or (not targets and not back and (clause.verb == "leave" or "away" in marks)):
            yield from self.flush()
            yield Leaves(who, origin and names.room(origin))
            self._rooms[who] = None
            self._gone.add(who)
        inward = clause.verb == "enter" or any(word == "in" for word, _ in clause.phrases)
        if not targets and (back or inward):
            yield from [*self.flush(), Returns(who) if back or who in self._gone else Deed(who)]
            self._gone.discard(who)
        furniture = [n for n in targets if not names.room(n) and self._is_place(n, clause)]
        for noun in targets:
            if noun in furniture or names.person(noun) or names.thing(noun, new=False):
                continue
            if noun.article == "pronoun":
                raise UnreadError
            room = names.room(noun, new=True)
            assert room is not None
            yield from [*self.flush(), Returns(who, room) if back else Enters(who, room)]
            (self._gone.discard if back or who not in self._rooms else self._gone.add)(who)
            self._rooms[who] = self._layout.room = room
        if furniture:
            yield from self._visit(who, Clause(verb="approach", objects=furniture))
        for noun in clause.after("with"):
            if names.person(noun) is None:
                raise UnreadError

    def _is_place(self, noun: Noun, clause: Clause) -> bool:
        if noun.article == "pronoun":
            return noun.words == ("it",)
        return self._names.holds(noun) or self._names.place(noun, None, new=False) is not None

    def _handle(self, who: str, clause: Clause) -> Iterator[Happening]:
        layout, room = self._layout, self._rooms.get(who) or ""
        takers = [noun for noun in clause.objects if self._names.person(noun)]
        things = [layout.named(noun) for noun in clause.objects if noun not in takers]
        if not things or any(
            noun.article != "pronoun" and self._names.holds(noun) for noun in clause.objects
        ):
            raise UnreadError  # A container that is carried off, with all that is in it, isn't modelled.
        self._gone.discard(who)
        sources = clause.after("from")
        targets = takers or clause.after(*_WHITHER)
        if not targets and clause.verb != "take" and any(word in ("in", "on") for word, _ in clause.phrases):
            targets = [Noun(("it",), "pronoun")]  # "Opens the tin and puts the key inside".
        if clause.verb == "take" and not sources and not clause.after("to", "into", "toward"):
            sources, targets = targets, []
        for thing in things:
            if sources or not targets:
                if clause.verb not in ("take", "put", "go") or (
                    clause.verb == "put" and "away" in clause.marks
                ):
                    raise UnreadError
                yield Takes(who, thing, layout.meant(sources[0], room)[0] if sources else None)
            if targets:
                words = {word for word, nouns in clause.phrases if nouns in (targets, [])}
                place = layout.meant(targets[0], room)[0]
                inside = words & {"in", "into"} or clause.verb == "hide"
                yield Puts(who, thing, place, "on" if words & {"on", "onto"} else "in" if inside else "to")

    def _state(self, who: str, clause: Clause) -> Iterator[Happening]:
        names, where = self._names, clause.after("in", "on", "at")
        if clause.verb == "see" and where and clause.objects and not names.person(clause.objects[0]):
            place = self._layout.meant(where[0], self._rooms.get(who) or "")[0]
            yield from (Sees(who, self._layout.named(noun), place) for noun in clause.objects)
        elif clause.verb == "has":
            things = [self._layout.named(noun) for noun in clause.objects if not names.holds(noun)]
            place = self._layout.meant(where[0])[0] if where else who
            yield from [Deed(who), *(Lies(thing, place) for thing in things)]
        elif where and (room := names.room(where[0])) is not None and clause.verb != "see":
            yield Deed(who) if self._rooms.get(who) == room else Enters(who, room, chosen=False)
            self._rooms[who] = self._layout.room = room
        elif "away" in clause.marks and clause.verb != "see":
            yield Deed(who) if who in self._gone else Leaves(who)
            self._gone.add(who)
        elif "back" in clause.marks:
            yield Returns(who)
        else:
            yield Deed(who)
