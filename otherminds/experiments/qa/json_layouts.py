"""The benchmarks' own JSON. Each reader takes one object of a file, and gives the questions in it."""

import ast
import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from string import ascii_lowercase, ascii_uppercase
from typing import Annotated, Any

from pydantic import ConfigDict, Field

from otherminds.errors import InputError
from otherminds.experiments.generate.conversations import items as generated
from otherminds.experiments.qa import wording
from otherminds.experiments.qa.items import Item, item
from otherminds.files.models import Items, Model, check, fold, refuse_newer, shown

Record = Mapping[str, Any]


class _Entry(Model):
    model_config = ConfigDict(extra="ignore", coerce_numbers_to_str=True)


class _Tomi(_Entry):
    story: str
    question: str
    answer: str
    containers: Items[str]
    story_type: str | None = None


class _HiTom(_Entry):
    story: str
    question: str
    choices: str
    answer: str
    question_order: int | None = None
    deception: bool | None = None
    story_length: int | None = None


class _MmTom(_Entry):
    question: str
    answer: str
    question_type: str | None = None


class _MumaTom(_Entry):
    description: str
    questions: dict[str, str]
    answers: dict[str, str]
    labels: dict[str, str] = Field(default_factory=dict)


class _Tomato(_Entry):
    conversation: str
    q: str
    a0: str
    a1: str
    a2: str
    a3: str
    a_idx: Annotated[int, Field(ge=0, le=3)]
    mental_state: str | None = None
    order: int | None = None
    false_belief: bool | None = None
    big_five: str = ""


def tomi(record: Record) -> Iterator[Item]:
    entry = check(_Tomi, record)
    groups = wording.tomi(entry.question, entry.containers) | {"story": entry.story_type}
    yield item(entry.answer, groups, story=entry.story, question=entry.question, choices=entry.containers)


def hi_tom(record: Record) -> Iterator[Item]:
    if isinstance(listed := record.get("data"), list):
        for number, inner in enumerate(listed, 1):
            with _naming(f"item {number} of 'data'"):
                yield _hi_tom(check(_HiTom, inner))
    else:
        yield _hi_tom(check(_HiTom, record))


def _hi_tom(entry: _HiTom) -> Item:
    """The lines with no number are instructions to a language model, and no part of the story."""
    story = "\n".join(re.findall(r"^\d+ .*", entry.story, re.MULTILINE)) or entry.story
    _, *choices = _split(entry.choices, [rf"(?:^|,)\s*{letter}\.\s" for letter in ascii_uppercase])
    order = wording.order(entry.question) if entry.question_order is None else entry.question_order
    groups = {"order": order, "deception": _yes_or_no(entry.deception), "length": entry.story_length}
    return item(entry.answer, groups, story=story, question=entry.question, choices=choices)


def mmtom_qa(record: Record) -> Iterator[Item]:
    entry = check(_MmTom, record)
    story, found, asked = entry.question.rpartition("Question:")
    asked = asked.partition("Please respond")[0]
    question, *choices = _split(asked, [rf"\({letter}\)\s" for letter in ascii_lowercase])
    if not (found and choices):
        raise InputError("'question' should hold the story, then 'Question:', then choices (a) and (b).")
    groups = wording.mmtom_qa(question, choices) | {"subtype": entry.question_type}
    yield item(
        _lettered(entry.answer, choices), groups, story=story.strip(), question=question, choices=choices
    )


def muma_tom(record: Record) -> Iterator[Item]:
    for name, inner in record.items():
        with _naming(f"episode {shown(name)}"):
            entry = check(_MumaTom, inner)
            story = _unquoted(entry.description)
            for key, text in entry.questions.items():
                question, *choices = _split(text, [rf"\n[ \t]*{letter}\)\s" for letter in ascii_uppercase])
                if not choices or key not in entry.answers:
                    raise InputError(f"Question {shown(key)} needs choices A) to C), and one of 'answers'.")
                answer = _lettered(entry.answers[key].partition(")")[0], choices)
                groups = (
                    {"type": entry.labels[key]}
                    if key in entry.labels
                    else wording.muma_tom(question, choices)
                )
                yield item(answer, groups, story=story, question=question, choices=choices)


def tomato(record: Record) -> Iterator[Item]:
    if record.get("format") == generated.FORMAT:
        refuse_newer(record, generated.VERSION)
    entry = check(_Tomato, record)
    choices = [entry.a0, entry.a1, entry.a2, entry.a3]
    guessed = wording.tomato(entry.q, choices)
    groups = {"state": entry.mental_state or guessed["state"], "order": entry.order or guessed["order"]}
    groups["false belief"] = _yes_or_no(entry.false_belief)
    for trait, level in re.findall(r"\b(\w{1,30})[\w ]{0,30} - (high|low)", fold(entry.big_five)):
        groups[trait] = level
    yield item(choices[entry.a_idx], groups, story=entry.conversation, question=entry.q, choices=choices)


@contextmanager
def _naming(part: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"In {part}: {error}") from None


def _split(text: str, labels: Sequence[str]) -> list[str]:
    """What comes before the first label, and after each. They are looked for in turn."""
    parts = [text]
    for label in labels:
        if len(pair := re.split(label, parts[-1], maxsplit=1)) < 2:
            break
        parts[-1:] = pair
    return [part.strip() for part in parts]


def _lettered(answer: str, choices: Sequence[str]) -> str:
    return dict(zip(ascii_lowercase, choices, strict=False)).get(fold(answer).strip("()"), answer)


def _yes_or_no(flag: bool | None) -> str | None:
    return None if flag is None else "yes" if flag else "no"


def _unquoted(text: str) -> str:
    """MuMA-ToM's descriptions are Python's spelling of bytes."""
    if text.startswith(("b'", 'b"')):
        with suppress(ValueError, SyntaxError, RecursionError, MemoryError), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            if isinstance(data := ast.literal_eval(text), bytes):
                return data.decode(errors="replace").strip()
        text = text[2:].removesuffix(text[1]).replace("\\n", "\n")
    return text.strip()
