"""The question format: JSON Lines of a story, a question and its choices."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import ConfigDict, Field

from otherminds.errors import InputError
from otherminds.files.json_lines import read_json_lines
from otherminds.files.models import Items, Model, check, refuse_newer
from otherminds.files.text import FilePath

VERSION = 1
MAX_STORY, MAX_QUESTION, MAX_CHOICES = 500_000, 5_000, 200
"""The first two are in characters."""

_Words = Annotated[str, Field(min_length=1, max_length=MAX_QUESTION)]


class Question(Model):
    """Other keys are ignored, so nothing can say which benchmark or type a question came from."""

    model_config = ConfigDict(extra="ignore", coerce_numbers_to_str=True)

    story: Annotated[str, Field(max_length=MAX_STORY)]
    question: _Words
    choices: Annotated[Items[_Words], Field(min_length=2, max_length=MAX_CHOICES)]
    answer: str | None = None
    """Only scoring reads it."""
    episode: dict[str, Any] | None = None
    """A recording of what happened before the story begins."""
    people: Items[_Words] | None = None
    """The names of the episode's agents, in order."""


def read_questions(path: FilePath) -> Iterator[tuple[int, Question]]:
    """Each question, with the number of its line."""
    for line, data in read_json_lines(path):
        try:
            question = check(Question, refuse_newer(data, VERSION))
        except InputError as error:
            raise error.at(path, line) from None
        yield line, question
