"""What the filter needs of the particles of one language, whichever it is."""

import reprlib
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any, Protocol, TypeVar

import numpy as np

from otherminds.errors import InputError
from otherminds.sim.jit import Array
from otherminds.tom.mind import Hypothesis
from otherminds.tom.programs.memory import Routine
from otherminds.tom.programs.trace import Choice, Trace

MOST_PROPOSALS = 10_000
STRANGER = 0.1
"""The chance that a remembered person now follows none of the remembered programs."""
PROVEN = 0.02
"""The least weight in memory at which a program is taken at its word."""

_Program = TypeVar("_Program")


class Proposer(Protocol):
    """It gives `Program`s, unless its attribute `gives` is `PythonProgram`.

    It may have a `reset()`, for each episode, and a `dropped(program, fault)`, for when one fails.
    """

    def propose(self, scene: Any, rng: np.random.Generator) -> Iterable[tuple[Any, int]]:
        """Called after each choice that is seen. Gives programs, each with the row at which it begins."""


class Outlook(Protocol):
    """A population at one tick. It never changes. `weights` are its share of the posterior, by program."""

    @property
    def scores(self) -> Array:
        """Each program's log posterior, up to a constant that all populations share."""

    def votes(self, weights: Array, trace: Trace) -> Array:
        """For each action."""

    def groups(self) -> tuple[Array, Array]:
        """The best program of each hypothesis, and the hypothesis of each program."""

    def guess(self, index: int, trace: Trace) -> Hypothesis: ...

    def routines(self, weights: Array, trace: Trace) -> list[Routine]:
        """What is worth remembering, best first."""


class Population(Protocol):
    """Each program begins at some row, whose `evidence` is the log chance of all that came before.

    A method replaces what it changes, so a shallow copy with proposers of its own is independent.
    """

    proposers: Sequence[Proposer]

    @property
    def total(self) -> float:
        """The log of its programs' summed prior × likelihood."""

    def follow(self, trace: Trace, choice: Choice) -> None:
        """The trace has just gained this row. No weight changes."""

    def forget(self) -> None:
        """The trace has just lost its oldest rows. No weight changes."""

    def eldest(self, trace: Trace, evidence: Array) -> tuple[float, float]:
        """The best score among the programs that begin at row 0: as it is, and as `weigh` would make it."""

    def weigh(self, trace: Trace, evidence: Array) -> None: ...

    def renew(self, trace: Trace, expected: float, rng: np.random.Generator) -> None:
        """Replace poor programs with new ones. The newest choice had been given that chance."""

    def outlook(self, trace: Trace) -> Outlook: ...


def proposals(
    proposer: Proposer, kind: type[_Program], scene: Any, rng: np.random.Generator
) -> list[tuple[_Program, int]]:
    """What it proposes, checked, with each row within the trace."""
    given: object = proposer.propose(scene, rng)
    name, fix = type(proposer).__name__, f"Return a list of ({kind.__name__}, row) pairs, which may be empty."
    if not isinstance(given, Iterable) or isinstance(given, kind):
        raise InputError(f"The proposer {name} returned {type(given).__name__}. {fix}")
    pairs = []
    for pair in islice(given, MOST_PROPOSALS + 1):
        match pair:
            case (program, int() | np.integer() as row) if isinstance(program, kind):
                pairs.append((program, min(max(int(row), 0), len(scene.trace.rows.steps) - 1)))
            case _:
                raise InputError(f"The proposer {name} gave {reprlib.repr(pair)}. {fix}")
    if len(pairs) > MOST_PROPOSALS:
        raise InputError(f"The proposer {name} gave over {MOST_PROPOSALS:,} programs at once. Give fewer.")
    return pairs
