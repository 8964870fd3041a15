"""An answer, and the explanation that comes with it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Explanation:
    model: str
    """The agent model that was chosen: its variables, its nesting and its window."""
    search: tuple[tuple[str, float], ...]
    """Each model that the search adopted on the way, with its utility."""
    hypotheses: tuple[tuple[str, float], ...]
    """The likeliest values of the latent variables, with their probabilities."""
    evidence: tuple[str, ...]
    """The sentences that moved the answer most, in the story's order."""


@dataclass(frozen=True)
class Answer:
    """`answer`, `p` and `explanation` are None exactly when there is a `reason`."""

    answer: str | None
    p: tuple[float, ...] | None
    """For each choice, in their order."""
    reason: str | None = None
    explanation: Explanation | None = None
    unread: tuple[str, ...] = ()
    """The sentences that the reader couldn't read. The answer takes no account of them."""
    evaluations: int = 0
    """How many factors were evaluated, over all the models that were tried."""
    fallbacks: tuple[str, ...] = ()
    """What was done instead, wherever a language model was of no use."""
