"""What `programs` costs beside Minigrid, in one run: 20 steps of context, later updates, and memory.

    pip install -e '.[peers]'
    python benchmarks/programs.py

An update is `observe` and `estimate`. Memory is read from /proc, so it needs Linux.
"""

import argparse
import os
from collections.abc import Iterator
from itertools import islice
from statistics import median
from time import perf_counter

import numpy as np
import workloads
from memory import megabytes

from otherminds.agents.lineup import Lineup
from otherminds.tom.programs import Programs

CONTEXT, FIRST_SEED = 20, 10_000


def updates(scenario: str, seed: int, person: str | None = None) -> Iterator[float]:
    """The seconds that each takes, with the reset counted in the first."""
    episode, mind = Lineup(scenario, person, "none").episode(seed), Programs()
    began = perf_counter()
    mind.reset(episode.task.briefing(None), np.random.default_rng(seed))
    while not episode.over:
        mind.observe(episode.view(None))
        mind.estimate()
        yield perf_counter() - began
        episode.step()
        began = perf_counter()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--episodes", type=int, default=10)
    parser.add_argument("--steps", type=int, default=10_000)
    options = parser.parse_args()
    minigrid = workloads.minigrid()
    print("| In Minigrid steps | 20 steps of context, at most | A later update, median | At most |")
    print("|---|---|---|---|")
    for scenario, person in (
        ("construction/scripts", None),
        ("construction/scripts", "noisy"),
        ("construction/routine", None),
        ("household/routine", None),
    ):
        list(islice(updates(scenario, 0, person), CONTEXT))
        contexts, later = [], []
        for seed in range(FIRST_SEED, FIRST_SEED + options.episodes):
            before, times, after = minigrid(), list(updates(scenario, seed, person)), minigrid()
            costs = 2 * np.array(times) / (before + after)
            contexts.append(costs[: CONTEXT + 1].sum())
            later += costs[CONTEXT + 1 :].tolist()
        name = f"`{scenario}`" + f", `{person}`" * bool(person)
        print(f"| {name} | {max(contexts):,.0f} | {median(later):,.0f} | {max(later):,.0f} |", flush=True)
    print(f"\nA Minigrid step took {1e6 * median(minigrid() for _ in range(9)):.0f} µs.\n")

    print("| Steps of one episode | Resident MB | Dearest update so far |\n|---|---|---|")
    dearest, step = 0.0, median(minigrid() for _ in range(9))
    long_run = updates(f"construction/scripts,limit={options.steps}", FIRST_SEED, "snake")
    for done, seconds in enumerate(long_run, 1):
        dearest = max(dearest, seconds / step)
        if done in {options.steps // part for part in (20, 4, 2, 1)}:
            print(f"| {done:,} | {megabytes(os.getpid(), 'VmRSS'):.0f} | {dearest:,.0f} |", flush=True)


if __name__ == "__main__":
    main()
