"""The people to learn from. Each is a few episodes in a row, and every tenth is kept out of training."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import Protocol

import numpy as np

from otherminds import plugins
from otherminds.agents.lineup import Lineup
from otherminds.errors import InputError
from otherminds.experiments.batch.names import Parts
from otherminds.experiments.workers.cargo import Cargo
from otherminds.files.models import within
from otherminds.scenarios import load_scenario
from otherminds.sim.recording import Recording
from otherminds.sim.streams import MAX_SEED, TRAINING_SEEDS
from otherminds.sim.task import Scenario, Task
from otherminds.sim.view import Goal
from otherminds.tom.neural.description import Layout
from otherminds.training.neural.design import Design
from otherminds.training.neural.lessons import Lesson, recorded, simulated
from otherminds.training.recorded import KEPT_OUT_EVERY

_MOST_KEPT_OUT = 64
_ROOM = 2 * 10**9
"""Bytes for simulated people. Any who don't fit are simulated again whenever they are drawn."""
_LOYALTY = 0.8
"""The chance that someone with a favourite goal pursues it."""


class People(Protocol):
    layout: Layout

    def draw(self, rng: np.random.Generator) -> list[Lesson]: ...

    def kept_out(self) -> list[list[Lesson]]: ...


class Simulated:
    """A person is simulated when first drawn. Their number and the training seed fix their episodes."""

    def __init__(self, design: Design, base: Path, cargo: Cargo) -> None:
        def named(kind: plugins.Kind, key: str) -> list[str]:
            return [part.spec for part in parts.listed(kind, getattr(design, key), (key,), {}, base)]

        parts, self._design, self._known = Parts(cargo), design, dict[int, list[Lesson]]()
        people: Sequence[str | None] = named(plugins.PERSON, "people") if design.people else [None]
        assistants, self._lineups = named(plugins.ASSISTANT, "assistants"), list[Lineup]()
        layouts = []
        with within("scenarios"):
            for scenario in map(load_scenario, named(plugins.SCENARIO, "scenarios")):
                for person, assistant in product(people, assistants):
                    self._lineups.append(Lineup(_Favouring(scenario), person, assistant))
                    layouts.append(simulated(self._lineups[-1].episode(TRAINING_SEEDS), 1).layout)
                    layouts[0].admit(layouts[-1])
        self.layout, self._room = layouts[0], _ROOM

    def draw(self, rng: np.random.Generator) -> list[Lesson]:
        return self._person(int(rng.integers(self._design.population)))

    def kept_out(self) -> list[list[Lesson]]:
        count = self._design.population
        return [self._person(count + more) for more in range(min(count // KEPT_OUT_EVERY, _MOST_KEPT_OUT))]

    def _person(self, number: int) -> list[Lesson]:
        if (lessons := self._known.get(number)) is None:
            design, lineup = self._design, self._lineups[number % len(self._lineups)]
            rng, scenario = np.random.default_rng([design.seed, number]), lineup.scenario
            assert isinstance(scenario, _Favouring)
            has_favourite, favourite, lessons = rng.random() < design.favourites, None, []
            for seed in rng.integers(TRAINING_SEEDS, MAX_SEED, design.episodes).tolist():
                scenario.favourite = favourite if rng.random() < _LOYALTY else None
                episode = lineup.episode(seed)
                lessons.append(simulated(episode, design.ticks))
                self.layout.admit(lessons[-1].layout)
                if has_favourite and favourite is None:
                    favourite = episode.task.goal
            self._room -= sum(lesson.size for lesson in lessons)
            if self._room > 0:
                self._known[number] = lessons
        return lessons


class _Favouring:
    """A scenario whose person pursues their favourite goal, where the task allows."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self.favourite: Goal | None = None

    def task(self, seed: int) -> Task:
        task, goal = self._scenario.task(seed), self.favourite
        # A routine is no candidate, and other agents' goals may be made for the person's.
        if goal not in task.goals or task.goal not in task.goals or task.cast.others:
            return task
        possible = task.briefing(None).prior[task.goals.index(goal)] > 0
        return replace(task, goal=goal) if possible and not task.world.achieved(task.start, goal) else task


class Recorded:
    """Episodes with the same `person` follow each other, in the files' order."""

    def __init__(self, design: Design, recordings: Iterable[Recording], layout: Layout | None) -> None:
        chains: dict[tuple[bool, str | int], list[list[Lesson]]] = {}
        for number, recording in enumerate(recordings, 1):
            stretches = recorded(recording, design.ticks)
            layout = layout or stretches[0].layout
            try:
                layout.admit(stretches[0].layout)
            except InputError as error:
                raise error.at(recording.path, recording.line) from None
            who = number % KEPT_OUT_EVERY == 0, recording.person or number
            chains.setdefault(who, []).append([part for part in stretches if len(part.acts.tick)])
        assert layout is not None
        self.layout, self._runs, self._kept_out = layout, list[list[list[Lesson]]](), list[list[Lesson]]()
        for (kept_out, _), chain in chains.items():
            if kept_out:
                self._kept_out += [[part] for stretches in chain for part in stretches]
            else:
                self._runs += [chain[first : first + design.episodes] for first in range(len(chain))]

    def draw(self, rng: np.random.Generator) -> list[Lesson]:
        """With one stretch of each episode that is long."""
        return [parts[rng.integers(len(parts))] for parts in self._runs[rng.integers(len(self._runs))]]

    def kept_out(self) -> list[list[Lesson]]:
        return self._kept_out[:_MOST_KEPT_OUT]
