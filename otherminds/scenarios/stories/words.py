"""From text to sentences, and from a sentence to its nouns, verbs and small words.

A noun is known by where it stands and never by what it is, so anything may be called anything.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from otherminds.scenarios.stories.idioms import plainly
from otherminds.scenarios.stories.lexicon import (
    COPULAS,
    DEFINITE,
    GRAMMAR,
    JOINS,
    LINKS,
    MARKS,
    NOISE,
    NUMBERS,
    ORDINALS,
    PARTICLES,
    PREPOSITIONS,
    PRONOUNS,
    VERBS,
    Verb,
)
from otherminds.scenarios.stories.vocabulary import LONGEST_NOUN, Vocabulary

_TOKEN = re.compile(r"\w+(?:['-]\w+)*|[,;:]")
_TITLES = ("Mr", "Ms", "Mrs", "Dr", "Prof")
TITLE = re.compile(rf"\b({'|'.join(_TITLES)})\.")
_BOUNDARY = re.compile("".join(rf"(?<!\b{title})" for title in _TITLES) + r"[.!?]\"?(?=\s|$)")
_HEADING = re.compile(
    r"^(?:\d+[.):]?\s+(?=[^\Wa-z])|[-*•]\s+|(?:What's inside|Actions taken by|Story)(?: \w+\.)?[\w '-]*:)"
)
_QUOTE_FIRST = re.compile(r'^"([^"]*?)[,.!]?" (.+?)\.?$')
_AT = ("in", "on", "inside", "within", "atop")
LAST = -1


class Noun(NamedTuple):
    words: tuple[str, ...]
    article: str
    """One of "the", "a", "bare", "name" and "pronoun"."""
    ordinal: int = 0
    amount: int = 1


IT = Noun(("it",), "pronoun")


class Word(NamedTuple):
    tag: str
    """One of "noun", "verb", "preposition", "link", "mark" and "join"."""
    text: str = ""
    nouns: tuple[Noun, ...] = ()
    verb: Verb = Verb("", "")


def tidy(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).translate(str.maketrans("‘’“”\r", "''\"\"\n"))  # noqa: RUF001
    return re.sub(r"[^\S\n]+", " ", text).strip()


def sentences(text: str) -> Iterator[str]:
    """Without line numbers, bullets and headings."""
    for line in tidy(text).split("\n"):
        line, start = _HEADING.sub("", line.strip()), 0
        for end in [*(match.end() for match in _BOUNDARY.finditer(line)), len(line)]:
            if re.search(r"\w", sentence := _HEADING.sub("", line[start:end].strip()).strip()):
                yield sentence
            start = end


def tokens_of(sentence: str) -> list[str]:
    return _TOKEN.findall(plainly(_QUOTE_FIRST.sub(r"\2 that \1", sentence)))


def words_of(tokens: Sequence[str], vocabulary: Vocabulary) -> list[Word]:
    return list(_Scanner(tokens, vocabulary).words())


class _Scanner:
    def __init__(self, tokens: Sequence[str], vocabulary: Vocabulary) -> None:
        self._tokens, self._at = tokens, 0
        self._names, self._nouns = vocabulary
        self._last, self._listing = Word("link"), False

    def words(self) -> Iterator[Word]:
        while self._at < len(self._tokens):
            for word in self._next():
                self._last = word
                if word.tag != "join":
                    self._listing = any(noun.article in ("a", "bare") for noun in word.nouns)
                yield word

    def _peek(self, ahead: int = 0) -> str:
        index = self._at + ahead
        return self._tokens[index].lower() if index < len(self._tokens) else ""

    def _next(self) -> Iterator[Word]:
        token, lower, after = self._tokens[self._at], self._peek(), self._peek(1)
        if token in self._names and not self._begins_common_noun():
            start = self._at
            while length := self._name():
                self._at += length
            yield Word("noun", nouns=(Noun(tuple(self._tokens[start : self._at]), "name"),))
        elif self._determines(lower, after):
            self._at += 1
            yield from self._phrase("the" if lower in DEFINITE else "a", _number(lower))
        elif lower in ("each", "every", "both") and self._last.tag == "verb" and after not in DEFINITE:
            self._at += 1 + self._plain(1)
            yield Word("noun", nouns=(IT,))
        elif (
            self._last.verb.kind == "be" and self._plain() and lower.endswith(("ed", "ing")) and after in _AT
        ):
            self._at += 1  # "Is arranged on" says no more than "is on".
        elif lower.endswith("'s"):
            yield from self._phrase("the", 1, owned=True)
        elif self._plain() or self._bare():
            yield from self._phrase("bare", 1)
        else:
            self._at += 1
            yield from self._small(lower, after)

    def _begins_common_noun(self) -> bool:
        """As in "An apple", where An is also someone, and in "said that TV remote is"."""
        return (self._peek() in GRAMMAR and self._plain(1)) or (self._known() > 1 and self._bare())

    def _name(self) -> int:
        """How many words there are up to and including the next part of a name, or else 0."""
        for length, token in enumerate(self._tokens[self._at : self._at + 3], 1):
            if token not in PARTICLES:
                return length if token in self._names else 0
        return 0

    def _known(self) -> int:
        """The length of the longest noun of the story's own that starts here, in the singular or plural."""
        for length in range(LONGEST_NOUN, 0, -1):
            *first, last = map(self._peek, range(length))
            if (*first, last) in self._nouns or (*first, last.removesuffix("s")) in self._nouns:
                return length
        return 0

    def _bare(self) -> bool:
        """Whether a noun with no article starts here: "said that watch is", "a desk, stand and bed"."""
        after = self._peek(length := self._known())
        listed = self._listing and self._last.tag == "join" and after in ("", ",", "and")
        return length > 0 and (listed or (self._last.text == "that" and after in COPULAS))

    def _determines(self, word: str, after: str) -> bool:
        if word in ("the", "a", "an"):
            return bool(after)
        if (
            word == "that"
            and self._last.tag != "preposition"
            and self._last.verb.kind not in ("open", "close")
        ):
            return False
        follows = (
            after in ORDINALS
            or self._plain(1)
            or ((after in VERBS or (after,) in self._nouns) and word not in ("this", "one"))
        )
        return follows and (word in DEFINITE or _number(word) > 0)

    def _plain(self, ahead: int = 0) -> bool:
        """Whether it is no word that the readers know, and so part of a noun."""
        word = self._peek(ahead)
        known = word in GRAMMAR or word in VERBS or word in MARKS or word in NOISE
        adverb = word.endswith("ly") and len(word) > 5 and self._peek(ahead + 1) not in COPULAS
        return bool(word) and not known and not adverb and self._tokens[self._at + ahead] not in self._names

    def _small(self, word: str, after: str) -> Iterator[Word]:
        if word in JOINS:
            yield Word("join", word)
        elif word in PRONOUNS or word == "what":
            yield Word("noun", nouns=(Noun((PRONOUNS.get(word, word),), "pronoun"),))
        elif word == "upon" and after.endswith("ing"):
            yield Word("link", "after")
        elif word == "there" and after in VERBS and self._last.tag != "verb":
            yield Word("mark", "there")
        elif word in PREPOSITIONS:
            yield Word("preposition", PREPOSITIONS[word])
        elif word in VERBS:
            yield Word("verb", word, verb=VERBS[word])
        elif word in LINKS or word in MARKS:
            yield Word("link", LINKS[word]) if word in LINKS else Word("mark", MARKS[word])

    def _phrase(self, article: str, amount: int, owned: bool = False) -> Iterator[Word]:
        if _number(self._peek()) > 1 and self._plain(1):
            amount, self._at = _number(self._peek()), self._at + 1
        ordinals, start = self._ordinals(), self._at
        if self._peek() == "one" or (ordinals and not self._plain() and not self._known()):
            self._at += self._peek() == "one"
            start = self._at
        else:
            self._at += owned and self._peek(1) not in GRAMMAR
            self._at = min(self._at + max(self._known(), 1), len(self._tokens))
            self._extend()
        words = tuple(self._tokens[start : self._at])
        verb = self._unknown_verb(words)
        if words[:1] == ("empty",) and len(words) > 1:
            words = words[1:]
        words = words[: -1 if verb else None]
        yield Word("noun", nouns=tuple(Noun(words, article, n, max(amount, 1)) for n in ordinals or [0]))
        if verb:
            yield Word("verb", self._peek(-1), verb=verb)

    def _extend(self) -> None:
        while True:
            known = self._known()
            if self._plain() or (known and self._peek(known) in ("", ",", "and", "each", *COPULAS)):
                self._at += max(known, 1)
            elif self._peek() == "of" and (self._plain(1) or self._peek(1) in VERBS):
                self._at += 2
            else:
                return

    def _ordinals(self) -> list[int]:
        found = []
        if self._peek() in ("last", "final") and (self._peek(1) == "one" or self._plain(1)):
            self._at += 1
            return [LAST]
        while number := _ordinal(self._peek()):
            found.append(number)
            self._at += 1
            gap = next(n for n in range(5) if n == 4 or self._peek(n) not in (",", "and", "then", "the"))
            self._at += gap if _ordinal(self._peek(gap)) else 0
        return found

    def _unknown_verb(self, words: tuple[str, ...]) -> Verb | None:
        """One that has run into its subject: "the shelf sports a vase", "a vase gleaming on the shelf"."""
        if len(words) < 2 or words[-2] == "of" or tuple(map(str.lower, words)) in self._nouns:
            return None
        last, after = words[-1], self._peek()
        if after in (*_AT, "with") and re.search(r"\w{3}(ed|ing)$", last):
            return Verb("has" if after == "with" else "lies", "ing")
        opens_clause = self._last.tag in ("link", "join")
        if opens_clause and _number(after) and last.endswith(("s", "ing")):
            return Verb("has", "s")
        return None


def _number(word: str) -> int:
    return min(int(word), 1000) if word.isdecimal() and len(word) < 9 else NUMBERS.get(word, 0)


def _ordinal(word: str) -> int:
    digits = re.fullmatch(r"(\d{1,3})(?:st|nd|rd|th)", word)
    return int(digits[1]) if digits else ORDINALS.get(word, 0)
