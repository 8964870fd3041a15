"""Simulated people. Each but `rational` breaks one of the assumptions that `bayes` makes."""

from typing import Annotated

from pydantic import Field

from otherminds.sim.seeker import Seeker, Traits

Rationality = Annotated[float, Field(gt=0, le=100)]
Chance = Annotated[float, Field(ge=0, le=1)]
RATIONALITY = 3.0


def rational(rationality: Rationality = RATIONALITY) -> Seeker:
    """Noisily optimal, and makes use of what the assistant has done."""
    return Seeker(Traits(rationality))


def noisy(epsilon: Chance = 0.2, rationality: Rationality = RATIONALITY) -> Seeker:
    """Slips: takes a legal action at random with chance epsilon."""
    return Seeker(Traits(rationality, slip=epsilon))


def myopic(rationality: Rationality = RATIONALITY) -> Seeker:
    """Heads for what looks near, and runs into dead ends."""
    return Seeker(Traits(rationality, myopic=True))


def slow(pause: Chance = 0.15, rationality: Rationality = RATIONALITY) -> Seeker:
    """Pauses, and goes at half speed when carrying."""
    return Seeker(Traits(rationality, pause=pause, plods=True))


def fickle(rationality: Rationality = RATIONALITY) -> Seeker:
    """Changes goal once, 15% to 40% of the way in."""
    return Seeker(Traits(rationality, fickle=True))
