"""How a game compares: its steps with a simulated person's, and a player's guesses with the module's."""

from collections.abc import Mapping, Sequence
from threading import Event
from typing import NamedTuple

from otherminds.agents.lineup import Lineup
from otherminds.play.match import scenario_of
from otherminds.play.setup import Setup
from otherminds.sim.view import Goal


class Steps(NamedTuple):
    taken: int
    success: bool


class Guessing(NamedTuple):
    right: float
    """The share of steps at which the guess was the true goal."""
    settled: int | None
    """The step from which it stayed right, if it ended so."""


def simulate(setup: Setup, assistant: str, dropped: Event) -> Steps:
    """A simulated person at the game's own task. It stops short once nobody wants the answer."""
    episode = Lineup(scenario_of(setup), setup.person, assistant, setup.tom, lm=setup.lm).episode(setup.seed)
    while not episode.over and not dropped.is_set():
        episode.step()
    return Steps(episode.tick, bool(episode.success))


def standing(guesses: Mapping[int, Goal], steps: int) -> list[Goal | None]:
    """The guess before each step. One stands until the next is made."""
    held: list[Goal | None] = []
    for tick in range(steps):
        held.append(guesses.get(tick, held[-1] if held else None))
    return held


def score(guesses: Sequence[Goal | None], goal: Goal) -> Guessing:
    wrong = [tick for tick, guess in enumerate(guesses) if guess != goal]
    settled = wrong[-1] + 1 if wrong else 0
    return Guessing(1 - len(wrong) / max(len(guesses), 1), settled if settled < len(guesses) else None)
