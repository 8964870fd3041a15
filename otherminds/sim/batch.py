"""Many episodes stepped together: the interface, and what a batch shares with a single environment.

An observation is `World.encode` of the view, then a one-hot of whose view it is, then a one-hot of
the goal, which is all zeros for the assistant.
"""

from collections.abc import Sequence
from typing import NamedTuple, Protocol, runtime_checkable

import numpy as np

from otherminds.sim.jit import Array, int64, kernel
from otherminds.sim.seeker import Traits
from otherminds.sim.streams import MAX_SEED, TRAINING_SEEDS, open_stream
from otherminds.sim.view import State
from otherminds.sim.world import World

SEATS = 2
"""The person and the assistant: the agents that can be driven from outside."""

STEP_COST = 0.01
ILLEGAL = 255

_SUCCESSION = 1 << 32
"""The purpose of the stream that gives the next seed. No agent's number comes near it."""


class Ledger(NamedTuple):
    """Where each environment of a batch stands in its series of episodes."""

    seeds: Array
    """Of the present episode."""
    upcoming: Array
    """The seed of the next."""
    due: Array
    """Whether the next call starts that episode, in place of a step."""
    goals: Array
    """The index of the person's present goal."""


class Outputs(NamedTuple):
    """What one call fills in. They start out uninitialised."""

    observations: Array
    """Environments × driven agents × numbers. The assistant comes last.

    A `Transparent` batch may be given rows that are too long, and leaves the rest of each alone.
    """
    masks: Array
    rewards: Array
    terminated: Array
    truncated: Array


class Batch(Protocol):
    """Episodes of one scenario, each equal to the `Episode` of the same seed and actions."""

    def advance(self, envs: Array, actions: Array, ledger: Ledger, out: Outputs) -> None:
        """Step each listed environment, or start its next episode where that is due.

        `actions` is environments × `SEATS`, and has been checked. A compiled batch lets several
        threads make this call at once, for different environments.
        """

    def situation(self, env: int) -> tuple[World, State]: ...

    def attempts(self, env: int) -> tuple[int, ...]:
        """Actions from which `World.events` gives those of the last step."""

    def states(self) -> Array:
        """An onlooker's view of each environment, encoded."""

    def beliefs(self) -> Array | None:
        """The state that each person expects, encoded with no events. None unless all are seekers."""


class Appraiser(Protocol):
    """`Solver.costs_toward` all the candidate goals, for the people of a batch."""

    def appraise(self, envs: Array, fresh: Array, choices: Array, regrets: Array) -> None:
        """Fill in, for each listed environment, the person's last action, and actions × goals of regrets.

        A regret is a byte: the steps that an action costs beyond the best, or `ILLEGAL`. Call this after
        every `advance`. `fresh` marks, among all the environments, those that then started an episode.
        """


@runtime_checkable
class Transparent(Protocol):
    """A compiled batch in which everyone sees everything, and the person chooses on every tick."""

    def appraiser(self) -> Appraiser: ...


@runtime_checkable
class Batchable(Protocol):
    """A scenario that may offer a compiled batch."""

    def batch(self, count: int, people: Sequence[Traits], shaped: bool) -> Batch | None:
        """`people` are dealt round the environments. With none, the person is driven from outside."""


@kernel
def reward(success: bool, progress: float) -> float:
    """A step of work that is done pays what a step costs. Progress is 0 unless rewards are shaped."""
    return success + STEP_COST * (progress - 1)


@kernel
def next_seed(seed: int, words: Array) -> int:
    """The training seed that follows this one. `words` is scratch space for a stream."""
    open_stream(words, seed, int64(_SUCCESSION))
    return TRAINING_SEEDS + int(words[0] % np.uint64(MAX_SEED - TRAINING_SEEDS))
