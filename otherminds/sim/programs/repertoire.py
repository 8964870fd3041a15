"""What a world lends to the language: deeds to do, features to test, and manners of doing things."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, Self

import numpy as np

from otherminds.errors import InputError
from otherminds.sim.jit import Array
from otherminds.sim.view import Goal, State

if TYPE_CHECKING:
    from otherminds.sim.programs.performer import Performer
    from otherminds.sim.solver import Belief

MANNERS = 64
"""At most so many, so that one word has a bit for each."""
MOST_FACTS = 16_000
"""Deeds and features together, so that every test fits a code's 16 bits."""


class Verb(NamedTuple):
    """With one of its objects it is a *deed*, which gives an action on any tick: "move left"."""

    name: str
    """As a method in printed programs."""
    words: str
    """As in a description, with {} for the object."""
    weight: float
    """How common it is, beside the other verbs."""
    objects: tuple[str, ...] = ("",)
    errand: bool = False
    """Whether it is usually kept up until it is done, rather than for a number of steps."""
    turns: bool = False
    """Whether its objects lie round a ring, so that a program may step from one to the next."""
    telling: float = 0.0
    """How common it is to ask whether it can be done, beside the weights of the features."""
    shares: tuple[float, ...] = ()
    """How common each object is, unless all are alike."""


class Feature(NamedTuple):
    """Something that is so or isn't, about the one who follows the program."""

    name: str
    """As an attribute in printed programs. With spaces for underscores, it follows "while"."""
    weight: float


class Manner(NamedTuple):
    """One way to settle what a deed leaves open, such as which of two equally short paths to take."""

    name: str
    weight: float


WAIT = Verb("wait", "wait", 1.0)
"""Every repertoire begins with it."""


class Missed(NamedTuple):
    """A choice that went unseen, but shows in what it brought about."""

    senses: "Senses"
    """As things must have stood."""
    action: int
    lost: bool
    """Whether other choices may have been missed just before it."""


class Senses(Protocol):
    """What one agent's programs can read, as the episode goes on. It holds the places that they remember."""

    def follow(self, belief: "Belief") -> None:
        """Take in a tick. The belief may be the agent's own or an observer's. A repeat changes nothing."""

    def facts(self) -> Array:
        """A boolean for each deed, true unless it is blocked or done, and then one for each feature."""

    def choices(self) -> Array:
        """Manners × deeds: the action that each gives now."""

    def appearances(self) -> Array:
        """For each action, the one that a witness would see."""

    def missed(self) -> Sequence[Missed]:
        """Those that came to light in the last tick."""
        return ()

    def adrift(self, unseen: bool) -> bool:
        """Whether the next choice may not follow on from the last, given whether any went unseen between."""
        return unseen

    def copy(self) -> Self: ...


class Repertoire(ABC):
    def __init__(
        self, verbs: Sequence[Verb], features: Sequence[Feature], manners: Sequence[Manner] = ()
    ) -> None:
        assert verbs[0].name == WAIT.name and len(manners) <= MANNERS
        self.verbs = tuple(verb for verb in verbs if verb.objects)
        self.features, self.manners = tuple(features), tuple(manners) or (Manner("usual", 1.0),)
        self.deeds = tuple((verb, thing) for verb in self.verbs for thing in verb.objects)
        self.names = tuple(f"{verb.name} {thing}".rstrip() for verb, thing in self.deeds)
        self.conditions = (*(f"can {name}" for name in self.names), *(feature.name for feature in features))
        """The name of each fact."""
        if len(self.conditions) > MOST_FACTS:
            raise InputError(
                f"This world has {len(self.conditions):,} deeds and features, and programs can use "
                f"{MOST_FACTS:,}. Make it smaller, or use another ToM module."
            )
        self.numbers = {name: i for names in (self.names, self.conditions) for i, name in enumerate(names)}
        self.ring = np.array(list(_rings(self.verbs)), np.int16)
        """Deeds × 4: itself, the next round its ring, the one after that, and the one before."""

    @abstractmethod
    def senses(self, agent: int) -> Senses: ...

    @abstractmethod
    def outcome(
        self, state: State, performer: "Performer", goals: Sequence[Goal], proven: bool
    ) -> Goal | None:
        """What the performer brings about if left alone, unless that is nothing. It uses the performer up.

        A wrong guess is costly, so only work of a kind that its senses have seen done counts, unless the
        program is `proven` by an earlier episode.
        """

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self


def _rings(verbs: Sequence[Verb]) -> Iterator[list[int]]:
    first = 0
    for verb in verbs:
        count = len(verb.objects)
        for place in range(count):
            yield [first + (place + by * verb.turns) % count for by in (0, 1, 2, -1)]
        first += count
