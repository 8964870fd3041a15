"""A story's own words. "Will" may be a name and "toy store" a noun, if the story anywhere uses them so."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from otherminds.scenarios.stories.lexicon import COPULAS, GRAMMAR, MARKS, NOISE, NUMBERS, ORDINALS, VERBS

LONGEST_NOUN = 4
_ARTICLES = ("the", "a", "an")


class Vocabulary(NamedTuple):
    names: frozenset[str]
    nouns: frozenset[tuple[str, ...]]
    """In lower case."""


def vocabulary_of(sentences: Sequence[Sequence[str]]) -> Vocabulary:
    nouns = frozenset(noun for tokens in sentences for noun in _nouns(tokens))
    names = {name for tokens in sentences for name in _names(tokens)}
    # "Milk is in the jug" has no name in it, if the story also speaks of "the milk".
    doers = {a for tokens in sentences for a, b in pairwise(tokens) if b not in COPULAS}
    return Vocabulary(frozenset(n for n in names if n in doers or (n.lower(),) not in nouns), nouns)


def _names(tokens: Sequence[str]) -> Iterator[str]:
    """Capitalised words, but for those that only begin a sentence."""
    common = False
    for before, token, after in zip(["", *tokens], tokens, [*tokens[1:], ""], strict=False):
        lower, acts = token.lower(), after in VERBS and VERBS[after].form != "ing"
        common = token[0].isupper() and (common or before.lower() in _ARTICLES or before in ORDINALS)
        if not token[0].isupper() or token.endswith("'s") or common:  # "The Blue Room" is no one.
            continue
        if lower in GRAMMAR:
            if lower in ("a", "an", "so") and acts and (before or after.endswith("ed")):
                yield token
            continue
        known = lower in VERBS or lower in NOISE or lower in MARKS or lower in ORDINALS
        adverb = lower.endswith(("ly", "ing")) and not acts and after != "and"
        if before not in ("", ":") or not (known or adverb) or (acts and lower not in NOISE):
            yield token


def _nouns(tokens: Sequence[str]) -> Iterator[tuple[str, ...]]:
    """What stands between an article and a place where no verb could end."""
    words = [*(token.lower() for token in tokens), ""]
    for start in (index + 1 for index, word in enumerate(words) if word in _ARTICLES or word in NUMBERS):
        plural = NUMBERS.get(words[start - 1], 1) > 1
        for end in range(start + 1, min(start + LONGEST_NOUN + 1, len(words))):
            last, second = words[end - 1], end > start + 1
            if second and last == "of":
                continue
            inflected = last in VERBS and (
                VERBS[last].form != ("s" if plural else "base") or re.search("[^su]s$", words[end - 2])
            )
            small = last in NOISE or last in COPULAS or (last in MARKS and last != "can")
            if last in GRAMMAR or (second and (inflected or small)):
                break
            if not second or words[end] in ("", ",", "and", *COPULAS):
                yield tuple(words[start:end])
