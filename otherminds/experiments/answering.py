"""Answering a question about a story: a reader translates it, and model discovery does the rest."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from otherminds.errors import InputError
from otherminds.files.models import check
from otherminds.lm import Lm, load
from otherminds.scenarios.household.tales.recordings import narrate
from otherminds.scenarios.stories.extraction.reader import extract
from otherminds.scenarios.stories.questions import Question
from otherminds.scenarios.stories.reader import read
from otherminds.sim.stories.events import UnreadableError
from otherminds.sim.stories.prose import Prose
from otherminds.tom.auto.answer import Answer
from otherminds.tom.auto.concluding import conclude
from otherminds.tom.auto.prose.judge import Judge
from otherminds.tom.auto.prose.musing import Musing
from otherminds.tom.auto.stories.inquiry import Inquiry
from otherminds.tom.auto.stories.social import Dealings, is_social


def answer(
    story: str,
    question: str,
    choices: Sequence[str],
    *,
    episode: Mapping[str, Any] | None = None,
    people: Sequence[str] | None = None,
    lm: Lm = None,
    horizon: int = 3,
    discovery: bool = True,
    beliefs: bool = True,
    planning: bool = True,
) -> Answer:
    """The likeliest choice, with probabilities and an explanation, or the reason why there is none.

    An `episode` is a recording of what happened before the story, and `people` names its agents.
    With `lm`, a language model reads the story, and weighs the latest `horizon` deeds and utterances.
    The switches are for ablations. Without `discovery` the full model is always used, without `beliefs`
    everyone knows the truth, and without `planning` actions are no evidence.
    """
    given = {"story": story, "question": question, "choices": choices, "episode": episode, "people": people}
    asked, unread = check(Question, given), tuple[str, ...]()
    if horizon < 1:
        raise InputError(f"The horizon is {horizon}. Give one of at least 1.")
    model, fallbacks = None if lm is None else load(lm), list[str]()
    if asked.episode is not None:
        story = f"{narrate(asked.episode, asked.people)}\n{asked.story}"
    try:
        texts = (story, asked.question, asked.choices)
        reading = read(*texts) if model is None else extract(model, *texts, fallbacks)
        unread = reading.unread
        if isinstance(reading, Prose):
            musing = Musing(reading, Judge(load(model), fallbacks), beliefs, planning, horizon)
            found = conclude(musing, asked.choices, discovery)
        elif is_social(reading):
            found = conclude(Dealings(reading, beliefs, planning), asked.choices, discovery)
        else:
            found = conclude(Inquiry(reading, beliefs, planning), asked.choices, discovery)
    except UnreadableError as error:
        found, unread = Answer(None, None, str(error)), error.unread or unread
    return replace(found, unread=unread, fallbacks=tuple(fallbacks))
