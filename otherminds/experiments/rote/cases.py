"""The episodes to predict, each with another of the same person, from a recording or generated."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import cycle, islice
from typing import Any, NamedTuple

import numpy as np

from otherminds import plugins
from otherminds.agents.habit import Habit
from otherminds.errors import InputError
from otherminds.scenarios.construction.scripts import paper, unseen
from otherminds.scenarios.construction.scripts.scenario import ScriptsScenario
from otherminds.scenarios.household.routine import RoutineScenario
from otherminds.sim.agent import Agent, Briefing, Idle
from otherminds.sim.episode import Episode
from otherminds.sim.recording import Recording
from otherminds.sim.recording.writing import chance_used
from otherminds.sim.task import Task
from otherminds.sim.view import PERSON, View

SETS: dict[str, Mapping[str, Any]] = {"paper": paper.SCRIPTS, "unseen": unseen.SCRIPTS}
HOUSEHOLD = "household"
"""In place of scripts: two mornings of each person in `household/routine`."""
_IDLE_SHARE = 0.9
_TRIES = 40
"""The seeds to try for each episode wanted, when looking for those in which something is carried."""


class Spans(NamedTuple):
    context: int = 20
    """The steps that are watched first."""
    horizon: int = 10
    """The steps that are then predicted."""

    @property
    def end(self) -> int:
        return self.context + self.horizon


class Case(NamedTuple):
    episode: Recording
    sequel: Recording | None
    """The same person's next episode."""
    idle: bool
    whole: bool = False
    """Whether it is only for the measures over whole episodes."""

    @property
    def name(self) -> str:
        return self.episode.label or self.episode.person or "unnamed"


def idle(episode: Recording, spans: Spans) -> bool:
    """Whether one action fills nine tenths of the steps that are to be predicted."""
    counts = Counter(step[PERSON] for step in episode.actions[spans.context : spans.end])
    return max(counts.values(), default=0) >= _IDLE_SHARE * spans.horizon


def carries(episode: Recording, spans: Spans) -> bool:
    """Whether the person picks something up or puts it down in the steps that are to be predicted."""
    states = islice(episode.replay(), spans.context, spans.end + 1)
    return len({episode.world.burdened(state, PERSON) for state, _ in states}) > 1


def recorded(episodes: Iterable[Recording], spans: Spans, carrying: bool = False) -> list[Case]:
    """An episode's sequel is the next in the same world with its `person`, or else with its `label`."""
    cases: list[Case] = []
    latest: dict[tuple[str, str | None, str | None], int] = {}
    for episode in episodes:
        who = episode.world.name, episode.person, episode.label if episode.person is None else None
        if who in latest:
            cases[latest[who]] = cases[latest[who]]._replace(sequel=episode)
        if who[1:] != (None, None):
            latest[who] = len(cases)
        cases.append(Case(episode, None, idle(episode, spans)))
    return [case for case in cases if not carrying or carries(case.episode, spans)]


def generated(
    scripts: Sequence[str], count: int, seed: int, spans: Spans, slips: float = 0.0, carrying: bool = False
) -> list[Case]:
    """Up to `count` cases on consecutive seeds, the scripts taking turns. A sequel is on the next seed's map.

    Each of `scripts` is the name of a set or of a person. Slips change no episode's being idle or carrying.
    """
    if HOUSEHOLD in map(str.lower, scripts):
        if len(scripts) > 1 or carrying:
            raise InputError("Household days are scored apart. Leave out --carrying and any other --scripts.")
        return [_mornings(number, slips) for number in range(seed, seed + count)]
    specs = {
        name: spec for given in scripts for name, spec in SETS.get(given.lower(), {given: given}).items()
    }
    people = {name: plugins.make(plugins.PERSON, spec) for name, spec in specs.items()}
    people = {name: one for name, one in people.items() if not carrying or getattr(one, "carries", True)}

    def cases() -> Iterator[Case]:
        for number, name in zip(range(seed, seed + _TRIES * count), cycle(people), strict=False):
            clean = _episode(name, people[name], number, spans.end)
            if not carrying or carries(clean, spans):
                person = _Slipping(people[name], slips)
                episode = _episode(name, person, number, spans.end) if slips else clean
                yield Case(episode, _episode(name, person, number + 1, spans.horizon), idle(clean, spans))

    return list(islice(cases(), count))


def _mornings(seed: int, slips: float) -> Case:
    first, second = (
        _recording(HOUSEHOLD, RoutineScenario(day).task(seed), Habit(slips), seed) for day in (1, 2)
    )
    return Case(first, second, idle=False, whole=True)


def _episode(name: str, person: Agent, seed: int, steps: int) -> Recording:
    return _recording(name, ScriptsScenario(steps).task(seed), person, seed)


def _recording(name: str, task: Task, person: Agent, seed: int) -> Recording:
    task = task.alone()
    agents = [person, Idle()][: task.world.count(task.start)]  # An absent assistant may keep its number.
    episode = Episode(task, seed, dict(enumerate(agents))).run()
    return Recording(
        path=name,
        line=seed,
        world=task.world,
        start=task.start,
        goals=task.goals,
        prior=task.briefing(None).prior,
        actions=tuple(episode.history),
        denials=(),
        opening=0,
        chance=chance_used(episode),
        person=None,
        final=None,
        label=name,
        goal=None,
        last_goal=None,
        assisted=False,
    )


class _Slipping:
    """A person of whose actions a share is replaced by another at random. They go on from where it leads."""

    def __init__(self, person: Agent, share: float) -> None:
        self._person, self._share = person, share

    def reset(self, briefing: Briefing, rng: np.random.Generator) -> None:
        self._person.reset(briefing, rng)
        self._count, self._rng = len(briefing.world.actions), rng

    def act(self, view: View) -> int:
        action = self._person.act(view)
        if self._share and self._rng.random() < self._share:
            return (action + int(self._rng.integers(1, self._count))) % self._count
        return action
