"""The hypotheses that the assistant draws for a decision, and what they show without a rollout."""

from collections.abc import Sequence

import numpy as np

from otherminds.sim.jit import Array
from otherminds.sim.view import Goal, State
from otherminds.tom.mind import Estimate, Hypothesis
from otherminds.tom.resampling import systematic

MOST_TRIALS = 32
_SPREAD = np.arange(MOST_TRIALS) * 13 % MOST_TRIALS
"""An order for evenly spaced draws in which the first few are about evenly spaced too."""


def draw(estimate: Estimate, rng: np.random.Generator) -> list[Hypothesis]:
    """One that is drawn again is the same object. No other is touched, since they may be made on demand."""
    numbers = systematic(np.asarray(estimate.weights), MOST_TRIALS, rng)[_SPREAD].tolist()
    distinct = {number: estimate.hypotheses[number] for number in dict.fromkeys(numbers)}
    return [distinct[number] for number in numbers]


def sureness(estimate: Estimate, draws: Sequence[Hypothesis]) -> float:
    """The chance of the likeliest goal. One that several hypotheses share is judged by its share of draws."""
    holders: dict[Goal, list[int]] = {}
    for hypothesis in draws:
        holders.setdefault(hypothesis.goal, []).append(id(hypothesis))
    shared = (len(ids) / len(draws) for ids in holders.values() if len(set(ids)) > 1)
    return max([np.asarray(estimate.weights).max(), *shared])


def foregone(earlier: Sequence[tuple[State, Array]], state: State) -> Array | None:
    """How a deterministic person's trial would come out, if that can be told from their earlier ones.

    It can from one in an equal state, or from the first two if what differed between them didn't matter.
    """
    if len(earlier) == 2 and np.array_equal(earlier[0][1], earlier[1][1]):
        return earlier[0][1]
    return next((row for other, row in earlier if other == state), None)
