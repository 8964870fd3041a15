"""An experiment's job: from a cell and a seed, or a person's recorded episodes, to rows of results."""

import json
import shlex
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from typing import Any, NamedTuple

from otherminds import plugins
from otherminds.agents.lineup import Lineup
from otherminds.errors import InputError
from otherminds.experiments.batch.meters import MeteredMind, metered
from otherminds.experiments.batch.ticks import Played, simulate, study
from otherminds.experiments.results.manifest import Cell
from otherminds.experiments.results.writing import Rows
from otherminds.experiments.workers.job import Bench, Failure
from otherminds.lm import load
from otherminds.lm.usage import spent
from otherminds.scenarios import load_scenario
from otherminds.sim.recording import record, recording_of
from otherminds.sim.recording.lines import line_of
from otherminds.tom.making import make_mind


class Setup(NamedTuple):
    """A cell's names, with absolute paths."""

    scenario: str | None = None
    person: str | None = None
    assistant: str | None = None
    tom: str | None = None
    file: str | None = None
    world: str | None = None
    lm: str | None = None


class Entry(NamedTuple):
    """An episode of a recording."""

    number: int
    line: int
    scenario: str
    person: str | None
    text: str


class Episodes:
    """An item is a seed, or a chain of entries. Each scenario, agent and module is made once per worker."""

    def __init__(self, setups: Mapping[Cell, Setup], per_step: bool) -> None:
        self._setups, self._per_step = setups, per_step
        self._made: dict[tuple[str, str | None], Any] = {}
        self._lineups: dict[Cell, Lineup] = {}

    def run(self, bench: Bench, kind: Cell, item: int | tuple[Entry, ...]) -> Rows:
        rows = Rows([], [])
        if isinstance(item, int):
            self._add(rows, bench, kind, item, partial(self._simulate, bench, kind, item))
        else:
            memory: dict[str, Any] = {}
            for entry in item:
                self._add(rows, bench, kind, entry, partial(self._study, bench, kind, entry, memory))
        return rows

    def lost(self, kind: Cell, item: int | tuple[Entry, ...], failure: Failure) -> Rows:
        episodes = [item] if isinstance(item, int) else item
        return Rows([self._row(kind, which, _columns(failure)) for which in episodes], [])

    def _add(
        self, rows: Rows, bench: Bench, cell: Cell, which: int | Entry, work: Callable[[], Played]
    ) -> None:
        began, before = time.perf_counter(), spent()
        outcome, usage = bench.attempt(work), spent() - before
        asked = {f"lm_{name}": count for name, count in asdict(usage).items()} if usage else {}
        if isinstance(outcome, Failure):
            self._discard(cell)
            rows.episodes.append(self._row(cell, which, _columns(outcome) | asked))
            return
        rows.episodes.append(
            self._row(cell, which, outcome.columns | asked | {"seconds": time.perf_counter() - began})
        )
        if self._per_step:
            rows.steps.extend(map(_identity(cell, which).__or__, outcome.steps))

    def _row(self, cell: Cell, which: int | Entry, columns: dict[str, Any]) -> dict[str, Any]:
        setup = self._setups[cell]
        if isinstance(which, int):
            flags = {"--person": setup.person, "--assistant": setup.assistant, "--tom": setup.tom}
            words, flags["--seed"] = ["run", str(setup.scenario)], str(which)
        else:
            words, flags = ["infer", str(setup.file)], {"--tom": setup.tom, "--world": setup.world}
        flags["--lm"] = setup.lm
        words += [word for flag, value in flags.items() if value for word in (flag, value)]
        return _identity(cell, which) | columns | {"command": shlex.join(["otherminds", *words])}

    def _simulate(self, bench: Bench, cell: Cell, seed: int) -> Played:
        setup = self._setups[cell]
        mind = self._mind(bench, cell) if setup.tom else None
        if cell not in self._lineups:
            scenario = self._keep(bench, "scenario", setup.scenario, load_scenario)
            person = self._keep(bench, "person", setup.person, partial(plugins.make, plugins.PERSON))
            # Lineup itself hands the module to an assistant that takes one.
            make = str if mind else partial(plugins.make, plugins.ASSISTANT)
            assistant = self._keep(bench, "assistant", setup.assistant, make)
            self._lineups[cell] = Lineup(scenario, person, assistant, mind)
        lineup = self._lineups[cell]
        episode = lineup.episode(seed)
        played = simulate(episode, mind, bench.patience.pulse, self._per_step)
        cast = {role: name for role in ("person", "assistant", "tom") if (name := getattr(cell, role))}
        cast |= {"lm": setup.lm} if setup.lm else {}
        version = getattr(lineup.scenario, "version", None)
        with suppress(InputError):  # A world of the user's own needn't be able to save its episodes.
            saved = record(episode, scenario=str(cell.scenario), cast=cast, scenario_version=version)
            played.columns["recording"] = line_of(saved, str(cell)).decode().rstrip()
        return played

    def _study(self, bench: Bench, cell: Cell, entry: Entry, memory: dict[str, Any]) -> Played:
        setup, mind = self._setups[cell], self._mind(bench, cell)
        world = setup.world and bench.site.spec(setup.world)
        recording = recording_of(json.loads(entry.text), str(setup.file), entry.line, world=world)
        played = study(recording, mind, memory.get("learnt"), bench.patience.pulse)
        if entry.person is not None and hasattr(mind, "memory"):
            memory["learnt"] = mind.memory()
        played.columns["recording"] = entry.text
        return played

    def _mind(self, bench: Bench, cell: Cell) -> MeteredMind:
        setup = self._setups[cell]
        lm = self._keep(bench, "lm", setup.lm, load) if setup.lm else None
        return self._keep(bench, f"tom with {setup.lm}", setup.tom, lambda name: metered(make_mind(name, lm)))

    def _keep(self, bench: Bench, role: str, spec: str | None, make: Callable[[str], Any]) -> Any:
        if (role, spec) not in self._made:
            self._made[role, spec] = make(bench.site.spec(str(spec)))
        return self._made[role, spec]

    def _discard(self, cell: Cell) -> None:
        """Agents that were cut off may be in any state, and mustn't carry it into another episode."""
        self._lineups.clear()
        setup = self._setups[cell]
        for role in ("person", "assistant"):
            self._made.pop((role, getattr(setup, role)), None)
        self._made.pop((f"tom with {setup.lm}", setup.tom), None)


def _identity(cell: Cell, which: int | Entry) -> dict[str, Any]:
    if isinstance(which, int):
        return cell._asdict() | {"seed": which}
    place = {"line": which.line, "episode": which.number}
    return cell._asdict() | {"scenario": which.scenario, "person": which.person} | place


def _columns(failure: Failure) -> dict[str, Any]:
    return {"error": failure.error, "traceback": failure.traceback}
