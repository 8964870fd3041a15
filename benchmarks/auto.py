"""How much `helper` helps with `auto` and with `bayes`, on paired seeds. Prints a Markdown table.

python benchmarks/auto.py [--seeds 200] [--first-seed 10000] [--person rational] [SCENARIO ...]
"""

from collections import Counter

import numpy as np
from tables import cell, seeds_of, seeds_parser

from otherminds.agents.lineup import Lineup
from otherminds.experiments.metrics import assistance, mean_of
from otherminds.scenarios import load_scenario
from otherminds.tom.auto import Auto
from otherminds.tom.auto.runs import ADDABLE


def row(name: str, person: str, seeds: range) -> list[str]:
    scenario, auto, added = load_scenario(name), Auto(), Counter[str]()
    lineups = [Lineup(scenario, person, assistant) for assistant in ("none", "oracle", "helper")]
    lineups.append(Lineup(scenario, person, "helper", auto))
    steps = []
    for seed in seeds:
        steps.append([lineup.episode(seed).run().tick for lineup in lineups])
        added.update(variable.name for variable in ADDABLE if variable in auto.model)
    alone, oracle, with_bayes, with_auto = np.array(steps).T
    return [
        f"`{name}`",
        f"{alone.mean():.1f}, {oracle.mean():.1f}, {with_bayes.mean():.1f}, {with_auto.mean():.1f}",
        f"{assistance(alone, oracle, oracle).speed_up.value:.0%}",
        *(cell(assistance(alone, helped, oracle).share, ".2f") for helped in (with_bayes, with_auto)),
        cell(mean_of((with_bayes - with_auto) / (alone - oracle).mean()), ".3f"),
        ", ".join(f"{variable} {count / len(seeds):.0%}" for variable, count in added.most_common()),
    ]


def main() -> None:
    parser = seeds_parser(__doc__)
    parser.add_argument(
        "scenarios", nargs="*", default=["household/chores", "household/moved", "construction/gather"]
    )
    parser.add_argument("--person", default="rational")
    options = parser.parse_args()
    print(
        "| Scenario | Steps: alone, `oracle`, `bayes`, `auto` | Oracle's speed-up | Share, `bayes` | "
        "Share, `auto` | Difference | Episodes in which `auto` added |\n|" + "---|" * 7
    )
    for name in options.scenarios:
        seeds = seeds_of(options)
        print("|", " | ".join(row(name, options.person, seeds)), "|", flush=True)


if __name__ == "__main__":
    main()
