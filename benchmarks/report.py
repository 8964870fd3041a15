"""The time and memory of `otherminds report`, at two sizes. It reads /proc, so it needs Linux.

python benchmarks/report.py [--episodes 10000]

A small experiment is run, and its rows are repeated under new seeds to fill each folder.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from otherminds import load_results, run_experiment
from otherminds.experiments.report.contents import Report
from otherminds.experiments.results.manifest import read_manifest, write_manifest

SEEDS, PART = 10, 2000
EXPERIMENT = {
    "scenarios": "construction/gather",
    "people": ["rational", "noisy"],
    "assistants": ["helper", "random"],
    "toms": ["bayes", "ngram"],
    "seeds": SEEDS,
}
# A child's own count of its peak starts from its parent's, and the one in /proc doesn't.
MEASURED = """
import atexit, re, sys
from otherminds.cli import main
atexit.register(lambda: print(re.search(r"VmHWM:\\s+(\\d+)", open("/proc/self/status").read())[1]))
main()
"""


def repeated(sample: Path, folder: Path, episodes: int) -> int:
    table, manifest = load_results(sample), read_manifest(sample)
    times = max(episodes // len(table), 1)
    (folder / "episodes").mkdir(parents=True)
    write_manifest(
        folder, manifest.model_copy(update={"seeds": SEEDS * times, "episodes": len(table) * times})
    )
    for start in range(0, len(table) * times, PART):
        rounds, rows = np.divmod(np.arange(start, min(start + PART, len(table) * times)), len(table))
        seeds = pa.array(table["seed"].to_numpy()[rows] + SEEDS * rounds)
        part = table.take(rows).set_column(table.schema.get_field_index("seed"), "seed", seeds)
        pq.write_table(part, folder / "episodes" / f"{start:09}.parquet", compression="zstd")
    return len(table) * times


def measured(folder: Path) -> tuple[float, float, float]:
    """Seconds for the whole command, seconds for its numbers alone, and its peak in MB."""
    began = time.perf_counter()
    command = [sys.executable, "-c", MEASURED, "report", str(folder)]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    ended = time.perf_counter()
    Report(folder).sheets()
    return ended - began, time.perf_counter() - ended, int(printed.split()[-1]) / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--episodes", type=int, default=10_000, help="and ten times as many")
    options = parser.parse_args()
    print("| Episodes | Whole report, s | Reading and statistics, s | Peak MB |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        sample, figures = Path(scratch, "sample"), []
        run_experiment(EXPERIMENT, sample, workers=0)
        for size in (options.episodes, 10 * options.episodes):
            count = repeated(sample, Path(scratch, str(size)), size)
            figures.append(measured(Path(scratch, str(size))))
            print("| {:,} | {:.1f} | {:.2f} | {:.0f} |".format(count, *figures[-1]), flush=True)
    print("| Ratio | {:.2f} | {:.2f} | {:.2f} |".format(*np.divide(figures[1], figures[0])))


if __name__ == "__main__":
    main()
