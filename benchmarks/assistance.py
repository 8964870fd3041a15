"""How much each assistant helps each kind of person, on paired seeds. Prints Markdown tables.

python benchmarks/assistance.py [--seeds 200] [--first-seed 10000] [--only gather]
"""

import argparse
import math
from concurrent.futures import ProcessPoolExecutor

from otherminds.agents.lineup import Lineup
from otherminds.experiments.metrics import Figure, assistance
from otherminds.scenarios import load_scenario

EVERY_ASSISTANT = ("none", "oracle", "helper", "prior", "nearest", "random")
OTHER_PEOPLE = ("noisy", "myopic", "slow", "fickle")
SCENARIOS = ("construction/gather", "construction/blueprint", "construction/pair")
LEAST_ORACLE_SPEED_UP = 0.2
"""Below this there is so little to save that a share of it means nothing."""


def play(scenario: str, person: str, assistant: str, seeds: range) -> tuple[list[int], float]:
    lineup = Lineup(load_scenario(scenario), person, assistant)
    outcomes = [(episode.tick, episode.success) for episode in (lineup.episode(seed).run() for seed in seeds)]
    return [steps for steps, _ in outcomes], sum(success for _, success in outcomes) / len(seeds)


def cell(figure: Figure, form: str) -> str:
    if math.isnan(figure.low):
        return "–"
    return f"{figure.value:{form}} ({figure.low:{form}} to {figure.high:{form}})".replace("-", "−")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=200)
    parser.add_argument("--first-seed", type=int, default=10_000)
    parser.add_argument("--only", default="", help="only scenarios whose name holds this")
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.seeds)
    grid = [("rational", assistant) for assistant in EVERY_ASSISTANT]
    grid += [(person, assistant) for person in OTHER_PEOPLE for assistant in EVERY_ASSISTANT[:3]]
    with ProcessPoolExecutor() as pool:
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
