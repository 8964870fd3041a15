"""The built-in reader. It only translates: all reasoning is left to the agent models."""

from collections.abc import Sequence

from otherminds.scenarios.stories.asking import Asking
from otherminds.scenarios.stories.clauses import Clause, clauses_of
from otherminds.scenarios.stories.names import Names, key_of
from otherminds.scenarios.stories.narrative import Narrative
from otherminds.scenarios.stories.sides import counts_from_the_right
from otherminds.scenarios.stories.survey import personal_clauses, survey
from otherminds.scenarios.stories.vocabulary import vocabulary_of
from otherminds.scenarios.stories.words import IT, sentences, tidy, tokens_of, words_of
from otherminds.sim.stories.claims import Query, Wants, bare
from otherminds.sim.stories.events import (
    Deed,
    Empty,
    Given,
    Happening,
    Lies,
    Reading,
    Stands,
    Takes,
    UnreadableError,
)

_LONGEST_SENTENCE = 400
"""In words. Anything longer is reported as unread."""


def read(story: str, question: str, choices: Sequence[str]) -> Reading:
    texts = list(sentences(story))
    if reverse := next(filter(counts_from_the_right, (*texts, question, *choices)), None):
        raise UnreadableError(f"The built-in readers can't read {reverse!r}. Count places from the left.")
    tokens = [words if len(words := tokens_of(text)) <= _LONGEST_SENTENCE else [] for text in texts]
    vocabulary = vocabulary_of([*tokens, tokens_of(tidy(question))])
    parsed = [clauses_of(words_of(sentence, vocabulary)) for sentence in tokens]
    narrative = Narrative(survey(parsed))
    unread = [pair for pair in zip(texts, parsed, strict=True) if not narrative.read(*pair)]
    reported, asking = tuple(text for text, _ in unread), Asking(narrative, vocabulary)
    try:
        query = asking.query(question, choices)
        events = _with_origin(_with_loose_things(narrative.events, asking.things), query)
        _check(events, query, asking.things, unread, narrative.names)
    except UnreadableError as error:
        raise UnreadableError(str(error), reported) from None
    return Reading(events, query, reported)


def _with_loose_things(events: list[Happening], asked: set[str]) -> tuple[Happening, ...]:
    """In "the hall has a coat", the coat was taken for furniture. It isn't if anyone moves or wants it."""
    things = {key_of((thing,)): thing for thing in asked | {getattr(e, "thing", "") for e in events}}
    places = {getattr(event, "place", None) for event in events if not isinstance(event, Stands)}
    return tuple(
        Lies(things[key], event.room, sentence=event.sentence)
        if isinstance(event, Stands)
        and event.place not in places
        and (key := key_of((event.place,))) in things
        else event
        for event in events
    )


def _with_origin(events: tuple[Happening, ...], query: Query) -> tuple[Happening, ...]:
    """If a thing is first heard of as it is taken from a place, then "at first" it lay there."""
    if not query.until or not isinstance(first := events[query.until - 1], Takes) or first.place is None:
        return events
    origin = Lies(first.thing, first.place, sentence=first.sentence, secret=True)
    return (*events[: query.until - 1], origin, *events[query.until - 1 :])


def _check(
    events: Sequence[Happening],
    query: Query,
    things: set[str],
    unread: list[tuple[str, list[Clause]]],
    names: Names,
) -> None:
    """Refuse to answer where the answer would be a guess at the text, and not at a mind."""
    keys = {key_of(tuple(thing.split())) for thing in things}
    claims = list(map(bare, (*query.choices, *query.premises)))
    of_a_search = any(isinstance(claim, Wants) for claim in claims)
    for text, clauses in unread:
        nouns = (noun for clause in clauses for noun in (*clause.nouns, *clause.strays))
        # What an unknown verb does to "it" may be a move. In a search, "it" is the furniture.
        vague = not of_a_search and any(not c.verb and IT in c.strays for c in clauses)
        if any(personal_clauses(clauses, names)) and (vague or any(key_of(n.words) in keys for n in nouns)):
            raise UnreadableError(f"The built-in readers can't read {text!r}, which may change the answer.")
    if all(type(event) in (Deed, Empty) for event in events):
        raise UnreadableError("The built-in readers found no one who moves, looks, carries or tells.")
    if of_a_search:
        return
    told = {getattr(event.claim if isinstance(event, Given) else event, "thing", None) for event in events}
    if missing := sorted(things - told):
        raise UnreadableError(f"Nothing that could be read of the story says anything of the {missing[0]}.")
    places = {getattr(event, key, None) for event in events for key in ("place", "room", "who")}
    places |= {getattr(event.claim, "place", None) for event in events if isinstance(event, Given)}
    if all(hasattr(claim, "place") and claim.place not in places for claim in claims):
        raise UnreadableError("None of the choices is a place in the story.")
