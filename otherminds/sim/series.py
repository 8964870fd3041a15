"""What each world's compiled batch does alike: one episode after another, whims, rewards and goals."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from otherminds.sim.batch import SEATS, Ledger, Outputs, next_seed, reward
from otherminds.sim.jit import Array, inlined, int64
from otherminds.sim.seeker import Traits, reconsider
from otherminds.sim.streams import TASK, open_stream
from otherminds.sim.task import Task
from otherminds.sim.view import PERSON

TICK, WORK_LEFT, FIRST_WHIM, LAST_WHIM = range(4)
"""An episode's counters. The work that is left is kept only for shaped rewards."""


class Terms(NamedTuple):
    """What all episodes share."""

    rows: Array
    """Of all the goals, end to end."""
    bounds: Array
    prior: Array
    """The public one, from which a fickle person draws a new goal."""
    people: Array
    """A row of traits for each kind of person."""
    limit: int
    shaped: bool


def terms_of(task: Task, rows: Array, bounds: Array, people: Sequence[Traits], shaped: bool) -> Terms:
    traits = np.array(people, float).reshape(-1, len(Traits._fields))
    return Terms(rows, bounds, task.briefing(PERSON).prior, traits, task.limit, shaped)


def new_counters(count: int) -> Array:
    return np.zeros((count, LAST_WHIM + 1), np.int64)


@inlined
def rows_of(terms: Terms, goal: int) -> Array:
    return terms.rows[terms.bounds[goal] : terms.bounds[goal + 1]]


@inlined
def begin(env: int, counters: Array, words: Array, ledger: Ledger, out: Outputs) -> int:
    """Move on to the next episode, and return its seed. `words` is left as the stream for its task."""
    seed = ledger.seeds[env] = ledger.upcoming[env]
    ledger.upcoming[env] = next_seed(seed, words)
    open_stream(words, seed, int64(TASK))
    counters[:], ledger.due[env] = 0, False
    out.rewards[env], out.terminated[env], out.truncated[env] = 0.0, False, False
    return seed


@inlined
def changes_goal(terms: Terms, env: int, counters: Array, whim: float, ledger: Ledger) -> bool:
    """Let a fickle person reconsider, which they do only once."""
    goal, first, last = ledger.goals[env], counters[FIRST_WHIM], counters[LAST_WHIM]
    ledger.goals[env] = reconsider(terms.prior, goal, counters[TICK], first, last, whim)
    if ledger.goals[env] != goal:
        counters[LAST_WHIM] = -1
    return ledger.goals[env] != goal


@inlined
def score(
    terms: Terms, env: int, counters: Array, success: bool, left: int, ledger: Ledger, out: Outputs
) -> None:
    """Close a tick. The work that is `left` is 0 unless rewards are shaped."""
    out.rewards[env] = reward(success, float(counters[WORK_LEFT] - left))
    counters[TICK], counters[WORK_LEFT] = counters[TICK] + 1, left
    out.terminated[env], out.truncated[env] = success, not success and counters[TICK] >= terms.limit
    ledger.due[env] = success or out.truncated[env]


@inlined
def address(terms: Terms, agent: int, goal: int, numbers: Array) -> None:
    """Clear an observation, and write in whose it is, with the goal if it is the person's."""
    for i in range(len(numbers)):
        numbers[i] = 0
    first_goal = len(numbers) - len(terms.prior)
    numbers[first_goal - SEATS + agent] = 1
    if agent == PERSON:
        numbers[first_goal + goal] = 1
