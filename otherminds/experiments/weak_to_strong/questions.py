"""Two questions about each episode: which of two goals the person has, and which of two first beliefs.

The other goal is drawn as the true one was. A coin decides which belief is held, after both have been drawn
and tried, and coins order the choices. So only what the person does tells the answer.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from otherminds.agents.lineup import Lineup
from otherminds.errors import InputError
from otherminds.experiments.weak_to_strong.decisions import Decision, decisions
from otherminds.scenarios.household.recollections import Recollection, recollections
from otherminds.sim.episode import Episode
from otherminds.sim.task import Task

KINDS = ("goal", "belief")
_PATIENCE = 200
"""Seeds in a row that may give no questions."""


class Account(NamedTuple):
    """One of a question's two choices."""

    recollection: Recollection
    decisions: list[Decision]
    """What the person really did, with the goal and the beliefs that they had if this account is right."""


class Question(NamedTuple):
    accounts: tuple[Account, Account]
    answer: int


class Case(NamedTuple):
    seed: int
    task: Task
    truth: Account
    questions: dict[str, Question]


def cases(lineup: Lineup, first_seed: int, length: int) -> Iterator[Case]:
    """Each has `length` choices. A seed is passed over if no belief makes a difference by then."""
    seed = last = first_seed
    while seed < last + _PATIENCE:
        if case := _case(lineup.episode(seed), length):
            yield case
            last = seed
        seed += 1
    raise InputError(
        f"In {_PATIENCE} episodes in a row, no belief showed within {length} choices, or the episode ended "
        "sooner. Change --length, or use household/chores."
    )


def _case(first: Episode, length: int) -> Case | None:
    task, seed, rng = first.task, first.seed, np.random.default_rng(first.seed)
    if not (others := [goal for goal in task.goals if goal != task.goal]) or task.goal not in task.goals:
        raise InputError("Questions about goals need two or more, one of them true. Use household/chores.")
    for pair in recollections(task, rng):
        tried = [_tried(first, each, length) for each in pair]
        deeds = [[decision.action for decision in account.decisions] for account, _ in tried]
        if deeds[0] != deeds[1] and min(map(len, deeds)) == length:
            break
    else:
        return None
    held = int(rng.integers(2))
    (truth, history), unheld, goal = tried[held], pair[1 - held], others[rng.integers(len(others))]
    if any(decision.goal != task.goal for decision in truth.decisions):
        return None  # The person changed their mind, so the question has no one answer.
    replay = Episode(replace(task, start=unheld.start), seed, {})
    foils = (
        Account(truth.recollection, [decision._replace(goal=goal) for decision in truth.decisions]),
        Account(unheld, list(decisions(replay, history))),
    )
    questions = {}
    for kind, foil in zip(KINDS, foils, strict=True):
        answer = int(rng.integers(2))
        questions[kind] = Question((foil, truth) if answer else (truth, foil), answer)
    return Case(seed, task, truth, questions)


def _tried(first: Episode, held: Recollection, length: int) -> tuple[Account, list[tuple[int, ...]]]:
    episode = Episode(replace(first.task, start=held.start), first.seed, first.agents)
    return Account(held, list(islice(decisions(episode), length))), episode.history
