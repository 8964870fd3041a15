"""From a sentence's words to its clauses: who or what, a verb, and what goes with it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from otherminds.scenarios.stories.words import Noun, Word

_STATIVE = ("be", "has", "lies", "bears")
_TRAILING = ("away", "back", "empty", "respectively")
"""Marks that go with the verb before them."""
_REPORTING = ("think", "know", "tell", "see")


@dataclass
class Clause:
    link: str = ""
    """The word that opens it, such as "which" or "before"."""
    antecedent: list[Noun] = field(default_factory=list)
    """The nouns just before it."""
    subjects: list[Noun] = field(default_factory=list)
    verb: str = ""
    """Its kind, in the lexicon."""
    marks: set[str] = field(default_factory=set)
    objects: list[Noun] = field(default_factory=list)
    phrases: list[tuple[str, list[Noun]]] = field(default_factory=list)
    strays: list[Noun] = field(default_factory=list)
    """Nouns that have no part in it."""

    def after(self, *prepositions: str) -> list[Noun]:
        """The nouns of the first phrase that has one of these prepositions."""
        return next((nouns for word, nouns in self.phrases if word in prepositions and nouns), [])

    @property
    def nouns(self) -> list[Noun]:
        return [*self.subjects, *self.objects, *(noun for _, nouns in self.phrases for noun in nouns)]


def clauses_of(words: Sequence[Word]) -> list[Clause]:
    parser = _Parser(list(_grouped(words)))
    return [clause for clause in parser.parse() if clause.verb or clause.nouns or clause.marks]


def _grouped(words: Sequence[Word]) -> Iterator[tuple[Word, set[str]]]:
    """Each main verb takes in its helpers, as marks: "has not been trying to get" is one word."""
    at = 0
    while at < len(words):
        marks, end, main = set[str](), at, None
        for index in range(at, len(words)):
            word = words[index]
            if word.tag == "verb":
                before = words[main].verb.kind if main is not None else ""
                infinitive = any(other.text == "to" for other in words[at if main is None else main : index])
                helped = before in ("be", "do", "has") or (
                    before in ("lies", "go") and word.verb.form == "ing"
                )
                gone = any(other.text == "away" for other in words[at:index])
                if infinitive and (word.verb.form != "base" or gone):
                    break
                if before and not helped and not (infinitive and before in ("go", "lies", "want", "set off")):
                    break
                if infinitive and before in ("", "want", "set off"):
                    marks.add(before or "purpose")
                elif infinitive and before == "go" and word.verb.kind in ("take", "look", "see", "aside"):
                    marks.add("purpose")
                participle = word.verb.form == "past" or (before == "be" and word.verb.form == "base")
                if participle and before in ("be", "") and not infinitive:
                    marks.add("passive" if before else "past")
                main, end = index, index + 1
            elif (word.tag != "mark" and word.text != "to") or (main is None and word.text in _TRAILING):
                break
        if main is None:
            yield words[at], marks
            at += 1
        else:
            marks |= {word.text for word in words[at:end] if word.tag == "mark"}
            yield words[main], marks | ({"ing"} if words[at].verb.form == "ing" else set())
            at = end


class _Parser:
    def __init__(self, words: list[tuple[Word, set[str]]]) -> None:
        self._words, self._at, self._clauses = words, 0, [Clause()]
        self._recent: list[Noun] = []

    def parse(self) -> list[Clause]:
        while self._at < len(self._words):
            (word, marks), clause = self._words[self._at], self._clauses[-1]
            if word.tag == "noun":
                self._nouns(None)
                continue
            self._at += 1
            if word.tag == "verb":
                parted = (
                    "there" in marks or self._peek(-2).text == "and" or (clause.strays and clause.phrases)
                )
                if clause.verb or (clause.subjects and parted):
                    participle = "ing" in marks or word.verb.kind in ("has", "bears")
                    clause = self._open("which" if self._peek(-2).tag == "noun" and participle else "and")
                clause.verb, clause.marks = word.verb.kind, clause.marks | marks
                clause.marks |= {"concealed"} if word.verb.kind == "hide" else set()
            elif word.tag == "preposition":
                self._preposition(word.text, clause)
            elif word.tag == "link" or word.text == "too":
                self._open(word.text)
            elif word.tag == "mark":
                clause.marks.add(word.text)
        return self._clauses

    def _peek(self, ahead: int = 0) -> Word:
        index = self._at + ahead
        return self._words[index][0] if 0 <= index < len(self._words) else Word("end")

    def _open(self, link: str) -> Clause:
        self._clauses.append(Clause(link, self._recent))
        return self._clauses[-1]

    def _preposition(self, word: str, clause: Clause) -> None:
        if self._peek().text == "which":
            self._at += 1
            self._open("and").phrases.append((word, self._recent[-1:]))
        elif word == "with" and clause.verb in _STATIVE and clause.objects + clause.after("with"):
            self._open("with")
        elif self._peek().tag == "noun":
            if (
                word in ("in", "on")
                and self._peek(-2).tag == "join"
                and clause.verb in _STATIVE
                and clause.objects
            ):
                self._open("and")
            self._nouns(word)
        else:
            clause.phrases.append((word, []))

    def _nouns(self, preposition: str | None) -> None:
        """Take a list of nouns. Its end may be the subject of the next clause."""
        clause, after_join = self._clauses[-1], self._peek(-1).tag == "join"
        nouns, joins = self._list()
        cut = self._cut(clause, nouns, joins, preposition, after_join)
        mine, theirs = nouns[:cut], nouns[cut:]
        if preposition is not None:
            clause.phrases.append((preposition, mine))
        elif not clause.verb:
            (clause.strays if clause.subjects and not after_join else clause.subjects).extend(mine)
        elif clause.objects and not after_join and clause.verb != "give":
            clause.strays += mine
        else:
            clause.objects += mine
        self._recent = mine or self._recent
        if theirs and preposition is not None and not clause.verb and not clause.subjects:
            clause.subjects, self._recent = theirs, theirs
        elif theirs:
            reported = not mine and not after_join and clause.verb in _REPORTING
            self._open("that" if reported else "and").subjects, self._recent = theirs, theirs

    def _list(self) -> tuple[list[Noun], list[str]]:
        """The nouns, each with the joining words before it."""
        nouns, joins, join = list[Noun](), list[str](), ""
        while True:
            # In "the stove and fridge", one article serves both.
            shared = nouns[-1].article if nouns and nouns[-1].article in ("the", "a") else "bare"
            nouns += (n._replace(article=shared) if n.article == "bare" else n for n in self._peek().nouns)
            joins += [join, *[""] * (len(self._peek().nouns) - 1)]
            gap = next(n for n in range(1, len(self._words) + 2) if self._peek(n).tag != "join")
            if gap == 1 or self._peek(gap).tag != "noun":
                self._at += 1
                return nouns, joins
            join = " ".join(self._peek(n).text for n in range(1, gap))
            self._at += gap

    def _cut(
        self, clause: Clause, nouns: list[Noun], joins: list[str], preposition: str | None, after_join: bool
    ) -> int:
        """How many of the nouns belong to this clause."""
        sorts = [_sort(noun) for noun in nouns]
        following, marks = self._words[self._at] if self._at < len(self._words) else (Word("end"), set())
        # "The tin, from the left, holds": the commas are all that is left of the aside.
        finite = following.tag == "verb" and not marks & {"ing", "purpose", "there", "about"}
        if not clause.verb and preposition is None:
            return len(nouns)
        if preposition in ("in", "on") and sorts[0] != "a" and "a" in sorts:
            return sorts.index("a")
        if preposition and not clause.verb and not clause.subjects and len(set(sorts)) > 1:
            return 1
        if clause.verb in _STATIVE and sorts[0] == "a" and "the" in sorts:
            return sorts.index("the")
        if not finite and clause.link in ("which", "that") and clause.verb in _STATIVE:
            # The outer list goes on after the "and" of "a tin that holds a pin and a peg, and a stool".
            ends = (i + 1 for i, join in enumerate(joins) if "and" in join)
            return 1 if joins[1:] == [", and"] else next(ends, len(nouns))
        if not finite:
            gapped = following.text in ("in", "on") and clause.after("in", "on") and preposition is None
            return 0 if gapped else len(nouns)
        if preposition is None and (
            after_join or clause.objects or (len(nouns) == 1 and clause.verb in _REPORTING)
        ):
            return 0
        starts = [index for index, join in enumerate(joins) if join]
        unlike = [index for index in starts if sorts[index - 1] != sorts[-1]]
        listed = [index for index in starts if joins[index] == ", and"]
        return (unlike or listed or starts or [len(nouns)])[-1]


def _sort(noun: Noun) -> str:
    if noun.article == "pronoun":
        return "the" if noun.words == ("it",) else "name"
    return "a" if noun.article == "bare" else noun.article
