"""How much each assistant helps each kind of person, on paired seeds. Prints Markdown tables.

python benchmarks/assistance.py [--seeds 200] [--first-seed 10000] [--only gather] [--hinderer]
"""

import argparse
import math
import operator
from concurrent.futures import ProcessPoolExecutor
from typing import Any

from otherminds.agents.baselines import PriorMind
from otherminds.agents.lineup import Lineup
from otherminds.experiments.metrics import LEAST_ORACLE_SPEED_UP, Figure, assistance, mean_of
from otherminds.scenarios import load_scenario

EVERY_ASSISTANT = ("none", "oracle", "helper", "prior", "nearest", "random")
OTHER_PEOPLE = ("noisy", "myopic", "slow", "fickle")
SCENARIOS = ("construction/gather", "construction/blueprint", "construction/pair")
OPPONENTS = (
    ("`none`", "none", "bayes"),
    ("`random`", "random", "bayes"),
    ("`hinderer`, never updating", "hinderer", PriorMind),
    ("`hinderer`", "hinderer", "bayes"),
)


def play(
    scenario: str, person: str, assistant: str, seeds: range, tom: Any = "bayes"
) -> tuple[list[int], float]:
    lineup = Lineup(load_scenario(scenario), person, assistant, tom)
    outcomes = [(episode.tick, episode.success) for episode in (lineup.episode(seed).run() for seed in seeds)]
    return [steps for steps, _ in outcomes], sum(success for _, success in outcomes) / len(seeds)


def cell(figure: Figure, form: str) -> str:
    if math.isnan(figure.low):
        return "–"
    return f"{figure.value:{form}} ({figure.low:{form}} to {figure.high:{form}})".replace("-", "−")


def hindrance(scenario: str, seeds: range, pool: ProcessPoolExecutor) -> None:
    """The steps that each opponent adds, and how many fewer that is than the hinderer adds."""
    jobs = {name: pool.submit(play, scenario, "rational", who, seeds, tom) for name, who, tom in OPPONENTS}
    alone, *_, hindered = (job.result()[0] for job in jobs.values())
    print(
        f"\n### `{scenario}`\n\n| Opponent | Success | Steps | Added | Short of `hinderer` |\n|" + "---|" * 5
    )
    for name, job in jobs.items():
        steps, success = job.result()
        gaps = (list(map(operator.sub, *pair)) for pair in ((steps, alone), (hindered, steps)))
        cells = [cell(mean_of(values), ".1f") if any(values) else "" for values in (steps, *gaps)]
        print("|", " | ".join([name, f"{success:.1%}", *cells]), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=200)
    parser.add_argument("--first-seed", type=int, default=10_000)
    parser.add_argument("--only", default="", help="only scenarios whose name holds this")
    parser.add_argument(
        "--hinderer", action="store_true", help="measure the opponent instead, in a house too"
    )
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.seeds)
    grid = [("rational", assistant) for assistant in EVERY_ASSISTANT]
    grid += [(person, assistant) for person in OTHER_PEOPLE for assistant in EVERY_ASSISTANT[:3]]
    with ProcessPoolExecutor() as pool:
        if options.hinderer:
            for scenario in (name for name in (*SCENARIOS, "household/chores") if options.only in name):
                hindrance(scenario, seeds, pool)
            return
        for scenario in (name for name in SCENARIOS if options.only in name):
            jobs = {pair: pool.submit(play, scenario, *pair, seeds) for pair in grid}
            print(f"\n### `{scenario}`\n")
            print("| Person | Assistant | Success | Steps | Speed-up | Share | Harm |\n|" + "---|" * 7)
            for person, assistant in grid:
                steps, success = jobs[person, assistant].result()
                alone, oracle = (jobs[person, name].result()[0] for name in ("none", "oracle"))
                ours, best = assistance(alone, steps, oracle), assistance(alone, oracle, oracle)
                has_share = assistant != "oracle" and best.speed_up.value >= LEAST_ORACLE_SPEED_UP
                helped = [
                    cell(ours.speed_up, ".0%"),
                    cell(ours.share, ".2f") if has_share else "",
                    cell(ours.harm, ".1%"),
                ]
                row = [f"`{person}`", f"`{assistant}`", f"{success:.1%}", cell(ours.steps, ".1f")]
                print("|", " | ".join(row + ([""] * 3 if assistant == "none" else helped)), "|", flush=True)


if __name__ == "__main__":
    main()
