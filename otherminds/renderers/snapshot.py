"""What a picture shows of one tick: the state, and what the assistant makes of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from otherminds.sim.body import Views
from otherminds.sim.view import Goal, State

MOST_SHOWN = 8
"""Guesses, in a picture."""


@dataclass(frozen=True)
class Code:
    lines: tuple[str, ...]
    current: int | None = None
    """The index of the line that gives the next action, if that is known."""


@dataclass(frozen=True)
class Guess:
    description: str
    goal: Goal | None
    p: float
    code: Code | None = None
    """Only the best program has it, and only if that is among the leading guesses."""
    equivalent: bool = False
    """Whether it is a program that would do just the work that is left for the true goal."""

    def is_true(self, goal: Goal | None) -> bool:
        return goal is not None and (self.equivalent or self.goal == goal)


@dataclass(frozen=True)
class Speech:
    speaker: int
    words: str
    action: int | None = None


@dataclass(frozen=True)
class Believed:
    """Where the person is thought to think that a thing is, and where it is, in words."""

    thing: str
    thought: str
    actual: str
    wrong: bool


@dataclass(frozen=True)
class Snapshot:
    tick: int
    state: State
    guesses: Sequence[Guess] = ()
    """The top of the posterior, best first."""
    errand: str | None = None
    reason: str | None = None
    """Why the assistant chose the errand."""
    goal: Goal | None = None
    """The true goal, where it is known."""
    truth: float | None = None
    """The posterior probability of the true goal."""
    done: bool = False
    """Whether the true goal has been achieved."""
    said: Sequence[Speech] = ()
    """What was said in the tick that led here."""
    assisted: bool = True
    """Whether there is an assistant. If not, whoever has its number is a human."""
    onlooker: bool = False
    """Whether the guesses are an onlooker's, and not the assistant's own."""
    viewer: int | None = None
    """Whose eyes it is seen through. The state is then only their `Scene.as_seen`."""
    path: Sequence[State] = ()
    """The states through which the top guess expects the person to go, starting with now."""
    beliefs: Sequence[Believed] = ()
    attitudes: Mapping[int, Mapping[str, float]] = field(default_factory=dict)
    """For other agents, the probability of each attitude to the person."""
    views: Views = field(default_factory=dict, compare=False)
    goal_words: str | None = None
    """In place of `goal`, where a recording has only its description."""

    @property
    def program(self) -> Guess | None:
        """The guess whose code is shown."""
        return next((guess for guess in self.guesses if guess.code), None)


@dataclass(frozen=True)
class Moment:
    """A point on the way from one snapshot to the next."""

    before: Snapshot
    after: Snapshot
    progress: float
    """From 0 to 1."""

    @classmethod
    def at(cls, snapshot: Snapshot) -> "Moment":
        return cls(snapshot, snapshot, 1.0)

    def with_guesses(self, guesses: Sequence[Guess]) -> "Moment":
        """With these in place of the ToM module's, and no predicted path."""
        before, after = (replace(each, guesses=guesses, path=()) for each in (self.before, self.after))
        return Moment(before, after, self.progress)

    def between(self, start: float, end: float) -> float:
        return start * (1 - self.progress) + end * self.progress

    @property
    def done(self) -> bool:
        """Success waits for the move that brings it to end."""
        return (self.after if self.progress == 1 else self.before).done

    @property
    def guesses(self) -> list[Guess]:
        """The later guesses on their way to their new probabilities, then those that are fading out."""
        earlier = {(guess.description, guess.goal): guess for guess in self.before.guesses[:MOST_SHOWN]}
        guesses = []
        for guess in self.after.guesses[:MOST_SHOWN]:
            old = earlier.pop((guess.description, guess.goal), None)
            guesses.append(replace(guess, p=self.between(old.p if old else 0, guess.p)))
        if self.progress < 1:
            guesses += [replace(guess, p=self.between(guess.p, 0)) for guess in earlier.values()]
        return guesses
