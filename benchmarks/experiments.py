"""How the runner scales, and what its driver can take in. It reads /proc, so it needs Linux.

python benchmarks/experiments.py [--seconds 120] [--episodes 100000] [--smoke]

Each run is a new process, timed from its start to its end, so starting Ray counts.
"""

import argparse
import os
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import Any, NamedTuple

import numpy as np
from memory import megabytes

import otherminds

HELPED = {"scenarios": "construction/gather", "people": ["rational", "noisy"]}
ALONE = {"scenarios": "construction/pair", "assistants": "none"}


class Mark(NamedTuple):
    episodes: int
    cpu: float
    """The driver's own seconds, over all its threads."""
    resident: float
    peak: float


class Run(NamedTuple):
    marks: list[Mark]
    """At the first result, after a tenth of them, and after the last."""
    work: float
    """The seconds of the mean episode."""
    seconds: float = 0.0

    @property
    def rate(self) -> float:
        return self.marks[-1].episodes / self.seconds

    @property
    def intake(self) -> float:
        """Episodes for each second of the driver's CPU."""
        first, *_, last = self.marks
        return (last.episodes - first.episodes) / (last.cpu - first.cpu)


def drive(keys: dict[str, Any], workers: int) -> Run:
    marks: list[Mark] = []

    def note(tally: Any) -> None:
        if len(marks) < 3 and tally.ran >= (1, tally.episodes // 10, tally.episodes)[len(marks)]:
            sizes = (megabytes(os.getpid(), key) for key in ("VmRSS", "VmHWM"))
            marks.append(Mark(tally.ran, time.process_time(), *sizes))

    with tempfile.TemporaryDirectory() as folder:
        assert not otherminds.run_experiment(keys, folder, workers=workers, progress=note).failed
        rows = otherminds.load_results(folder, columns=["seconds", "seed"]).to_pydict()
    return Run(marks, float(np.mean(rows["seconds"], where=np.array(rows["seed"]) > 0)))


def measured(keys: dict[str, Any], seeds: int, workers: int, copies: int = 1) -> Run:
    began = time.perf_counter()
    with ProcessPoolExecutor(copies, get_context("spawn")) as fresh:
        run, *_ = fresh.map(drive, [keys | {"seeds": seeds}] * copies, [workers] * copies)
    return run._replace(seconds=time.perf_counter() - began)


def verdict(ratio: float, against: str, least: float) -> str:
    return f"{ratio:.2f}× {against} | ≥ {least}× | {'yes' if ratio >= least else 'no'}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=120, help="of work for one core, in the timed job")
    parser.add_argument("--episodes", type=int, default=100_000, help="in the job that measures memory")
    parser.add_argument("--smoke", action="store_true", help="only see that it runs")
    options = parser.parse_args()
    seconds, episodes = (1, 1000) if options.smoke else (options.seconds, options.episodes)

    trial = 2 if options.smoke else 16  # It also compiles the kernels.
    probe = measured(HELPED, trial, 0)
    seeds = max(2, round(seconds / (probe.work * probe.marks[-1].episodes / trial)))
    here, one, two = runs = [measured(HELPED, seeds, workers) for workers in range(3)]
    verdicts = [
        " | | ",
        verdict(one.rate / here.rate, "in-process", 0.9),
        verdict(two.rate / one.rate, "one", 1.7),
    ]
    print("| Workers | Episodes | Seconds | Episodes a second | Ratio | Target | Met |\n|" + "---|" * 7)
    for workers, (run, words) in enumerate(zip(runs, verdicts, strict=True)):
        print(f"| {workers} | {run.marks[-1].episodes:,} | {run.seconds:.1f} | {run.rate:.1f} | {words} |")

    ceiling = 2 * measured(HELPED, max(2, seeds // 2), 0, copies=2).rate / here.rate
    print(
        f"\nWith no Ray, two processes give {ceiling:.2f}× one, which is the most that this machine allows."
    )

    flood = measured(ALONE, episodes, 2)
    print("\n| Episodes | Driver's resident MB | Peak MB |\n|---|---|---|")
    for mark in flood.marks[1:]:
        print(f"| {mark.episodes:,} | {mark.resident:.0f} | {mark.peak:.0f} |")

    print(
        "\n| Job | An episode, ms | Episodes for a second of the driver's CPU | Cores kept busy |\n|"
        + "---|" * 4
    )
    for name, run in (("`pair`, alone", flood), ("`gather`, with `none`, `oracle` and `helper`", two)):
        print(f"| {name} | {1000 * run.work:.1f} | {run.intake:,.0f} | {run.intake * run.work:,.0f} |")


if __name__ == "__main__":
    main()
