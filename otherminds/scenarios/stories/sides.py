"""Telling "the first drawer from the left", which says how places are counted, from "the left drawer"."""

import re

from otherminds.scenarios.stories.lexicon import GRAMMAR, NOISE, ORDINALS, VERBS

_SIDE = re.compile(
    r"\b(?P<counting>(?:count(?:ing|ed)|starting) )?from (?:(?:the|his|her|their|its) )?(?:far )?"
    r"(?P<side>left|right)(?:most|[ -]hand)?(?: side| end)?(?![\w-])(?=(?: (?P<next>\w+))?)",
    re.IGNORECASE,
)
_RANK = re.compile(rf"(?<![\w-])(?:{'|'.join(ORDINALS)}|last|\d+(?:st|nd|rd|th)?)(?![\w-])", re.IGNORECASE)
_IN_ORDER = re.compile(r"\b(?:count(?:s|ed|ing)?|numbered|ordered|arranged)\b", re.IGNORECASE)
_BACKWARDS = re.compile(r"\bright[ -]to[ -](?:the )?left\b", re.IGNORECASE)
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
    return bool(counts or _BACKWARDS.search(sentence))


def _begins_a_name(match: re.Match[str]) -> bool:
    word = match["next"]
    if match["counting"] or not word or not word.islower() or word in GRAMMAR or word in NOISE:
        return False
    if word.endswith("ly") or (word.endswith("ing") and word in VERBS):  # "Enters from the left carrying".
        return False
    may_be_a_verb = word in VERBS or word.endswith(("s", "ed"))
    return not (may_be_a_verb and _follows_a_ranked_place(match))


def _follows_a_ranked_place(match: re.Match[str]) -> bool:
    before = match.string[max(match.start() - _REACH, 0) : match.start()].lower().rstrip(", ").split()
    for word in reversed(before[-_LONGEST_PLACE:]):
        if _RANK.fullmatch(word):
            return True
        if word in GRAMMAR and word != "one":
            break
    return False
