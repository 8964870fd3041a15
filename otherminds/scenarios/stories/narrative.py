"""A story, sentence by sentence: who each clause is about, in what order, and who saw it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from otherminds.scenarios.stories.clauses import Clause
from otherminds.scenarios.stories.deeds import Deeds
from otherminds.scenarios.stories.layout import Layout, UnreadError
from otherminds.scenarios.stories.names import Names
from otherminds.scenarios.stories.survey import holding, personal_clauses
from otherminds.scenarios.stories.words import Noun
from otherminds.sim.stories.claims import Not, Thinks
from otherminds.sim.stories.events import Deed, Given, Happening, Sees, Tells
from otherminds.sim.stories.limits import LIMITS, within_limit

_SHARES_OBJECT = ("open", "close", "take", "approach")


class Narrative:
    def __init__(self, names: Names) -> None:
        self.names, self.layout = names, Layout(names)
        self.deeds = Deeds(names, self.layout)
        self.events: list[Happening] = []
        self._subjects: list[str] = []
        self._recent: dict[str, None] = {}
        """Everyone so far, the latest last."""
        self._pronouns: dict[str, str] = {}
        self._last = slice(0, 0)
        """The events of the last sentence in which anything happened."""

    def read(self, sentence: str, clauses: Sequence[Clause]) -> bool:
        """Add a sentence's events, and say whether all of it was understood."""
        self.layout.begin_sentence()
        self._missed, self._spied = set[str](), set[str]()
        found, whole = list[Happening](), bool(clauses)
        queue = _in_order(list(zip(clauses, personal_clauses(clauses, self.names), strict=True)))
        subjects = next((c.subjects for c, personal in queue if personal and c.subjects), None)
        while queue:
            clause, personal = queue.pop(0)
            try:
                events = self._personal(clause, queue, subjects) if personal else self._described(clause)
                secret = personal and "secret" in clause.marks and clause.verb != "see"
                told = list(islice(events, LIMITS["events"] + 1))
                within_limit(len(self.events) + len(found) + len(told), "events")
                found += (replace(event, secret=True) if secret else event for event in told)
            except UnreadError:
                whole = False
                # What follows may be only what someone said, thought or might do.
                aside = clause.verb in ("go", "look", "open", "close", "be") and "might" not in clause.marks
                if (personal and not aside) or clause.link == "if":
                    break
        found += self.deeds.flush()
        if any(type(event) is not Deed for event in found):
            self._last = slice(len(self.events), len(self.events) + len(found))
        self.events += (replace(event, sentence=sentence) for event in found)
        if self._missed or self._spied:
            self.events[self._last] = [
                replace(
                    event, missed_by=event.missed_by | self._missed, spied_by=event.spied_by | self._spied
                )
                for event in self.events[self._last]
            ]
        return whole

    def person(self, noun: Noun, other_than: Sequence[str] = ()) -> str | None:
        """A pronoun means the latest person who hasn't been called by the other one."""
        if noun.words not in (("he",), ("she",)):
            return self.names.person(noun)
        pronoun = noun.words[0]
        for who in reversed(self._recent):
            if who not in other_than and self._pronouns.setdefault(who, pronoun) == pronoun:
                return who
        return None

    def _people(self, nouns: Sequence[Noun], other_than: Sequence[str] = ()) -> list[str]:
        if any(noun.words in (("they",), ("everyone",), ("it",)) for noun in nouns):
            several = len(self._subjects) > 1 and nouns[0].words == ("they",)
            return self._subjects if several else [who for who in self._recent if who not in other_than]
        people = [self.person(noun, other_than) for noun in nouns]
        if None in people:
            raise UnreadError
        return [who for who in people if who]

    def _described(self, clause: Clause) -> list[Happening]:
        agents = [noun for noun in clause.after("at") if self.names.person(noun)]
        if agents and "passive" in clause.marks:  # "The key was moved to the tin by Ana".
            phrases = [phrase for phrase in clause.phrases if phrase[1] != agents]
            active = Clause(subjects=agents, verb=clause.verb, objects=clause.subjects, phrases=phrases)
            return list(self._personal(active, [], None))
        return [*self.deeds.flush(), *self.layout.describe(clause)]

    def _personal(
        self, clause: Clause, queue: list[tuple[Clause, bool]], lead: list[Noun] | None
    ) -> Iterator[Happening]:
        if clause.link == "without":
            self._missed.update(self._people(clause.subjects, self._subjects))
            return
        if (
            clause.link == "which"
            and not clause.subjects
            and any(map(self.names.person, clause.antecedent[-1:]))
        ):
            clause = replace(clause, subjects=clause.antecedent[-1:])
        fronted = lead if not clause.subjects and clause.link in ("after", "before", "") else None
        if nouns := clause.subjects or fronted:
            self._subjects = self._people(nouns)
        people = self._subjects + [who for n in clause.after("with") if (who := self.names.person(n))]
        for who in reversed(self._subjects):
            self._recent.pop(who, None)
            self._recent[who] = None
        clause = _completed(clause, queue, self.names)
        if not clause.verb and clause.nouns == clause.subjects and queue and queue[0][0].link == "which":
            return  # "Ana, who was tired, left".
        if not people or clause.strays:
            raise UnreadError
        if clause.verb in ("tell", "think") or (clause.verb in ("know", "see") and self._reports(queue)):
            yield from [*self.deeds.flush(), *self._report(people, clause, queue)]
        elif clause.verb in ("see", "know", "look") and _looks_on(clause, self.names):
            (self._missed if "not" in clause.marks else self._spied).update(people)
            yield from map(Deed, people)
        elif clause.verb == "follow":
            for leader in self._people(clause.objects, people)[:1]:
                yield from (event for who in people for event in self.deeds.follow(who, leader))
        elif queue and queue[0][0].link == "that" and queue[0][0].subjects and not queue[0][1]:
            raise UnreadError  # Some other way of saying or thinking, so what follows is no fact.
        else:
            for who in people:
                yield from self.deeds.tell(who, clause)

    def _reports(self, queue: list[tuple[Clause, bool]]) -> bool:
        return bool(queue) and queue[0][0].link == "that"

    def _report(self, people: list[str], clause: Clause, queue: list[tuple[Clause, bool]]) -> list[Happening]:
        """A clause that is said, thought or seen. It is no fact."""
        if not queue or clause.marks & {"might", "want"}:
            raise UnreadError
        if clause.verb in ("see", "know") and queue[0][1]:  # "Ana sees Ben move the key".
            (self._missed if "not" in clause.marks else self._spied).update(people)
            return list(map(Deed, people))
        inner, personal = queue.pop(0)
        thing, place = self._location(inner, personal)
        denied = ("not" in clause.marks) != ("not" in inner.marks)
        if clause.verb in ("think", "know") and "not" not in clause.marks:
            claims = (Thinks((who,), thing, place) for who in people)
            return [Given(Not(claim) if denied else claim) for claim in claims]
        if denied:
            raise UnreadError
        if clause.verb == "see":
            return [Sees(who, thing, place) for who in people]
        nouns = clause.objects or clause.after("to")
        openly = not nouns or nouns[0].words == ("everyone",)
        listeners = () if openly else tuple(self._people(nouns, people))
        self._recent = dict.fromkeys(listeners) | self._recent
        return [Tells(who, thing, place, listeners, openly and "public" in clause.marks) for who in people]

    def _location(self, clause: Clause, personal: bool) -> tuple[str, str]:
        things, where = clause.objects, clause.after("in", "on", "into", "onto", "to")
        if not personal or clause.subjects[:1] == [Noun(("they",), "pronoun")]:
            held = holding(replace(clause, link="", marks=clause.marks - {"not"}))
            things, where = (held.contents, held.holders) if held else ([], [])
        if len(things) != 1 or len(where) != 1 or clause.strays:
            raise UnreadError
        return self.layout.named(things[0]), self.layout.meant(where[0], "")[0]


def _in_order(clauses: list[tuple[Clause, bool]]) -> list[tuple[Clause, bool]]:
    """Put "before A, B" and "B after A" in the order in which they happened."""
    for index, (clause, _) in enumerate(clauses):
        if index and clause.link == "after" and clause.verb:
            return clauses[index:] + clauses[:index]
    if clauses and clauses[0][0].link == "before":
        main = next((index for index, (clause, _) in enumerate(clauses) if index and clause.subjects), 0)
        return clauses[main:] + clauses[:main]
    return clauses


def _completed(clause: Clause, queue: list[tuple[Clause, bool]], names: Names) -> Clause:
    """Supply the object of "opens" in "opens and closes the tin", and the verb of "she ambles to the tin"."""
    if clause.verb in _SHARES_OBJECT and not clause.objects and not clause.phrases and queue:
        following = queue[0][0]
        if following.verb in (*_SHARES_OBJECT, "put", "look") and not following.subjects:
            return replace(clause, objects=following.objects)
    if not clause.verb and len(clause.strays) == 1 and clause.after("toward"):
        return replace(clause, verb="go", strays=[])
    if clause.verb == "put" and not clause.objects and clause.after("to", "toward"):  # "She shifts to".
        return replace(clause, verb="go")
    if not clause.verb and not clause.strays and clause.after("to", "toward"):
        return replace(clause, verb="go")
    return clause


def _looks_on(clause: Clause, names: Names) -> bool:
    """As in "Ana watches from the window" and "Ana doesn't notice this"."""
    vague = all(noun.article == "pronoun" or names.person(noun) for noun in clause.objects)
    if clause.verb == "look":
        from_afar = bool(clause.after("through", "from")) and not any(map(names.holds, clause.nouns))
        return from_afar or ("not" in clause.marks and clause.nouns == clause.subjects)
    return vague and not clause.after("in", "on")
