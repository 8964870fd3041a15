"""Telling "the first drawer from the left", which says how places are counted, from "the left drawer"."""

import re

from otherminds.scenarios.stories.lexicon import GRAMMAR, NOISE, ORDINALS, VERBS

_NTH = "|".join((*ORDINALS, r"\d+(?:st|nd|rd|th)"))
_THE = r"(?:(?:the|his|her|their|its) )?(?:far )?"
_EDGE = r"(?:most|[ -]hand)?(?: side| end)?(?![\w-])(?=(?: (?P<next>\w+))?)"
_SIDE = re.compile(
    rf"\b(?P<counting>(?:count(?:ing|ed)|starting) )?(?P<where>from {_THE}(?P<side>left|right)){_EDGE}",
    re.IGNORECASE,
)
_AT_THE_FAR_END = re.compile(
    rf"\bthe (?:{_NTH}) (?:\w+ ){{0,2}}(?P<where>(?:on|to|at) {_THE}right|from the end){_EDGE}", re.IGNORECASE
)
_RANK = re.compile(rf"(?<![\w-])(?:{_NTH}|last|\d+)(?![\w-])", re.IGNORECASE)
_IN_ORDER = re.compile(r"\b(?:count(?:s|ed|ing)?|numbered|ordered|arranged)\b", re.IGNORECASE)
_BACKWARDS = re.compile(
    r"\b(?:right[ -]to[ -](?:the )?left|next[ -]to[ -]last|penultimate|last (?:\w+ )?but one"
    rf"|(?!first)(?:{_NTH})[ -](?:(?:(?:to|from)[ -])?last|right-?most))\b",
    re.IGNORECASE,
)
_LONGEST_PLACE = 4
"""In words, with its ordinal: "third tall kitchen cabinet"."""
_REACH = 120
"""The characters in which those words are looked for."""


def without_sides(sentence: str) -> str:
    """The readers number places from the left anyway. A side that is part of a name stays."""
    return _SIDE.sub(lambda match: match[0] if _begins_a_name(match) else " ", sentence)


def counts_from_the_right(sentence: str) -> bool:
    """If so, the readers would take its places for others."""
    sides = {match["side"].lower() for match in _SIDE.finditer(sentence) if not _begins_a_name(match)}
    counts = "right" in sides and (_RANK.search(sentence) or _IN_ORDER.search(sentence))
    far = any(not _begins_a_name(match) for match in _AT_THE_FAR_END.finditer(sentence))
    return bool(counts or far or _BACKWARDS.search(sentence))


def _begins_a_name(match: re.Match[str]) -> bool:
    word, counting = match["next"], match.groupdict().get("counting")
    if counting or not word or not word.islower() or word in GRAMMAR or word in NOISE:
        return False
    if word.endswith("ly") or (word.endswith("ing") and word in VERBS):  # "Enters from the left carrying".
        return False
    may_be_a_verb = word in VERBS or word.endswith(("s", "ed"))
    return not (may_be_a_verb and _follows_a_ranked_place(match))


def _follows_a_ranked_place(match: re.Match[str]) -> bool:
    start = match.start("where")
    before = match.string[max(start - _REACH, 0) : start].lower().rstrip(", ").split()
    for word in reversed(before[-_LONGEST_PLACE:]):
        if _RANK.fullmatch(word):
            return True
        if word in GRAMMAR and word != "one":
            break
    return False
