"""A question and its choices, as a query."""

import re
from collections.abc import Sequence

from otherminds.scenarios.stories.layout import UnreadError
from otherminds.scenarios.stories.narrative import Narrative
from otherminds.scenarios.stories.statements import Referents, claim_of
from otherminds.scenarios.stories.vocabulary import Vocabulary
from otherminds.scenarios.stories.words import TITLE, Noun, Word, tidy, tokens_of, words_of
from otherminds.sim.stories.claims import Claim, Not, Query, Wants
from otherminds.sim.stories.events import Lies, Puts, Sees, Takes, UnreadableError


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_PREMISE = _pattern(r"^(?:if|given that|assuming(?: that)?|suppos(?:e|ing)(?: that)?) ([^,.]+)[,.] ")
_PREAMBLE = _pattern(
    r"^(?:question:|(?:given|based on|according to|in|at the end of) the (?:above|story)[\w ]*,) "
)
_WHICH = _pattern(r"^(?:which|what)\b.*\b(?:likely|true|correct|right|probable|false)\W*$")
_LEAST = _pattern(r"\b(?:least|less|false)\b")
_AT_FIRST = _pattern(
    r"\b(?:(?:at|in) the (?:very )?(?:beginning|start)(?: of the story)?|initially|originally|at first)\b"
)
_FILLERS = _pattern(
    r"\b(?:(?:at|in) the end(?: of the story)?|in reality|(?:most |more )?likely(?: to)?|probably"
    r"|last(?= (?:see|saw|seen)\b)"
    r"|(?:when|after|once) \w+ (?:comes back|returns|gets back|is back|came back|returned),?)"
)
_WHERE = _pattern(r"^(?:in|on|inside) (?:which|what) \w+|^(?:which|what) (?:container|place|room|location)\b")
_WHAT = _pattern(r"^(?:which|what) (?:thing|object|item)\b")
_GOAL = _pattern(r"^(what) is (\w+)'s goal")
_LEAD = _pattern(r"^(?:(?:in|inside|on|at|with|to)\s+)?(?:(?:the|an?|some|his|her|their)\s+)?(?=\S)")
_VERDICTS = {"yes": True, "true": True, "no": False, "false": False}


class Asking:
    def __init__(self, narrative: Narrative, vocabulary: Vocabulary) -> None:
        self._story, self._vocabulary = narrative, vocabulary
        self._referents = Referents(self._person, self._thing, self._place)
        self._who: str | None = None
        self._topic: str | None = None
        self.things: set[str] = set()
        """Those that are asked about."""

    def query(self, question: str, choices: Sequence[str]) -> Query:
        text, premises = _PREAMBLE.sub("", TITLE.sub(r"\1", " ".join(tidy(question).split()))), []
        named = (noun for word in self._words(text) for noun in word.nouns)
        self._who = next(filter(None, map(self._story.names.person, named)), None)
        while match := _PREMISE.match(text):
            premises.append(self._claim(match[1], None, f"the premise {match[1]!r}"))
            text = text[match.end() :]
        at_first, listed = bool(_AT_FIRST.search(text)), bool(_WHICH.match(text))
        text = _GOAL.sub(r"\1 does \2 want", _WHAT.sub("what", _WHERE.sub("where", _AT_FIRST.sub("", text))))
        claims = [self._choice(None if listed else text, tidy(choice).rstrip(".")) for choice in choices]
        if len(set(claims)) < 2:
            raise UnreadableError("The choices all mean the same to the built-in readers.")
        placings = (i for i, e in enumerate(self._story.events, 1) if _places(e, self._topic))
        until = next(placings, None) if at_first else None
        return Query(tuple(claims), tuple(premises), listed and bool(_LEAST.search(text)), until)

    def _choice(self, question: str | None, choice: str) -> Claim:
        verdict = _VERDICTS.get(re.split(r"\W", choice.lower())[0]) if re.match(r"\w+(,|$)", choice) else None
        if question is not None and verdict is not None and not re.match("wh", question, re.IGNORECASE):
            claim = self._claim(question, None, "the question")
            return claim if verdict else claim.claim if isinstance(claim, Not) else Not(claim)
        words = self._words(choice)
        verbs = [index for index, word in enumerate(words) if word.tag == "verb"]
        if question is None or (verbs and words[0].tag == "noun" and len(words) > 2):
            if question is not None and self._person(words[0].nouns[0]) is None:
                if re.match(r"what \w+ .+ (?:think|believe|know)\W*$", question, re.IGNORECASE):
                    return self._claim(f"{question[5:]} that {choice}", None, f"the choice {choice!r}")
                # "It is in the tin" answers "where does Ana think it is?", and says nothing of the truth.
                return self._claim(question, words[-1].nouns[0] if words[-1].nouns else None, "the question")
            return self._claim(choice, None, f"the choice {choice!r}")
        name = _LEAD.sub("", choice)
        numbered = (noun for word in self._words(f"the {name}") for noun in word.nouns if noun.ordinal)
        plain = Noun(tuple(re.findall(r"[\w'-]+", name)) or (choice,), "the")
        return self._claim(question, next(numbered, plain), "the question")

    def _claim(self, text: str, filler: Noun | None, what: str) -> Claim:
        try:
            claim = claim_of(self._words(_FILLERS.sub("", text)), self._referents, filler)
        except UnreadError:
            raise UnreadableError(
                f"The built-in readers can't read {what}. They read questions about where things are, "
                "where people think they are or will look, and what people are trying to get. "
                "For any other, name a language model with --lm."
            ) from None
        self._who = claim.who if isinstance(claim, Wants) else self._who
        return claim

    def _words(self, text: str) -> list[Word]:
        return words_of(tokens_of(text), self._vocabulary)

    def _person(self, noun: Noun) -> str | None:
        if noun.words in (("he",), ("she",)):
            return self._who or self._story.person(noun)
        if (who := self._story.names.person(noun)) is None and noun.article == "name":
            raise UnreadableError(f"{' '.join(noun.words)} isn't in the story.")
        self._who = who or self._who
        return who

    def _thing(self, noun: Noun | None) -> str:
        if noun is None or noun.article == "pronoun":
            self._topic = self._topic or self._story.layout.thing
        else:
            self._topic = self._story.names.thing(noun, new=False) or self._story.names.thing(noun)
        if self._topic is None:
            raise UnreadError
        self.things.add(self._topic)
        return self._topic

    def _place(self, noun: Noun) -> str:
        names, room = self._story.names, self._story.deeds.room_of(self._who or "")
        if noun.words[-1:] in (("hand",), ("hands",), ("pocket",)) and noun.words[0].endswith("'s"):
            noun = Noun((noun.words[0].removesuffix("'s"),), "name")
        if (name := names.person(noun) or names.room(noun)) is not None:
            return name
        place = names.place(noun, room, asked=True)
        assert place is not None
        return place.name


def _places(event: object, thing: str | None) -> bool:
    return isinstance(event, Lies | Puts | Takes | Sees) and event.thing == thing
