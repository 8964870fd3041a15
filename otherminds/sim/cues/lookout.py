"""The interface through which a world describes the person to a learner.

Cues say where things are and what the person was seen to do. They hold no cost, no plan and no model of
a person, and nothing that the observer's views didn't show.
"""

from typing import NamedTuple, Protocol

import numpy as np

from otherminds.sim.jit import Array
from otherminds.sim.solver import Belief
from otherminds.sim.view import State, View

ACCOUNTS = 3
IGNORANT, INFORMED, AS_SHOWN = range(ACCOUNTS)
"""What a person may believe of a hidden matter: nothing, the truth, or what they were seen to learn."""


class Accounts(Protocol):
    """What the person may believe at one tick. Goals go by index. It never changes."""

    def fitting(self, goal: int, state: State, belief: Belief) -> Array:
        """Matters × accounts: which agree with this belief of the person's. It gives training targets."""

    def situation(self, goal: int, chosen: Array, rng: np.random.Generator) -> tuple[State, Belief]:
        """A state that fits the views, and the person's belief in it, given an account of each matter."""


class Cues(NamedTuple):
    """One tick. Numbers are float32, and mostly from 0 to 1."""

    common: Array
    """What holds whatever the goal."""
    goals: Array
    """Goals × numbers. A column means the same for every goal."""
    roles: Array
    """Goals × actions: what kind of act each action would be, such as a step toward a wanted thing."""
    matters: Array
    """Goals × the hidden matters that bear on the goal × numbers."""
    accounts: Accounts


class Lookout(Protocol):
    """Follows one episode. It is made from the observer's briefing."""

    name: str
    """With a version, which changes whenever the meaning of a number does."""
    roles: int
    """How many there are."""

    def read(self, view: View) -> Cues:
        """Called once a tick."""


def columns(*parts: Array | float) -> Array:
    """The parts side by side on a new last axis, each spread to the shape of the first."""
    stacked = np.empty((*np.shape(parts[0]), len(parts)), np.float32)
    for number, part in enumerate(parts):
        stacked[..., number] = part
    return stacked
