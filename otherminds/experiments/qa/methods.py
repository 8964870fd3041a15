"""What answers the questions: `auto`, a language model that is simply asked, or the user's own."""

from collections.abc import Sequence
from functools import partial
from string import ascii_uppercase
from typing import Any, Protocol

from otherminds import plugins
from otherminds.experiments import answering
from otherminds.lm import Lm, Message, load
from otherminds.lm.prompts import labelled
from otherminds.scenarios.household.tales.recordings import narrate
from otherminds.scenarios.stories.questions import Question
from otherminds.tom.auto.answer import Answer

METHOD = plugins.Kind(
    "method",
    "otherminds.answerers",
    ("answer",),
    {"auto": f"{__name__}:Auto", "direct": f"{__name__}:Direct"},
)


class Method(Protocol):
    def answer(self, question: Question) -> Answer | Sequence[float] | None:
        """A weight for each choice, or None if it can't say."""


class Auto:
    """`otherminds.answer`, with any of its options."""

    def __init__(self, lm: Lm = None, **options: Any) -> None:
        rest = partial(answering.answer, "", "", ())
        self._options = plugins.checked_options(rest, options | ({"lm": load(lm)} if lm else {}))

    def answer(self, question: Question) -> Answer:
        given = question.model_dump(exclude={"answer"})
        return answering.answer(**given | self._options)


class Direct:
    """The model's probability of each choice's letter, in one pass over the story."""

    def __init__(self, lm: Lm = None) -> None:
        self._lm = load(lm, user="The method 'direct'")

    def answer(self, question: Question) -> Sequence[float]:
        earlier = [narrate(question.episode, question.people)] if question.episode else []
        chat = (Message("user", "\n\n".join([*earlier, question.story, f"Question: {question.question}"])),)
        if not self._lm.can_score or len(question.choices) > len(ascii_uppercase):
            return self._lm.choose(chat, question.choices).tolist()
        letters = ascii_uppercase[: len(question.choices)]
        listed = [*labelled(chat, letters, question.choices), Message("assistant", "Answer:")]
        return self._lm.choose(listed, [f" {letter}" for letter in letters]).tolist()


def make(spec: str, lm: Lm) -> Method:
    """One that has a parameter `lm` is given the model, unless its own options name one."""
    name, options = plugins.split(spec)
    maker = plugins.factory(METHOD, name)
    wanted = lm and "lm" not in options and "lm" in plugins.signature(maker).parameters
    return plugins.make(METHOD, spec, **({"lm": load(lm)} if wanted else {}))
