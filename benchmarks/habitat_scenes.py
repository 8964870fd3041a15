"""Generated houses in Habitat-Sim: is all reached, seen and at rest, and what is shut away hidden?

python benchmarks/habitat_scenes.py [HOUSES] [FIRST SEED]
"""

import math
import statistics
import sys

from otherminds.cli.output import progress, table
from otherminds.scenarios import load_scenario
from otherminds.sim.household.dynamics.setting import setting_of
from otherminds.sim.household.habitat.client import Simulator
from otherminds.sim.household.habitat.inspection import inspect


def main(houses: int = 100, first: int = 10_000) -> None:
    scenario, found = load_scenario("household/chores"), []
    for seed in progress(range(first, first + houses), "Inspecting", houses):
        task = scenario.task(seed)
        world = task.world
        found.append(inspect(Simulator(world.house, world.roster), setting_of(world, task.start).places))
        for fault in found[-1].faults:
            print(f"Seed {seed}: {fault}")
    walks, pixels, drifts, leaks = (
        [v for house in kind for v in house.values()] for kind in zip(*found, strict=True)
    )
    checks = {
        "Furniture that can be reached": [math.isfinite(metres) for metres in walks],
        "Things seen from where one stands": [count > 0 for count in pixels],
        "Things that neither float nor sink": [drift.settled for drift in drifts],
        "Things in closed containers that no frame shows": [count == 0 for count in leaks],
    }
    print(table([[name, f"{sum(passed):,} of {len(passed):,}"] for name, passed in checks.items()]))
    print(f"Pixels of a thing: least {min(pixels)}, median {statistics.median(pixels):g}.")
    upright, sideways = (1000 * max(metres) for metres in zip(*drifts, strict=True))
    print(f"The most that a thing drifted: {upright:.1f} mm up or down, and {sideways:.1f} mm sideways.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
