"""Answering a question about a story: a reader translates it, and model discovery does the rest."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from otherminds.files.models import check
from otherminds.scenarios.household.tales.recordings import narrate
from otherminds.scenarios.stories.questions import Question
from otherminds.scenarios.stories.reader import read
from otherminds.sim.stories.events import UnreadableError
from otherminds.tom.auto.answer import Answer
from otherminds.tom.auto.concluding import conclude
from otherminds.tom.auto.stories.inquiry import Inquiry


def answer(
    story: str,
    question: str,
    choices: Sequence[str],
    *,
    episode: Mapping[str, Any] | None = None,
    people: Sequence[str] | None = None,
    discovery: bool = True,
    beliefs: bool = True,
    planning: bool = True,
) -> Answer:
    """The likeliest choice, with probabilities and an explanation, or the reason why there is none.

    An `episode` is a recording of what happened before the story, and `people` names its agents.
    The switches are for ablations. Without `discovery` the full model is always used, without `beliefs`
    everyone knows the truth, and without `planning` actions are no evidence.
    """
    given = {"story": story, "question": question, "choices": choices, "episode": episode, "people": people}
    asked, unread = check(Question, given), tuple[str, ...]()
    if asked.episode is not None:
        story = f"{narrate(asked.episode, asked.people)}\n{asked.story}"
    try:
        reading = read(story, asked.question, asked.choices)
        unread = reading.unread
        return replace(conclude(Inquiry(reading, beliefs, planning), asked.choices, discovery), unread=unread)
    except UnreadableError as error:
        return Answer(None, None, str(error), unread=error.unread or unread)
