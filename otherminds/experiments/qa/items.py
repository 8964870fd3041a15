"""A question with what only scoring may know of it."""

import hashlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from otherminds.errors import InputError
from otherminds.files.models import check, fold, shown
from otherminds.scenarios.stories.questions import Question

_STRATA = 3
"""A sample is stratified by so many of the ways to group, which come in order of importance."""


class Item(NamedTuple):
    question: Question
    """All that an answerer is given. Its own `answer` is always None."""
    answer: str
    groups: Mapping[str, str]
    """What it is reported under, such as {"order": "2"}."""

    def rng(self, *purpose: object) -> Random:
        """From the question's words alone, so neither its answer nor its place in the file has a say."""
        asked = self.question
        seed = ascii((purpose, asked.story, asked.question, sorted(asked.choices)))
        return Random(hashlib.sha256(seed.encode()).digest())

    def changed(self, **keys: Any) -> "Item":
        return self._replace(question=self.question.model_copy(update=keys))


def item(answer: str | None, groups: Mapping[str, object], **keys: Any) -> Item:
    """A group that is None is left out."""
    question = check(Question, keys)
    if answer is None:
        raise InputError("The question has no 'answer' to score by. Add it, or use `otherminds answer`.")
    matching = [choice for choice in question.choices if fold(choice) == fold(answer)]
    if not matching:
        raise InputError(f"The answer {shown(answer)} isn't among the choices. Give one of them, in full.")
    given = {by: str(group).strip() for by, group in groups.items() if group is not None}
    return Item(question, answer if answer in matching else matching[0], given)


def shuffled(item: Item, seed: int) -> Item:
    """Sorted first, so nothing is left of the order that the file had."""
    choices = sorted(item.question.choices)
    item.rng("shuffle", seed).shuffle(choices)
    return item.changed(choices=choices)


def sample(items: Sequence[Item], limit: int, seed: int) -> list[Item]:
    """Each stratum in proportion to its size. A larger sample on the same seed holds every smaller one."""
    strata = defaultdict[tuple[str, ...], list[int]](list)
    for number, each in enumerate(items):
        strata[tuple(each.groups.values())[:_STRATA]].append(number)
    turns = []
    for stratum, members in strata.items():
        offset = Random(ascii((seed, stratum))).random()
        members.sort(key=lambda number: items[number].rng("sample", seed).random())
        turns += [((rank + offset) / len(members), number) for rank, number in enumerate(members)]
    return [items[number] for number in sorted(number for _, number in sorted(turns)[:limit])]
