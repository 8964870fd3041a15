"""Scoring every module on every case, in this process or on Ray."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from otherminds.experiments.rote import cases, measures
from otherminds.experiments.rote.cases import Case, Spans
from otherminds.experiments.workers.cargo import Cargo, Site
from otherminds.experiments.workers.gathering import gather
from otherminds.experiments.workers.pool import Pool, gpus_of
from otherminds.experiments.workers.schedule import Pile
from otherminds.lm.usage import Usage, spent
from otherminds.sim.recording import read_recordings
from otherminds.sim.recording.recovery import journals
from otherminds.tom.making import make_mind
from otherminds.tom.watcher import Watcher


class Source(NamedTuple):
    """A file, or else scripts. This is what goes to workers, since a case may hold a world of the user's."""

    spans: Spans
    carrying: bool
    file: str | None
    world: str | None
    scripts: Sequence[str]
    episodes: int
    seed: int
    slips: float

    def cases(self) -> list[Case]:
        if self.file:
            return cases.recorded(read_recordings(self.file, world=self.world), self.spans, self.carrying)
        return cases.generated(self.scripts, self.episodes, self.seed, self.spans, self.slips, self.carrying)

    def renamed(self, file: Callable[[str], str], spec: Callable[[str], str]) -> "Source":
        return self._replace(
            file=self.file and file(self.file),
            world=self.world and spec(self.world),
            scripts=list(map(spec, self.scripts)),
        )


class _Predictions:
    def __init__(
        self, source: Source, made: Sequence[Case], watchers: Mapping[str, Watcher], lm: str | None
    ) -> None:
        self._source, self._cases, self._watchers, self._lm = source, made, dict(watchers), lm

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker makes its own cases and modules."""
        return _Predictions, (self._source, (), {}, self._lm)

    def __call__(self, site: Site, tom: str, number: int) -> tuple[dict[str, float], Usage]:
        self._cases = self._cases or self._source.renamed(site.path, site.spec).cases()
        if tom not in self._watchers:
            self._watchers[tom] = Watcher(make_mind(site.spec(tom), self._lm and site.spec(self._lm)))
        before = spent()
        return measures.score(self._watchers[tom], self._cases[number], self._source.spans), spent() - before


def scores(
    source: Source,
    made: Sequence[Case],
    watchers: Mapping[str, Watcher],
    pool: Pool,
    progress: Callable[[int, int], None],
    lm: str | None = None,
) -> tuple[list[dict[str, dict[str, float]]], dict[str, Usage]]:
    """For each of the cases that were `made` from the source, each module's accuracy on each measure.

    Then what each module asked of language models.
    """
    cargo = Cargo()
    specs = {name: cargo.add(name, Path()) for name in watchers}
    if pool.workers != 0:  # Else the file may be a pipe, which has been read.
        for journal in journals(source.file).values() if source.file else ():
            cargo.add_file(str(journal), Path())
        source = source.renamed(
            lambda name: cargo.add_file(name, Path()), lambda name: cargo.add(name, Path())
        )
    lm = lm and cargo.add_model(lm, Path())
    work = _Predictions(source, made, {specs[name]: watcher for name, watcher in watchers.items()}, lm)
    needs = {specs[name]: gpus_of(watcher.mind, name) for name, watcher in watchers.items()}
    piles = [Pile(spec, range(len(made)), len(made), gpus) for spec, gpus in needs.items()]
    results = gather(pool, work, piles, cargo, progress)
    numbers = range(len(made))
    usage = {
        name: sum((results[spec, number][1] for number in numbers), Usage()) for name, spec in specs.items()
    }
    return [{name: results[spec, number][0] for name, spec in specs.items()} for number in numbers], usage
