"""Running whatever a folder still lacks of a plan."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from otherminds.errors import InputError
from otherminds.experiments.batch.plan import Plan
from otherminds.experiments.batch.playing import Episodes
from otherminds.experiments.results.manifest import Cell
from otherminds.experiments.results.reading import parts, read_part
from otherminds.experiments.results.writing import open_results
from otherminds.experiments.workers.pool import Pool
from otherminds.experiments.workers.schedule import Pile
from otherminds.files.text import FilePath, as_path
from otherminds.sim.jit import Array


class Tally(NamedTuple):
    episodes: int
    """In the whole experiment."""
    earlier: int
    """Those that the folder held already."""
    ran: int
    failed: int
    """Those that raised or hung, earlier ones included."""


def run_experiment(
    experiment: FilePath | Mapping[str, Any],
    out: FilePath,
    *,
    workers: int | None = None,
    address: str | None = None,
    toms: Sequence[str] = (),
    seeds: int | None = None,
    lm: str | None = None,
    retry_failed: bool = False,
    progress: Callable[[Tally], None] | None = None,
) -> Tally:
    """Run an experiment into the folder `out`, or finish it. `load_results` reads the folder.

    `experiment` is a YAML file, the name of a suite, or a mapping with a file's keys. `workers=0` runs it in
    this process. `toms` are run beside its own ToM modules, and `seeds` and `lm` replace its own.
    """
    names = list(toms) if isinstance(toms, Iterable) and not isinstance(toms, str) else [toms]
    if not all(isinstance(name, str) for name in names):
        raise InputError("Workers make their own ToM modules, so give each by name, as in 'mine.py:MyMind'.")
    if not isinstance(lm, str | None):
        raise InputError("Workers load their own language model, so give it by name.")
    plan = Plan(experiment, names, seeds, lm)
    pool = Pool(workers, address, plan.design.threads, plan.design.timeout)
    return run_plan(plan, as_path(out), pool, retry_failed, progress)


def run_plan(
    plan: Plan,
    folder: Path,
    pool: Pool,
    retry_failed: bool = False,
    progress: Callable[[Tally], None] | None = None,
) -> Tally:
    manifest = plan.manifest()
    with open_results(folder, manifest) as writer:
        if retry_failed:
            writer.forget_failures()
        done, failed = finished(plan, folder)
        tally = Tally(manifest.episodes, sum(int(marks.sum()) for marks in done.values()), 0, failed)
        piles = [_pile(plan, cell, marks) for cell, marks in done.items()]
        if progress:
            progress(tally)
        with closing(pool.run(Episodes(plan.setups, manifest.per_step), piles, plan.cargo)) as chunks:
            for chunk in chunks:
                for rows in chunk:
                    writer.add(rows)
                writer.save_if_due()
                new = [row for rows in chunk for row in rows.episodes]
                failed += sum("error" in row for row in new)
                tally = tally._replace(ran=tally.ran + len(new), failed=failed)
                if progress:
                    progress(tally)
    return tally


def finished(plan: Plan, folder: Path) -> tuple[dict[Cell, Array], int]:
    """For each cell, which of its episodes the folder has. And how many of them all failed."""
    done, failed = {cell: np.zeros(plan.size(cell), bool) for cell in plan.setups}, 0
    for part in parts(folder):
        table = read_part(part, (*Cell._fields, "seed", "episode", "error"))
        failed += len(table) - table["error"].null_count
        for *names, tom, file, seed, number, _ in zip(*table.to_pydict().values(), strict=True):
            cell = Cell._make([*names, tom, None]) if file is None else Cell(tom=tom, file=file)
            place = seed - plan.seeds.start if file is None else number - 1
            if cell not in done or not 0 <= place < len(done[cell]):
                raise InputError("These episodes are of another experiment. Move the file away.").at(part)
            done[cell][place] = True
    return done, failed


def _pile(plan: Plan, cell: Cell, done: Array) -> Pile:
    if cell.file:
        chains = [chain for chain in plan.chains[cell.file] if not done[chain[0].number - 1]]
        return Pile(cell, chains, len(chains), plan.gpus[cell])
    seeds: Iterator[int] = (seed for seed, had in zip(plan.seeds, done, strict=True) if not had)
    return Pile(cell, seeds, len(done) - int(done.sum()), plan.gpus[cell])
