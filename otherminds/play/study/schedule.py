"""What one participant does after giving consent, in order."""

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from otherminds.play.study.design import PRACTICE, Block, Design, Scale
from otherminds.play.study.plans import plans
from otherminds.play.study.protocol import Protocol


class Place(NamedTuple):
    """Where in a study something happens. What doesn't apply is None."""

    condition: str | None = None
    position: int | None = None
    """Of the condition in this participant's order, from 1."""
    game: int | None = None
    """Within the condition, from 1."""


class Page(NamedTuple):
    title: str
    text: str


class Trial(NamedTuple):
    title: str
    place: Place
    block: Block
    seed: int
    task_set: int | None = None


class Rating(NamedTuple):
    place: Place
    scale: Scale


Item: TypeAlias = Page | Trial | Rating


def schedule(protocol: Protocol, plan: int) -> list[Item]:
    """`plan` counts from 1. No title gives a condition's name away.

    Logs know items only by their places in this list, so another order would need a new version of the log.
    """
    design, tasks = protocol.design, protocol.tasks
    order, task_sets = plans(len(design.conditions))[plan - 1]
    items: list[Item] = [*_pages("Instructions", design.instructions)]
    done, total = 0, sum(map(len, tasks.practice))
    for practice, seeds in zip(design.practice, tasks.practice, strict=True):
        items += _pages("Practice", practice.instructions)
        for seed in seeds:
            done += 1
            items.append(Trial(f"Practice {done} of {total}", Place(PRACTICE, None, done), practice, seed))
    # Sets run from short to long. Within a plan they are all shuffled alike, so matched tasks share a place.
    games = sorted(range(design.games), key=lambda game: random.Random(f"{plan} {game}").random())
    for position, number in enumerate(order, 1):
        condition, part = design.conditions[number], f"Part {position} of {len(order)}"
        items += _pages(part, condition.instructions)
        for game, task in enumerate(games, 1):
            place, seed = Place(condition.name, position, game), tasks.sets[task_sets[number]][task]
            title = f"{part}, game {game} of {design.games}"
            items.append(Trial(title, place, condition, seed, task_sets[number] + 1))
            items += _ratings(design, "game", place)
        items += _ratings(design, "condition", Place(condition.name, position))
    return [*items, *_ratings(design, "study", Place())]


def _pages(title: str, texts: Sequence[str]) -> Iterator[Page]:
    return (Page(title, text) for text in texts)


def _ratings(design: Design, after: str, place: Place) -> Iterator[Rating]:
    return (Rating(place, scale) for scale in design.ratings if scale.follows(after, place.condition))
