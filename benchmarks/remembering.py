"""What memory is worth, with simulated people who favour some goals. Prints a Markdown table.

    python benchmarks/remembering.py [--people 80] [--first-seed 10000] [--scenario construction/gather]

Each person has three favourite goals, and picks one of them four times in five. The assistant helps them
for ten episodes, and remembers what it inferred. It then meets them on five new tasks, once with that
memory and once with none. Intervals are over people.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial

import numpy as np

from otherminds.agents.lineup import Lineup
from otherminds.experiments.metrics import mean_of
from otherminds.scenarios import load_scenario
from otherminds.sim.task import Task

FAVOURITES, LOYALTY = 3, 0.8
REMEMBERED, TESTED = 10, 5


class Favouring:
    """A scenario whose person has favourites. Its public prior is unchanged, so it gives none away."""

    def __init__(self, scenario: str, person: int) -> None:
        self._scenario, self._person = load_scenario(scenario), person

    def task(self, seed: int) -> Task:
        task, rng = self._scenario.task(seed), np.random.default_rng([self._person, seed])
        favourites = np.random.default_rng(self._person).choice(len(task.goals), FAVOURITES, replace=False)
        return replace(task, goal=task.goals[rng.choice(favourites)]) if rng.random() < LOYALTY else task


def meet(scenario: str, first_seed: int) -> list[float]:
    """One person's mean steps alone, helped by a stranger, and helped from memory."""
    favouring, memory = Favouring(scenario, first_seed), None
    alone, helped = Lineup(favouring, assistant="none"), Lineup(favouring, assistant="helper")
    for seed in range(first_seed, first_seed + REMEMBERED):
        memory = helped.learnt(helped.episode(seed, memory).run())
    seeds = range(first_seed + REMEMBERED, first_seed + REMEMBERED + TESTED)
    return [
        float(np.mean([lineup.episode(seed, known).run().tick for seed in seeds]))
        for lineup, known in ((alone, None), (helped, None), (helped, memory))
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--people", type=int, default=80)
    parser.add_argument("--first-seed", type=int, default=10_000)
    parser.add_argument("--scenario", default="construction/gather")
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    firsts = [options.first_seed + person * (REMEMBERED + TESTED) for person in range(options.people)]
    with ProcessPoolExecutor(options.workers) as pool:
        alone, stranger, known = np.array(list(pool.map(partial(meet, options.scenario), firsts))).T
    rows = {
        "Steps alone": alone,
        "Saved with no memory": alone - stranger,
        "Saved with memory of ten episodes": alone - known,
        "Difference": stranger - known,
    }
    print(f"| `{options.scenario}`, {options.people} simulated people | Steps (95% interval) |\n|---|---|")
    for name, steps in rows.items():
        print("| {} | {:.2f} ({:.2f} to {:.2f}) |".format(name, *mean_of(steps)).replace("-", "−"))
    if mean_of(stranger - known).low <= 0:
        raise SystemExit("The interval of the difference isn't above zero.")


if __name__ == "__main__":
    main()
