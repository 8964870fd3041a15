"""Accuracy by group, calibration and cost. A null answer is a wrong one."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from otherminds.experiments.qa.items import Item
from otherminds.experiments.qa.running import Outcome
from otherminds.experiments.qa.shortcuts import SHORTCUTS, shares
from otherminds.sim.jit import Array

_BINS = 10


class Group(NamedTuple):
    by: str | None
    """None for all the questions."""
    name: str
    members: list[int]


class Quality(NamedTuple):
    null: int
    unread: int
    """How many questions had a sentence that couldn't be read."""
    brier: float
    """Summed over the choices, so from 0 to 2. A null answer counts as an even bet."""
    calibration_error: float | None
    """The mean gap between confidence and accuracy, in ten bins, over the answers that were given."""


class Cost(NamedTuple):
    """Means for a question."""

    milliseconds: float
    evaluations: float
    calls: float
    prompt_tokens: float
    reply_tokens: float


def groups(items: Sequence[Item]) -> Iterator[Group]:
    yield Group(None, "all", list(range(len(items))))
    members = defaultdict[str, defaultdict[str, list[int]]](lambda: defaultdict(list))
    for number, item in enumerate(items):
        for by, name in item.groups.items():
            members[by][name].append(number)
    for by, named in members.items():
        yield from (Group(by, name, named[name]) for name in sorted(named))


def marks(items: Sequence[Item], outcomes: Sequence[Outcome]) -> Array:
    return np.array(
        [got.answer.answer == item.answer for item, got in zip(items, outcomes, strict=True)], float
    )


def shortcut_marks(items: Sequence[Item]) -> dict[str, Array]:
    """A tie among n choices earns 1/n."""
    return {
        name: np.array(
            [
                _on_answer(
                    item, shares(scores(item.question.story, item.question.question, item.question.choices))
                )
                for item in items
            ]
        )
        for name, scores in SHORTCUTS.items()
    }


def quality(items: Sequence[Item], outcomes: Sequence[Outcome]) -> Quality:
    answers, right = [outcome.answer for outcome in outcomes], marks(items, outcomes)
    squares, gaps = [], np.zeros(_BINS)
    for item, answer, mark in zip(items, answers, right, strict=True):
        choices = item.question.choices
        p = np.array(answer.p or [1 / len(choices)] * len(choices))
        squares.append(((p - np.eye(len(choices))[choices.index(item.answer)]) ** 2).sum())
        if answer.p:
            gaps[min(int(p.max() * _BINS), _BINS - 1)] += p.max() - mark
    given = sum(answer.p is not None for answer in answers)
    error = float(np.abs(gaps).sum() / given) if given else None
    unread = sum(bool(answer.unread) for answer in answers)
    return Quality(len(answers) - given, unread, float(np.mean(squares)), error)


def cost(outcomes: Sequence[Outcome]) -> Cost:
    each = [
        (1000 * seconds, answer.evaluations, usage.calls, usage.prompt_tokens, usage.reply_tokens)
        for answer, seconds, usage in outcomes
    ]
    return Cost(*np.mean(each, axis=0).tolist())


def _on_answer(item: Item, p: Sequence[float]) -> float:
    return sum(share for choice, share in zip(item.question.choices, p, strict=True) if choice == item.answer)
