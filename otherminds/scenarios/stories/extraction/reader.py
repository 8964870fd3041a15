"""The question is read first, and says which form the story is to take."""

from collections.abc import Sequence

from otherminds.lm import LanguageModel
from otherminds.scenarios.stories.extraction import forms, prompts
from otherminds.scenarios.stories.extraction.labelling import passages_of
from otherminds.scenarios.stories.extraction.text import Mentions, lines_of, moment, named
from otherminds.scenarios.stories.extraction.things import Translation
from otherminds.sim.stories.events import Reading, UnreadableError
from otherminds.sim.stories.prose import Prose

MAX_LINES, MAX_CHARACTERS = 200, 50_000
_BARE = 4
"""A choice of fewer words than this says nothing without its question."""


def extract(
    lm: LanguageModel, story: str, question: str, choices: Sequence[str], fallbacks: list[str]
) -> Reading | Prose:
    """Events in the world, if it is about things and places, and else prose. It adds to `fallbacks`."""
    if len(story) > MAX_CHARACTERS:
        raise UnreadableError(f"A model reads up to {MAX_CHARACTERS:,} characters, and the story has more.")
    lines = lines_of(story)
    if not 0 < len(lines) <= MAX_LINES:
        raise UnreadableError(
            f"A model reads from 1 to {MAX_LINES} sentences or turns, and the story has {len(lines):,}."
        )
    asked = lm.json(prompts.query(question, choices), forms.asked(tuple(named(story, question, choices))))
    if asked is None:
        raise UnreadableError("The language model's reading of the question didn't fit its schema.")
    found = list(map(Mentions(story).person, asked.minds))
    # To think that oneself thinks is just to think.
    minds = tuple(who for who, outer in zip(found, [None, *found], strict=False) if who and who != outer)
    if None in found and asked.asks != "fact":
        lm.count(unusable=1)
        raise UnreadableError("The language model took the question to be about someone not in the story.")
    topic, least = asked.asks, asked.pick == "least likely"
    if topic == "things":
        try:
            return Translation(lm, lines, question, choices).reading(minds, least)
        except UnreadableError as error:
            lm.count(fallbacks=1)
            fallbacks.append(f"{error} So the choices were weighed in words, as beliefs of {minds[0]}.")
            topic, minds = "belief", minds[:1]
    passages, unread = passages_of(lm, lines[: moment(lines, question)], minds)
    if not passages:
        raise UnreadableError("The language model found nothing in the story that matters.", tuple(unread))
    worded = tuple(choice if len(choice.split()) >= _BARE else f"{question} {choice}" for choice in choices)
    return Prose(tuple(passages), () if topic == "fact" else minds, topic, worded, least, tuple(unread))
