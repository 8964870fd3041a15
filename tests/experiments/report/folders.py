"""Folders of results with made-up rows, whose figures can be worked out on paper."""

import pyarrow as pa
import pyarrow.parquet as pq

from otherminds.experiments.results.manifest import Cell, Manifest, write_manifest
from otherminds.experiments.results.schema import EPISODES

SCENARIO = "construction/gather"


def episodes(assistant, steps, tom=None, first_seed=0, **more):
    """A row for each number of steps. The limit is 100, and None stands for an episode that raised."""
    rows = []
    for seed, count in enumerate(steps, first_seed):
        row = {"scenario": SCENARIO, "person": "rational", "assistant": assistant, "tom": tom, "seed": seed}
        row["command"] = f"otherminds run {SCENARIO} --seed {seed}"
        if count is None:
            row |= {"error": f"KeyError: {seed}", "traceback": '  File "mine.py", line 7, in observe'}
        else:
            row |= {"steps": int(count), "success": bool(count < 100), "limit": 100, "messages": 0}
        rows.append(row | more)
    return rows


def scores(accuracy):
    """Literal columns for ten choices in each tenth, all made with a confidence of 0.95."""
    columns = {"choices": [10] * 10, "action_accuracy": [accuracy] * 10, "action_log_loss": [1.0] * 10}
    bins = {"count": 100, "confidence": 95.0, "right": 100 * accuracy}
    return columns | {f"action_bin_{name}": [0] * 9 + [value] for name, value in bins.items()}


def save(folder, rows, name="trial", planned=None, part_size=1000, order=None):
    cells = dict.fromkeys(
        Cell(tom=row["tom"], file=row["file"]) if row.get("file") else Cell(*map(row.get, Cell._fields))
        for row in rows
    )
    (folder / "episodes").mkdir(parents=True)
    manifest = Manifest(
        name=name,
        cells=list(cells),
        first_seed=0,
        seeds=1 + max((row.get("seed", 0) for row in rows), default=0),
        episodes=planned or len(rows),
        per_step=False,
        files={},
        versions={"otherminds": "0.1.0"},
        environment={},
        started="2026-01-01T00:00:00+00:00",
    )
    write_manifest(folder, manifest)
    rows = rows if order is None else [rows[i] for i in order]
    for start in range(0, len(rows), part_size):
        table = pa.Table.from_pylist(rows[start : start + part_size], EPISODES)
        pq.write_table(table, folder / "episodes" / f"{start:06}.parquet")
    return folder
