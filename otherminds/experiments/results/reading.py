"""Reading results, which is safe while they are still being written."""

import re
from collections.abc import Sequence
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from otherminds.errors import InputError, unknown
from otherminds.experiments.results.manifest import read_manifest
from otherminds.experiments.results.schema import EPISODES, ORDER, STEPS, USAGE
from otherminds.files.text import FilePath, as_path
from otherminds.lm.usage import Usage


def load_results(
    folder: FilePath, *, columns: Sequence[str] | None = None, per_step: bool = False
) -> pa.Table:
    """A row for each episode, or for each tick, in an order that doesn't depend on how they were run."""
    if not read_manifest(folder).per_step and per_step:
        problem = InputError("No steps were kept. Run the experiment in a new folder, with 'per_step: true'.")
        raise problem.at(folder)
    schema, order = (STEPS, (*ORDER, "tick")) if per_step else (EPISODES, ORDER)
    wanted = [columns] if isinstance(columns, str) else list(schema.names if columns is None else columns)
    if stray := [name for name in wanted if name not in schema.names]:
        raise unknown("column", stray[0], schema.names)
    needed = list(dict.fromkeys((*wanted, *order)))
    tables = [read_part(steps_of(part) if per_step else part, needed) for part in parts(as_path(folder))]
    table = pa.concat_tables(tables) if tables else schema.empty_table()
    return table.sort_by([(name, "ascending") for name in order]).select(wanted)


def usage_of(folder: Path) -> Usage:
    """What language models were asked, over all the episodes."""
    table = load_results(folder, columns=USAGE)
    return Usage(*(sum(table[name].drop_null().to_pylist()) for name in USAGE))


def parts(folder: Path) -> list[Path]:
    """The files of episodes. Each is whole, since it gets its name only once it is."""
    found = (folder / "episodes").glob("*.parquet")
    return sorted(path for path in found if re.fullmatch(r"[0-9]+", path.stem))


def steps_of(part: Path) -> Path:
    """The file with the same episodes' steps. It is written first, and counts only once the part is there."""
    return part.parents[1] / "steps" / part.name


def read_part(path: Path, columns: Sequence[str]) -> pa.Table:
    try:
        with path.open("rb") as file:
            return pq.ParquetFile(file).read(columns, use_threads=False).select(columns)
    except (pa.ArrowException, OSError, KeyError) as error:
        raise InputError(
            f"Can't read these results ({error}). Restore the file, or else delete episodes/{path.name} "
            "and run the experiment again, which makes up for it."
        ).at(path) from None
