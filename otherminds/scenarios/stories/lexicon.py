"""The words that the readers know: verbs and small words. It holds no person, thing or room."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_VERBS = {
    "be": "be seem appear",
    "do": "do begin decide manage happen choose opt",
    "has": "have contain hold house feature equip furnish fill stock pack load include comprise consist "
    "boast offer accommodate outfit provide harbor harbour reveal",
    "bears": "adorn display support decorate occupy",
    "lies": "lie rest sit stand situate locate position remain stay wait start cook hang perch nestle "
    "reside heat warm chill cool bake roast",
    "go": "go walk move head proceed stride advance navigate transition run hurry rush wander stroll step "
    "travel continue venture come arrive turn march saunter dash drift retreat progress climb sneak creep",
    "enter": "enter reenter re-enter join",
    "approach": "approach reach visit interact",
    "leave": "leave exit depart",
    "return": "return revisit",
    "open": "open reopen unlock",
    "look": "look search check peek peer glance inspect examine rummage explore investigate hunt seek",
    "close": "close shut lock secure",
    "take": "take grab pick fetch get retrieve remove collect steal lift snatch pull obtain pocket",
    "put": "put place drop set stash tuck transfer shift relocate slip stuff toss throw lay "
    "deposit switch slide",
    "carry": "carry bring",
    "follow": "follow",
    "store": "store keep",
    "hide": "hide conceal",
    "give": "give hand pass",
    "see": "see notice watch find spot discover observe witness",
    "tell": "tell say claim announce inform whisper shout mention explain declare insist reply assure",
    "think": "think believe suppose assume expect suspect reckon",
    "know": "know realise realize remember",
    "want": "want need try wish hope aim attempt crave",
    "repeat": "repeat",
    "aside": "like love hate dislike enjoy prefer adore lose smile laugh yawn sigh sing hum whistle play "
    "rest pause hesitate chat talk wave point nod sneeze wear read dance stretch",
}
_IRREGULAR = (
    "be is are was were been being am, do does did done, have has had, begin began begun, choose chose, "
    "hold held, lie lying, sit sat, stand stood, hang hung, go went gone, stride strode, run ran, come came, "
    "creep crept, sneak snuck, leave left, seek sought, take took taken, get got, steal stole stolen, "
    "throw threw thrown, bring brought, lay laid, slide slid, keep kept, hide hid hidden, give gave given, "
    "see saw seen, find found, tell told, say said, think thought, know knew known, lose lost, sing sang, "
    "wear wore"
)


class Verb(NamedTuple):
    kind: str
    form: str
    """One of "base", "s", "past" and "ing"."""


def _forms(base: str) -> Iterator[tuple[str, str]]:
    stem = base[:-1] + "i" if re.search("[^aeiou]y$", base) else base
    yield base, "base"
    yield stem + ("es" if re.search("(s|sh|ch|x|o|i)$", stem) else "s"), "s"
    doubled = [base + base[-1]] if re.search("[aeiou][bdglmnprt]$", base) else []
    for root in (base, *doubled):
        yield (stem if root == base else root).removesuffix("e") + "ed", "past"
        yield (root if root in ("be", "see") else root.removesuffix("e")) + "ing", "ing"


def _verbs() -> dict[str, Verb]:
    verbs = {
        word: Verb(kind, form)
        for kind, bases in reversed(_VERBS.items())
        for base in bases.split()
        for word, form in _forms(base)
        if word != "bed"
    }
    for base, *others in map(str.split, _IRREGULAR.split(",")):
        for word in others:
            form = "ing" if word.endswith("ing") else "s" if word in ("is", "has", "does") else "past"
            verbs[word] = Verb(verbs[base].kind, form)
    return verbs


def _each(groups: dict[str, str]) -> dict[str, str]:
    return {word: meaning for meaning, words in groups.items() for word in words.split()}


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def _counted(words: str) -> dict[str, int]:
    return {word: number for number, word in enumerate(words.split(), 1)}


VERBS = _verbs() | {"sets_off": Verb("set off", "s"), "lied": Verb("tell", "past")}
PREPOSITIONS = _each(
    {
        "in": "in inside within under underneath beneath behind",
        "on": "on atop upon",
        "into": "into",
        "onto": "onto",
        "to": "to",
        "toward": "toward towards",
        "from": "from off",
        "at": "at by near beside",
        "through": "through around across past",
        "for": "for",
        "with": "with",
        "of": "of",
        "about": "about",
    }
)
LINKS = _each(
    {
        "while": "while whilst as when whereas but yet so because until once ; : though although",
        "after": "after",
        "before": "before",
        "which": "which who",
        "that": "that",
        "where": "where",
        "except": "except",
        "if": "if whether unless",
        "without": "without",
    }
)
MARKS = _each(
    {
        "not": "not never no nothing",
        "empty": "empty bare vacant",
        "secret": "secretly stealthily sneakily covertly unseen unnoticed",
        "back": "back",
        "away": "away out outside outdoors elsewhere upstairs downstairs",
        "might": "will would can could may might shall should must",
        "about": "about_to",
        "too": "as_is",
        "public": "publicly",
        "respectively": "respectively",
    }
)
"""Words that colour a clause."""
NOISE = _set(
    "then next finally lastly later subsequently afterward afterwards meanwhile also too again now currently "
    "presently initially originally first just only still even already soon however additionally furthermore "
    "moreover there here up down over forward ahead straight right together alone privately instead "
    "thereafter each both all either really actually well eventually yesterday today suddenly likewise "
    "similarly further completely entirely immediately quickly slowly quietly carefully "
    "promptly very aloud loudly otherwise neatly firmly gently simply"
)
ORDINALS = _counted("first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth")
NUMBERS = _counted("one two three four five six seven eight nine ten eleven twelve")
NUMBERS |= dict.fromkeys(_set("a an another some several many multiple various any"), 1)
DEFINITE = _set("the this that these those his her their its my your our")
PRONOUNS = _each(
    {
        "he": "he him",
        "she": "she her",
        "they": "they",
        "it": "it them this",
        "everyone": "everyone everybody",
        "something": "something anything",
    }
)
PARTICLES = _set("de del della der di da du la le van von bin ibn al")
"""They may stand within a name."""
JOINS, COPULAS = _set(", and or"), _set("is are was were")
GRAMMAR = JOINS | DEFINITE | {*PREPOSITIONS, *LINKS, *PRONOUNS, *NUMBERS, *_set("what there how why")}
"""Words that are never part of a name."""
