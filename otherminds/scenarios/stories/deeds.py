"""What people do: each clause about a person, as events."""

from collections.abc import Iterator

from otherminds.scenarios.stories.clauses import Clause
from otherminds.scenarios.stories.layout import Layout, UnreadError
from otherminds.scenarios.stories.names import Names
from otherminds.scenarios.stories.words import IT, Noun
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
_PARTS = ("door", "doors", "handle", "contents", "interior")
"""To open the door of what one is at is to open it. Any other door changes nothing."""
_WHITHER = ("into", "onto", "in", "on", "to", "toward")


class Deeds:
    """Visits wait until their round is over: in "goes to A and B, and opens each", A is opened first."""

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
        elif verb in ("take", "carry") and (ends := clause.after("to", "into")) and self._is_room(ends[0]):
            yield from [*self.flush(), *self._handle(who, Clause(verb="take", objects=clause.objects))]
            yield from self._go(who, Clause(verb="enter", objects=ends))
        elif verb in ("take", "put", "hide", "store", "give", "carry") or self._conveys(clause):
            yield from [*self.flush(), *self._handle(who, clause)]
        elif verb in ("go", "enter", "leave", "return", "set off"):
            yield from self._go(who, clause)
        elif verb in ("be", "lies", "has", "see"):
            yield from [*self.flush(), *self._state(who, clause)]
        else:
            raise UnreadError

    def follow(self, who: str, leader: str) -> Iterator[Happening]:
        self._rooms[who] = room = self._rooms.get(leader)
        self._gone.add(who)
        yield from [*self.flush(), Leaves(who) if room is None else Enters(who, room)]

    def _is_room(self, noun: Noun) -> bool:
        """Where a thing is carried to is one, unless it is known to be something else."""
        names = self._names
        return names.room(noun) is not None or not (
            self._is_place(noun) or names.person(noun) or noun.article == "pronoun"
        )

    def _conveys(self, clause: Clause) -> bool:
        """Whether it is "moves", "returns" or "leaves" a thing somewhere."""
        moved = [noun for noun in clause.objects if self._names.room(noun) is None]
        return clause.verb in ("go", "return", "leave") and bool(moved and clause.after(*_WHITHER))

    def _wants(self, who: str, clause: Clause) -> Iterator[Happening]:
        yield from self.flush()
        if not (wanted := clause.after("for") or clause.objects):
            raise UnreadError
        for noun in wanted:
            vague = noun.words == ("something",)
            yield SetsOff(who) if vague else Given(Wants(who, self._layout.named(noun)))
        if clause.after("in", "on"):
            yield from self._visit(who, Clause(verb="look", objects=clause.after("in", "on")))

    def _visit(self, who: str, clause: Clause) -> Iterator[Happening]:
        nouns = clause.objects or clause.after("with", "for", "through", "at", *_WHITHER)
        parts = [noun for noun in nouns if noun.words[-1:] and noun.words[-1] in _PARTS]
        parts = [noun for noun in parts if self._names.place(noun, None, new=False) is None]
        if parts and len(parts[0].words) == 1 and not self._round[1]:
            yield Deed(who)
            return
        nouns = [(n._replace(words=n.words[:-1]) if n.words[:-1] else IT) if n in parts else n for n in nouns]
        if nouns and all(map(self._names.room, nouns)):
            if clause.verb == "approach":
                yield from self._go(who, Clause(verb="enter", objects=nouns))
            return
        room = next(filter(None, map(self._names.room, clause.after("in", "of"))), self._rooms.get(who))
        before, places = list(self._layout.places), list[str]()
        for noun in nouns:
            self._layout.places = before
            places += self._layout.all_meant(noun, room or "")
        self._layout.places = places = places or before
        if not places or not self._names.people.keys().isdisjoint(map(str.casefold, places)):
            yield Deed(who)
            return
        if self._round[:2] != (who, places):
            yield from self.flush()
        visits = self._habit if clause.verb == "repeat" else [_VISITS[clause.verb]]
        visits = [Approaches] if clause.marks & {"about", "want", "purpose"} else visits
        so_far = self._round[2]
        new = [visit for visit in visits if not so_far or visit not in (Approaches, so_far[-1])]
        self._round = (who, places, so_far + new)
        self._gone.discard(who)

    def _go(self, who: str, clause: Clause) -> Iterator[Happening]:
        names, marks = self._names, clause.marks
        back = clause.verb == "return" or "back" in marks
        targets = [n for word, nouns in clause.phrases if word in (*_WHITHER, "at", "for") for n in nouns]
        targets = targets or [noun for noun in clause.after("through") if noun.ordinal]
        if clause.verb != "leave":
            targets = clause.objects + targets
        if errands := [n for n in targets if n.article == "bare" and not (names.room(n) or names.holds(n))]:
            targets, marks = [n for n in targets if n not in errands], marks | {"away"}  # "Goes to work".
        if len(targets) > 1 and names.room(targets[-1]) and targets[-1] in clause.after("in"):
            targets.insert(0, targets.pop())  # "To the drawer in the hall".
        origin = next(iter(clause.objects if clause.verb == "leave" else clause.after("from")), None)
        if origin and not names.room(origin) and self._is_place(origin):
            yield Deed(who)
        elif origin or (not targets and not back and (clause.verb == "leave" or "away" in marks)):
            yield from self.flush()
            yield Leaves(who, origin and names.room(origin))
            self._rooms[who] = None
            self._gone.add(who)
        inward = clause.verb == "enter" or any(word == "in" for word, _ in clause.phrases)
        if not targets and (back or inward):
            yield from [*self.flush(), Returns(who)]
            self._gone.discard(who)
        furniture = [n for n in targets if not names.room(n) and self._is_place(n)]
        for noun in (noun for noun in targets if noun not in furniture):
            if (other := names.person(noun)) is not None and other in self._rooms:
                yield from self.follow(who, other)
            unheard_of = noun.article == "a" and noun in clause.after("toward")
            if other or ((unheard_of or names.thing(noun, new=False)) and not names.room(noun)):
                yield Deed(who)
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

    def _is_place(self, noun: Noun) -> bool:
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
            targets = [IT]  # "Opens the tin and puts the key inside".
        if clause.verb == "take" and not sources and not clause.after("to", "into", "toward"):
            sources, targets = targets, []
        for thing in things:
            if sources or not targets:
                if not targets and clause.verb not in ("take", "carry"):
                    raise UnreadError
                yield Takes(who, thing, layout.meant(sources[0], room)[0] if sources else None)
            if targets:
                words = {word for word, nouns in clause.phrases if nouns in (targets, [])}
                place = layout.meant(targets[0], room)[0]
                yield Puts(who, thing, place, bool(words & {"on", "onto"}))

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
