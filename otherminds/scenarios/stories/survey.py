"""A first pass over a story, to learn from their use which nouns are people, rooms and places."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from otherminds.scenarios.stories.clauses import Clause
from otherminds.scenarios.stories.names import Names, key_of
from otherminds.scenarios.stories.words import Noun

_PERSONAL = {"enter", "leave", "approach", "open", "take", "put", "hide", "give", "tell", "think", "want"}
_PERSONAL |= {"go", "look", "return", "carry"}
_STATIC = {"", "be", "has", "bears", "lies", "store", "do"}
_PLACED = {"put", "see", "leave", "hide", "go", "close"}
_BORNE = {"hide", "carry"}
"""Furniture does these too, but to no place."""
PEOPLE = {("he",), ("she",), ("they",), ("everyone",)}


class Holding(NamedTuple):
    """A clause that says what is where."""

    holders: list[Noun]
    contents: list[Noun]
    on: bool


def holding(clause: Clause) -> Holding | None:
    """None if the clause is no description. The holders may be left to the context."""
    gapped = clause.strays if not clause.verb else clause.objects if clause.verb == "lies" else []
    if gapped and {n.article for n in gapped} == {"a"} and {n.article for n in clause.subjects} == {"the"}:
        return Holding(clause.subjects, gapped, False)  # "The tin holds a pin, and the jar a peg".
    passive = clause.verb in _PLACED and not clause.objects and clause.marks & {"passive", "past"}
    has = clause.verb in ("has", "bears", "store") or (clause.verb in _BORNE and not clause.phrases)
    if (
        clause.strays
        or not (clause.verb in _STATIC or passive or (has and clause.objects))
        or clause.after("at")
        or "might" in clause.marks
    ):
        return None
    relative = clause.antecedent[-1:] if clause.link in ("which", "that", "with") else []
    where = clause.after("in", "on", "into", "onto", "to")
    where = where or (clause.antecedent[-1:] if clause.link == "where" else [])
    on = clause.verb == "bears" or any(word in ("on", "onto") for word, _ in clause.phrases)
    if has and (goods := clause.objects + clause.after("with", "of")):
        if "not" in clause.marks:
            return None
        if clause.verb == "bears" and [noun.article for noun in clause.subjects[:1] + goods] == ["a", "the"]:
            return Holding(goods, clause.subjects, on)  # "A vase adorns the shelf".
        return Holding(clause.subjects or relative, goods, on)
    if clause.link == "with" and "empty" not in clause.marks:
        return Holding([n for n in where if n.article != "pronoun"] or relative, clause.subjects, on)
    if clause.marks & {"empty", "not"} or (clause.link in ("too", "except") and not where):
        vacant = "empty" in clause.marks or not clause.after("in", "on") or not clause.subjects
        return Holding(clause.subjects or relative or where, [], on) if vacant else None
    if clause.subjects and clause.objects:
        return None
    return Holding(where, clause.subjects or clause.objects or relative, on)


def survey(story: Sequence[Sequence[Clause]]) -> Names:
    names, clauses = Names(), [clause for sentence in story for clause in sentence]
    for clause in clauses:
        active = (
            clause.verb in _PERSONAL and "passive" not in clause.marks and clause.link not in ("with", "that")
        )
        acting = active and (
            clause.objects or clause.verb not in ("put", "hide", "go") or clause.after("to", "into")
        )
        acting = acting and (clause.verb not in _BORNE or bool(clause.phrases))
        for noun in clause.nouns:
            doer = acting and noun in clause.subjects and noun.article in ("the", "bare") and not noun.ordinal
            if noun.article == "name" or doer:
                names.add_person(noun)
    holdings: list[Holding] = []
    for sentence in story:
        for clause, personal in zip(sentence, personal_clauses(sentence, names), strict=True):
            if personal:
                _note_deed(clause, names)
            elif (held := holding(clause)) is not None:
                holdings.append(held)
    handled = set(names.holders)
    names.holders |= {key for held in holdings for noun in held.holders for key in _keys(noun, names)}
    visited = {key_of(n.words) for c in clauses if c.verb in ("go", "return") for n in c.after("to")}
    visited -= {key_of(noun.words) for held in holdings for noun in held.contents}
    for holders, contents, _ in holdings:
        # A room holds places, or else it is furnished, is walked to, and is in nothing itself.
        roomy, furnished = any(map(names.holds, contents)), any(noun.article == "a" for noun in contents)
        for noun in holders:
            key, common = key_of(noun.words), noun.words and noun.article != "pronoun" and not noun.ordinal
            if (
                common
                and key not in handled
                and (roomy or (furnished and key in visited) or noun.words[-1] == "room")
            ):
                names.room(noun, new=True)
    for _, contents, _ in holdings:
        if lists_rooms(contents, names):
            for noun in contents:
                names.room(noun, new=True)
    names.holders |= {key for held in holdings for noun in held.holders for key in _keys(noun, names)}
    return names


def lists_rooms(contents: Sequence[Noun], names: Names) -> bool:
    """As in "the flat has a hall and a study"."""
    rooms = sum(noun.article != "the" and names.room(noun) is not None for noun in contents)
    rooms = max(rooms, sum(key_of(noun.words).endswith("room") for noun in contents) - 1)
    others = sum(names.holds(noun) and names.room(noun) is None for noun in contents)
    return rooms > 0 and 2 * rooms + others >= len(contents) and all(noun.amount == 1 for noun in contents)


def personal_clauses(sentence: Sequence[Clause], names: Names) -> Iterator[bool]:
    """Whether each clause tells of a person. One with no subject goes on from the one before."""
    personal = False
    for clause in sentence:
        subjects = clause.subjects
        if clause.link in ("which", "that") and not subjects and clause.verb in _STATIC:
            yield bool(clause.antecedent) and names.person(clause.antecedent[-1]) is not None
            continue
        if subjects and (clause.verb or clause.link != "and" or not personal):
            personal = any(names.person(noun) or noun.words in PEOPLE for noun in subjects)
        elif clause.verb not in _STATIC and "passive" not in clause.marks:
            personal = True
        yield personal and "there" not in clause.marks


def _note_deed(clause: Clause, names: Names) -> None:
    def common(nouns: list[Noun]) -> list[Noun]:
        return [n for n in nouns if n.words and n.article != "pronoun" and names.person(n) is None]

    verb, rooms, places = clause.verb, list[Noun](), list[Noun]()
    if verb == "enter" or (verb == "leave" and not clause.after("in", "on")):
        rooms = clause.objects
    elif verb in ("be", "lies") or (verb == "go" and not clause.objects):
        rooms = clause.after("in", "into")
    elif verb in ("open", "close"):
        places = clause.objects
    elif verb in ("put", "hide", "store", "take", "look", "leave", "go"):
        places = clause.after("in", "on", "into", "onto", "from")
        places = places or (clause.after("to") if verb == "go" and clause.objects else [])
    for noun in common(rooms):
        names.room(noun, new=True)
    names.holders |= {key for noun in common(places) for key in _keys(noun, names)}


def _keys(noun: Noun, names: Names) -> Iterator[str]:
    """Its own, and that without a room's name before it."""
    words = noun.words
    if words and noun.article != "pronoun":
        yield key_of(words)
        yield from (key_of(words[cut:]) for cut in range(1, len(words)) if key_of(words[:cut]) in names.rooms)
