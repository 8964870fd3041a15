"""Statements about minds and things, as claims: "Ana thinks that Ben will look for the key in the tin"."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from otherminds.scenarios.stories.layout import UnreadError
from otherminds.scenarios.stories.words import Noun, Word
from otherminds.sim.stories.claims import Claim, Knows, Not, Saw, Seeks, Thinks, Wants

_MENTAL = ("think", "know", "tell")
_EMPTY = ("be", "do", "lies")


class Referents(NamedTuple):
    person: Callable[[Noun], str | None]
    thing: Callable[[Noun | None], str]
    """None stands for the thing that was last spoken of."""
    place: Callable[[Noun], str]


def claim_of(words: Sequence[Word], referents: Referents, filler: Noun | None = None) -> Claim:
    """The filler is a bare choice. It takes the place of "who" or "what", or else says where."""
    chain, things, places = list[str](), list[Noun](), list[Noun]()
    verbs, denied, preposition, who = list[str](), False, "", None
    if filler and words and words[0].text == "which" and not any(word.verb.kind == "has" for word in words):
        words, filler = [Word("noun", nouns=(filler,)), *words[1:]], None
    for word in words:
        if word.tag == "noun" and preposition not in ("in", "on", "at", "with", "to", "into"):
            noun = word.nouns[0]
            if (person := referents.person(noun)) is not None and (who is None or verbs[-1:] != ["be"]):
                if who is not None:
                    raise UnreadError
                who = person
            else:
                things.append(noun)
        elif word.tag == "noun":
            places.append(word.nouns[0])
        elif word.tag == "verb":
            if word.verb.kind in _MENTAL and who is not None:
                chain, who = [*chain, who], None
            verbs.append(word.verb.kind)
        elif word.text == "not":
            denied = not denied
        if word.text != "or":
            preposition = word.text if word.tag == "preposition" else ""
        elif places:
            preposition = "in"
    asks_what = any(noun.words == ("what",) for noun in things)
    things = [noun for noun in things if noun.words != ("what",)]
    if filler is not None:
        things, places = ([filler], places) if asks_what else (things, [filler])
    if "open" in verbs and not places:
        things, places = things[1:], things[:1]
    if len(things) > 1 or len(places) > 1:
        raise UnreadError
    claim = _predicate(tuple(chain), who, set(verbs), things[0] if things else None, places, referents)
    return Not(claim) if denied else claim


def _predicate(
    chain: tuple[str, ...],
    who: str | None,
    verbs: set[str],
    noun: Noun | None,
    places: list[Noun],
    referents: Referents,
) -> Claim:
    doing = verbs - {*_MENTAL, *_EMPTY, "has"}
    place = referents.place(places[0]) if places else None
    if who is not None and not doing and noun is None and place is not None:
        return Thinks(chain, who, place)
    if who is None and doing <= {"put", "hide", "store", "see", "leave"}:
        if place is not None and verbs:
            return Thinks(chain, referents.thing(noun), place)
        if "know" in verbs and chain:
            return Knows(chain, referents.thing(noun))
    if who is not None and place is None and not chain and noun and doing & {"want", "look"}:
        return Wants(who, referents.thing(noun))
    if who is not None and place is not None and doing == {"see"} and "think" not in verbs:
        return Saw((*chain, who), referents.thing(noun), place)
    if (
        who is not None
        and place is not None
        and doing <= {"look", "go", "take", "see", "want", "open"}
        and doing
    ):
        return Seeks((*chain, who), referents.thing(noun), place)
    raise UnreadError
