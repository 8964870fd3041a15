"""What may be said of a story: its choices, the premises of its question, and the narrator's own word."""

from dataclasses import dataclass
from typing import TypeAlias

Chain: TypeAlias = tuple[str, ...]
"""("Ana", "Ben") is "Ana thinks that Ben thinks". The empty chain is the truth."""


@dataclass(frozen=True)
class Claim:
    """Something that is true or false of a story. A new kind of variable brings its own subclass."""


@dataclass(frozen=True)
class Thinks(Claim):
    """The chain takes the thing to be in the place, which may be a room or someone's hands."""

    chain: Chain
    thing: str
    place: str


@dataclass(frozen=True)
class Seeks(Claim):
    """The last of the chain would look in the place first, as the rest of the chain sees it."""

    chain: Chain
    thing: str
    place: str


@dataclass(frozen=True)
class Saw(Claim):
    """The last of the chain last saw the thing in the place. What they were told doesn't count."""

    chain: Chain
    thing: str
    place: str


@dataclass(frozen=True)
class Knows(Claim):
    """The last of the chain is right about where the thing is, as the rest of the chain sees it."""

    chain: Chain
    thing: str


@dataclass(frozen=True)
class Wants(Claim):
    """They are trying to get the thing."""

    who: str
    thing: str


@dataclass(frozen=True)
class Not(Claim):
    claim: Claim


def bare(claim: Claim) -> Claim:
    return claim.claim if isinstance(claim, Not) else claim


@dataclass(frozen=True)
class Query:
    choices: tuple[Claim, ...]
    premises: tuple[Claim, ...] = ()
    """What the question asks one to suppose."""
    least: bool = False
    """Whether it asks for the least likely choice."""
    until: int | None = None
    """It asks about the moment after this many events, or else about the end."""
