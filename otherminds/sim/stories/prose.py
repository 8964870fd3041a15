"""A story about anything, whose events and hypotheses stay in words. Only who perceived what is data."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from otherminds.sim.stories.claims import Chain

Topic: TypeAlias = Literal["belief", "desire", "intention", "emotion", "knowledge", "fact"]
Kind: TypeAlias = Literal["happens", "does", "says", "thinks", "wants"]


@dataclass(frozen=True)
class Passage:
    """One timestep: a sentence, or a turn in a conversation."""

    text: str
    kind: Kind
    who: str | None = None
    """Who does, says, thinks or wants it. None is no one that the question asks about."""
    noticed_by: frozenset[str] = frozenset()
    missed_by: frozenset[str] = frozenset()
    """Of anyone in neither set, the story doesn't say."""
    remarks: tuple[str, ...] = ()
    """The later sentences that say who noticed or missed it."""


@dataclass(frozen=True)
class Prose:
    """What a reader makes of such a question. The passages end at the moment that it asks about."""

    passages: tuple[Passage, ...]
    chain: Chain
    topic: Topic
    """The state of the last of the chain that the choices describe."""
    choices: tuple[str, ...]
    least: bool = False
    unread: tuple[str, ...] = ()
