"""What may be said of one person's dealings with another."""

from dataclasses import dataclass

from otherminds.sim.stories.claims import Claim


@dataclass(frozen=True)
class Regards(Claim):
    """Their social goal toward the other: one of the household's `ATTITUDES`."""

    who: str
    other: str
    attitude: str


@dataclass(frozen=True)
class Ascribes(Claim):
    """They take the other to want the thing in the place."""

    who: str
    thing: str
    place: str


@dataclass(frozen=True)
class Aware(Claim):
    """They know what the place holds."""

    who: str
    place: str


@dataclass(frozen=True)
class Both(Claim):
    first: Claim
    second: Claim


def parts(*claims: Claim) -> list[Claim]:
    return [p for c in claims for p in (parts(c.first, c.second) if isinstance(c, Both) else [c])]
