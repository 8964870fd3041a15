"""From an experiment file to its cells, with every name checked."""

import hashlib
import json
import platform
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from importlib.metadata import version
from itertools import product
from pathlib import Path
from typing import Any

from otherminds import plugins
from otherminds.errors import InputError, unknown
from otherminds.experiments.batch.design import SUITES, Design, Grid, path_of, read_design
from otherminds.experiments.batch.names import Part, Parts, Sweeps
from otherminds.experiments.batch.playing import Entry, Setup
from otherminds.experiments.results.manifest import MAX_CELLS, MAX_EPISODES, Cell, Manifest
from otherminds.experiments.workers.cargo import Cargo, locate
from otherminds.experiments.workers.source import source_digest
from otherminds.files.models import Fault, Where, fold, within
from otherminds.files.text import FilePath
from otherminds.sim.recording import recording_of
from otherminds.sim.recording.recovery import read_with_journals

_LISTS = {
    "scenarios": plugins.SCENARIO,
    "people": plugins.PERSON,
    "assistants": plugins.ASSISTANT,
    "toms": plugins.MIND,
}
_LIBRARIES = ("numpy", "numba", "scipy", "pyarrow", "ray")
_NO_TAKER = "No assistant of this experiment takes a ToM module. Add 'helper' to them."
_NO_ASKER = "No ToM module of this experiment takes a language model. Leave it out, or add 'llm' to them."


class Plan:
    """`toms` are run beside the experiment's own modules, and `seeds` and `lm` replace its own."""

    def __init__(
        self,
        experiment: FilePath | Mapping[str, Any],
        toms: Sequence[str] = (),
        seeds: int | None = None,
        lm: str | None = None,
    ) -> None:
        if seeds is not None and not 1 <= seeds <= MAX_EPISODES:
            raise InputError(f"Can't run {seeds} seeds. Give a number from 1 to {MAX_EPISODES:,}.")
        self._path = None if isinstance(experiment, Mapping) else path_of(experiment)
        self._base = self._path.parent if self._path else Path()
        self.cargo = Cargo()
        self.setups: dict[Cell, Setup] = {}
        self.gpus: dict[Cell, float] = {}
        self.chains: dict[str, list[tuple[Entry, ...]]] = {}
        """Each recording's episodes. Those of one person are together, since memory links them."""
        self._parts = Parts(self.cargo)
        self._more_toms = [self._parts.get(plugins.MIND, tom, Path()) for tom in toms]
        self._lm = None if lm is None else self._parts.model(lm, Path())
        with read_design(experiment) as design:
            self.design: Design = design
            self.seeds = range(design.first_seed, design.first_seed + (seeds or design.seeds))
            self._fill()
            unused = not any(cell.tom for cell in self.setups)
            if unused and design.toms:
                raise Fault(_NO_TAKER, "toms")
            unasked = not any(setup.lm for setup in self.setups.values())
            if unasked and design.lm:
                raise Fault(_NO_ASKER, "lm")
        if unasked and lm:
            raise InputError(_NO_ASKER)
        if unused and toms:
            raise InputError(_NO_TAKER)

    def size(self, cell: Cell) -> int:
        return sum(map(len, self.chains[cell.file])) if cell.file else len(self.seeds)

    def manifest(self) -> Manifest:
        design = self.design
        name = design.name or (self._path.stem if self._path else "experiment")
        built_in = self._path is not None and self._path.resolve() in map(Path.resolve, SUITES.values())
        return Manifest(
            name=name,
            suite=f"{name}, version {design.revision}" if built_in else None,
            cells=list(self.setups),
            first_seed=self.seeds.start,
            seeds=len(self.seeds),
            episodes=sum(map(self.size, self.setups)),
            per_step=design.per_step,
            world=design.world,
            files=self.cargo.digests,
            versions={"otherminds": version("otherminds"), "the source of otherminds": source_digest()}
            | self._parts.versions,
            environment={"python": platform.python_version(), "platform": platform.platform()}
            | {library: version(library) for library in _LIBRARIES},
            started=datetime.now(UTC).isoformat(timespec="seconds"),
        )

    def _fill(self) -> None:
        design = self.design
        if design.lm and not self._lm:
            with within("lm"):
                self._lm = self._parts.model(design.lm, self._base)
        for number, name in enumerate(design.files or ()):
            with within("files", number):
                self.cargo.add_file(name, self._base)
        grids: list[tuple[Grid, Where]] = [(grid, ("grids", i)) for i, grid in enumerate(design.grids)]
        for grid, where in grids or ([(design, ())] if design.scenarios else []):
            self._add_grid(grid, where)
        self._add_recordings()
        for grid, where in [(design, ()), *grids]:
            for name in grid.options or ():
                if (*where, "options", name) not in self._parts.swept:
                    names = {plugins.split(label)[0] for _, label in self._parts.known}
                    problem = unknown("name under 'options':", name, sorted(names - {name}))
                    raise Fault(str(problem), *where, "options", name)
        if (count := sum(map(self.size, self.setups))) > MAX_EPISODES:
            raise Fault(f"This is {count:,} episodes, and the limit is {MAX_EPISODES:,}. Split it.", "seeds")

    def _listed(self, key: str, grid: Grid, where: Where, default: str = "") -> list[Part]:
        sweeps: Sweeps = {
            fold(name): (values, (*place, "options", name))
            for source, place in ((self.design, ()), (grid, where))
            for name, values in (source.options or {}).items()
        }
        specs = getattr(grid, key) or getattr(self.design, key) or [default]
        place = (*where, key) if getattr(grid, key) else (key,)
        parts = self._parts.listed(_LISTS[key], specs, place, sweeps, self._base)
        if key != "toms":
            return parts
        with within(*place):
            parts = [self._parts.with_model(tom, self._lm, self._base) for tom in parts]
        return parts + [self._parts.with_model(tom, self._lm, Path()) for tom in self._more_toms]

    def _add_grid(self, grid: Grid, where: Where) -> None:
        toms = self._listed("toms", grid, where, "bayes")
        for scenario in self._listed("scenarios", grid, where):
            assert scenario.cast is not None
            people = self._listed("people", grid, where, scenario.cast.person)
            assistants = self._listed("assistants", grid, where, scenario.cast.assistant or "none")
            with within(*where, "scenarios"):
                self._parts.check_fit(scenario, people, assistants)
            bounds = []
            if any(assistant.label != "none" for assistant in assistants):
                if not scenario.cast.assistant:
                    raise Fault(
                        f"{scenario.label} has no place for an assistant. Put agent 1 on its map.",
                        *where,
                        "assistants",
                    )
                bounds = [self._parts.get(plugins.ASSISTANT, name, Path()) for name in ("none", "oracle")]
            for person, assistant in product(people, bounds + assistants):
                # The oracle would run the person's network in every rollout, which takes seconds a step.
                if assistant.label == "oracle" and assistant not in assistants and person.is_checkpoint:
                    continue
                for tom in toms if assistant.takes_a_mind else [None]:
                    parts = (scenario, person, assistant, tom)
                    cell = Cell(*(part.label if part else None for part in parts))
                    setup = Setup(*(part.spec if part else None for part in parts))
                    self._add(cell, setup._replace(lm=tom.lm if tom else None), parts)

    def _add_recordings(self) -> None:
        if not self.design.recordings:
            return
        with within("world"):
            if world := self.design.world and self.cargo.add(self.design.world, self._base, plugins.WORLD):
                plugins.find(plugins.WORLD, world)
        toms = self._listed("toms", self.design, (), "bayes")
        for number, name in enumerate(self.design.recordings):
            with within("recordings", number):
                path = locate(name, self._base)
                entries = list(_entries(path, world))
            chains: dict[str | int, list[Entry]] = {}
            for entry in entries:
                chains.setdefault(entry.number if entry.person is None else entry.person, []).append(entry)
            self.chains[name] = [tuple(chain) for chain in chains.values()]
            self.cargo.digests[name] = hashlib.sha256(json.dumps(entries).encode()).hexdigest()
            for tom in toms:
                self._add(
                    Cell(tom=tom.label, file=name),
                    Setup(tom=tom.spec, file=str(path), world=world, lm=tom.lm),
                    [tom],
                )

    def _add(self, cell: Cell, setup: Setup, parts: Sequence[Part | None]) -> None:
        self.setups[cell], self.gpus[cell] = setup, max(part.gpus for part in parts if part)
        if len(self.setups) > MAX_CELLS:
            raise Fault(f"This makes more than {MAX_CELLS:,} combinations, the limit. Split it.")


def _entries(path: Path, world: str | None) -> Iterator[Entry]:
    for number, (line, record) in enumerate(read_with_journals(path), 1):
        recording = recording_of(record, path, line, world=world)
        scenario = record.get("scenario")
        name = scenario if isinstance(scenario, str) else recording.world.name
        yield Entry(number, line, name, recording.person, json.dumps(record, separators=(",", ":")))
