"""Speed beside Minigrid, Level-Based Foraging and MPE2, on one core and in one run.

    pip install -e '.[peers]'
    python benchmarks/speed.py

The workloads take turns and each reports its median, so that a busy moment on the machine falls on
all of them alike. Resets count.
"""

import argparse
import itertools
import os
import sys
from collections.abc import Callable, Mapping
from importlib.util import find_spec
from statistics import mean, median
from time import perf_counter

import numpy as np
import workloads
from rich.console import Console
from rich.table import Table

from otherminds.envs import with_errands, with_tom

MINIGRID, FORAGING, SPREAD = "Minigrid DoorKey-8x8", "Foraging 8x8-2p-2f", "MPE2 simple_spread"
RULES, PARALLEL = "batched rules", "parallel_env"
VECTOR, TWO_CORES = "vector_env", "vector_env, 2 cores"
EARLY, LATE = "bayes update, step 10", "bayes update, step 10,000"
DECISION, HOUSE_DECISION = "blueprint decision, p99", "chores decision, p99"
HOUSE_PARALLEL, HOUSE_VECTOR, MANSION = (
    "chores parallel_env",
    "chores vector_env",
    "chores parallel_env, wings=10",
)
EARNEST, CHOICES = "chores vector_env, legal actions", "chores vector_env, decisions"
FEATURES, HOUSE_FEATURES = "vector_env with bayes", "chores vector_env with bayes"
ERRANDS, HOUSE_ERRANDS = "vector_env with errands", "chores vector_env with errands"
ROUNDS = 9


def measure(seconds: float, progress: Callable[[str], None]) -> dict[str, float]:
    """The seconds that a step of each workload takes."""
    progress("Compiling and warming up")
    with workloads.cores(2):
        bursts = {TWO_CORES: workloads.vector(threads=2)} if _core_count() > 1 else {}
    earnest, deciding = workloads.chores_in_earnest()
    bursts |= {
        MINIGRID: workloads.minigrid(),
        FORAGING: workloads.foraging(),
        SPREAD: workloads.spread(),
        RULES: workloads.batched_rules(),
        VECTOR: workloads.vector(threads=1),
        PARALLEL: workloads.parallel(),
        EARLY: workloads.bayes_update(10),
        LATE: workloads.bayes_update(10_000),
        HOUSE_PARALLEL: workloads.parallel(workloads.CHORES),
        MANSION: workloads.parallel(f"{workloads.CHORES},wings=10"),
        HOUSE_VECTOR: workloads.vector(threads=1, scenario=workloads.CHORES),
        EARNEST: earnest,
        FEATURES: workloads.vector(threads=1, wrap=with_tom),
        ERRANDS: workloads.vector(threads=1, wrap=with_errands),
        HOUSE_FEATURES: workloads.chores_with_bayes(),
        HOUSE_ERRANDS: workloads.vector(threads=1, scenario=workloads.CHORES, wrap=with_errands),
    }
    decisions = {
        DECISION: workloads.decisions("construction/blueprint"),
        HOUSE_DECISION: workloads.decisions(workloads.CHORES),
    }
    for burst in bursts.values():
        burst()
    for series in decisions.values():
        list(itertools.islice(series, 50))

    turn = seconds / ROUNDS / (len(bursts) + 3 * len(decisions))
    samples: dict[str, list[float]] = {name: [] for name in bursts}
    waits: dict[str, list[float]] = {name: [] for name in decisions}
    for number in range(1, ROUNDS + 1):
        progress(f"Round {number} of {ROUNDS}")
        for name, burst in bursts.items():
            with workloads.cores(2 if name == TWO_CORES else 1):
                samples[name].append(mean(_repeated(burst, turn)))
        for name, series in decisions.items():
            with workloads.cores(1):  # A percentile needs more samples than a mean does.
                waits[name] += _repeated(series.__next__, 3 * turn)
    tails = {name: float(np.percentile(times, 99)) for name, times in waits.items()}
    medians = {name: median(times) for name, times in samples.items()}
    return medians | tails | {CHOICES: medians[EARNEST] / deciding}


def report(times: Mapping[str, float]) -> Table:
    table = Table("What", "Measured", "Ratio", "Target", "Met", box=None)
    peers = (MINIGRID, FORAGING, SPREAD)
    for name in peers:
        table.add_row(name, f"{1 / times[name]:,.0f} steps/s")
    for name, rival, least in (
        (RULES, MINIGRID, 3000),
        (VECTOR, MINIGRID, 100),
        (FEATURES, MINIGRID, 50),
        (TWO_CORES, VECTOR, 1.2),  # More than noise could give.
        (PARALLEL, min(peers, key=times.__getitem__), 4),
        (HOUSE_PARALLEL, MINIGRID, 2),
        (MANSION, HOUSE_PARALLEL, 0.1),
        (HOUSE_VECTOR, MINIGRID, 30),
        (EARNEST, MINIGRID, 30),
    ):
        if name not in times:
            table.add_row(name, "needs two cores")
            continue
        ratio = times[rival] / times[name]
        rate = f"{1 / times[name]:,.0f} steps/s"
        versus = f"{ratio:,.{1 if ratio >= 1 else 2}f}× {rival.split()[0] if rival in peers else rival}"
        table.add_row(name, rate, versus, f"≥ {least:,}×", "yes" if ratio >= least else "NO")
    table.add_row(
        CHOICES, f"{1 / times[CHOICES]:,.0f} a second", f"{times[MINIGRID] / times[CHOICES]:.1f}× Minigrid"
    )
    for name in (ERRANDS, HOUSE_ERRANDS, HOUSE_FEATURES):
        table.add_row(
            name, f"{1 / times[name]:,.0f} steps/s", f"{times[MINIGRID] / times[name]:.3g}× Minigrid"
        )
    for name, most in ((EARLY, 2), (LATE, 2), (DECISION, 100), (HOUSE_DECISION, 400)):
        ratio = times[name] / times[MINIGRID]
        wait, versus = f"{1000 * times[name]:.3f} ms", f"{ratio:.1f} Minigrid steps"
        table.add_row(name, wait, versus, f"≤ {most}", "yes" if ratio <= most else "NO")
    return table


def _repeated(burst: workloads.Burst, seconds: float) -> list[float]:
    until, times = perf_counter() + seconds, [burst()]
    while perf_counter() < until:
        times.append(burst())
    return times


def _core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--seconds", type=float, default=90, help="about how long to measure (default: 90)")
    seconds = parser.parse_args().seconds
    if missing := [peer for peer in ("minigrid", "lbforaging", "mpe2") if find_spec(peer) is None]:
        sys.exit(f"Not installed: {', '.join(missing)}. Run: pip install -e '.[peers]'")
    if not hasattr(os, "sched_setaffinity"):
        print("This system can't pin a thread to a core, so the workloads may move.", file=sys.stderr)
    times = measure(seconds, lambda message: print(message, file=sys.stderr))
    Console(width=120).print(report(times))


if __name__ == "__main__":
    main()
