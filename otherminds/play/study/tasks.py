"""Choosing a study's tasks: one set for each condition, alike in length and with no task twice."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from statistics import fmean

from otherminds.agents.lineup import Lineup
from otherminds.files.models import Fault, Model
from otherminds.play.study.stage import Stage
from otherminds.sim.task import Scenario, Task

_POOL, _RUNS = 4, 3
"""How many tasks are tried for each that is kept, and how often a simulated person does each."""
_REPEATS = 200
"""After so many tasks in a row that were seen before, a scenario is taken to have no more."""


class Tasks(Model):
    """Seeds. The sets' first tasks match one another, as do their second, and so on."""

    practice: list[list[int]]
    sets: list[list[int]]
    steps_alone: list[list[float]]
    """What each task of each set takes a simulated person."""


def choose_tasks(stage: Stage) -> Tasks:
    design, seen = stage.design, set[str]()
    practice = []
    for i, block in enumerate(design.practice):
        practice.append(list(islice(_unseen([stage.scenario(block)], design.seed, seen), block.games)))
        if len(practice[-1]) < block.games:
            raise Fault(_too_few(len(practice[-1]), block.games), "practice", i, "games")
    scenarios, count = _scenarios(stage), len(design.conditions)
    needed = count * design.games
    pool = list(islice(_unseen(scenarios, design.seed + sum(map(len, practice)), seen), _POOL * needed))
    if len(pool) < needed:
        raise Fault(_too_few(len(pool), needed), "games")
    lengths = {seed: fmean(_steps_alone(scenario, seed) for scenario in scenarios) for seed in pool}
    sets = matched_sets(lengths, count, design.games)
    steps = [[round(lengths[seed], 1) for seed in seeds] for seeds in sets]
    return Tasks(practice=practice, sets=sets, steps_alone=steps)


def matched_sets(lengths: dict[int, float], count: int, size: int) -> list[list[int]]:
    """Cut the seeds into `size` bands by length, and deal out the `count` of each that are most alike."""
    ranked = sorted(lengths, key=lengths.__getitem__)
    sets: list[list[int]] = [[] for _ in range(count)]
    for i in range(size):
        band = ranked[i * len(ranked) // size : (i + 1) * len(ranked) // size]
        runs = (band[start : start + count] for start in range(len(band) - count + 1))
        closest = min(runs, key=lambda run: lengths[run[-1]] - lengths[run[0]])
        longest_first = sorted(sets, key=lambda seeds: -sum(lengths[seed] for seed in seeds))
        for seeds, seed in zip(longest_first, closest, strict=True):
            seeds.append(seed)
    return sets


def digest(stage: Stage, tasks: Tasks) -> str:
    """Changes when a scenario, or its file, gives another task for any of these seeds."""
    pairs = [
        *zip(map(stage.scenario, stage.design.practice), tasks.practice, strict=True),
        *((scenario, seeds) for scenario in _scenarios(stage) for seeds in tasks.sets),
    ]
    made = [scenario.task(seed) for scenario, seeds in pairs for seed in seeds]
    parts = [(_identity(task), task.limit, task.world.version) for task in made]
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def _scenarios(stage: Stage) -> list[Scenario]:
    blocks = {stage.design.scenario_of(block): block for block in stage.design.conditions}
    return [stage.scenario(block) for block in blocks.values()]


def _unseen(scenarios: Sequence[Scenario], seed: int, seen: set[str]) -> Iterator[int]:
    last = seed
    while seed - last < _REPEATS:
        if seen.isdisjoint(identities := {_identity(scenario.task(seed)) for scenario in scenarios}):
            seen |= identities
            yield (last := seed)
        seed += 1


def _identity(task: Task) -> str:
    return json.dumps([task.world.save(task.start, task.goals), str(task.goal), task.opening], default=str)


@dataclass(frozen=True)
class _Only:
    only: Task

    def task(self, seed: int) -> Task:
        return self.only


def _steps_alone(scenario: Scenario, seed: int) -> float:
    lineup = Lineup(_Only(scenario.task(seed)), assistant="none")
    return fmean(lineup.episode(seed + run).run().tick for run in range(_RUNS))


def _too_few(found: int, needed: int) -> str:
    return (
        f"This needs {needed} tasks that the participant hasn't met, but the scenario has only {found}. "
        "Lower 'games', or use a scenario with more goals."
    )
