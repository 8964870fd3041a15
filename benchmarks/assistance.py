"""How much each assistant helps each kind of person, on paired seeds. Prints Markdown tables.

python benchmarks/assistance.py [--seeds 200] [--first-seed 10000] [--only gather] [--hinderer]
"""

import argparse
import math
import tempfile
from collections import defaultdict
from typing import Any

import numpy as np

from otherminds import load_results, run_experiment
from otherminds.experiments.metrics import LEAST_ORACLE_SPEED_UP, Figure, assistance, mean_of

BASELINES = ("prior", "nearest", "random")
PEOPLE = ("rational", "noisy", "myopic", "slow", "fickle")
SCENARIOS = ("construction/gather", "construction/blueprint", "construction/pair")
NEVER_UPDATING = "otherminds.agents.baselines:PriorMind"
OPPONENTS = {
    "`none`": ("none",),
    "`random`": ("random",),
    "`hinderer`, never updating": ("hinderer", NEVER_UPDATING),
    "`hinderer`": ("hinderer",),
}
Columns = dict[str, np.ndarray]


def play(scenario: str, grids: list[dict[str, Any]], seeds: range) -> dict[tuple[str, ...], Columns]:
    """Results in order of seed, by person and assistant, and by ToM module too where that isn't `bayes`."""
    keys = {"scenarios": scenario, "grids": grids, "first_seed": seeds.start, "seeds": len(seeds)}
    with tempfile.TemporaryDirectory() as folder:
        run_experiment(keys, folder)
        table = load_results(folder).drop_columns("recording")
    cells = defaultdict(list)
    for row in table.to_pylist():
        assert row["error"] is None, row["traceback"]
        tom = () if row["tom"] in (None, "bayes") else (row["tom"],)
        cells[row["person"], row["assistant"], *tom].append(row)
    wanted = ("steps", "success", "messages", "goal_bin_count", "goal_bin_confidence", "goal_bin_right")
    return {key: {name: np.array([r[name] for r in rows]) for name in wanted} for key, rows in cells.items()}


def help_grids(people: list[str], baselines: tuple[str, ...]) -> list[dict[str, Any]]:
    """The baselines meet only the rational person."""
    return [{"people": who, "assistants": ["helper", *baselines * (who == "rational")]} for who in people]


def in_order(grids: list[dict[str, Any]]) -> list[tuple[str, str]]:
    return [(grid["people"], name) for grid in grids for name in ("none", "oracle", *grid["assistants"])]


def cell(figure: Figure, form: str) -> str:
    if math.isnan(figure.low):
        return "–"
    return f"{figure.value:{form}} ({figure.low:{form}} to {figure.high:{form}})".replace("-", "−")


def hindrance(scenario: str, seeds: range) -> None:
    """The steps that each opponent adds, and how many fewer that is than the hinderer adds."""
    results = play(
        scenario, [{"assistants": ["random", "hinderer"], "toms": ["bayes", NEVER_UPDATING]}], seeds
    )
    alone, hindered = (results["rational", name]["steps"] for name in ("none", "hinderer"))
    print(
        f"\n### `{scenario}`\n\n| Opponent | Success | Steps | Added | Short of `hinderer` |\n|" + "---|" * 5
    )
    for name, opponent in OPPONENTS.items():
        steps, success = (results["rational", *opponent][column] for column in ("steps", "success"))
        cells = [cell(mean_of(x), ".1f") if x.any() else "" for x in (steps, steps - alone, hindered - steps)]
        print("|", " | ".join([name, f"{success.mean():.1%}", *cells]), "|", flush=True)


def help_table(scenario: str, seeds: range) -> None:
    grids = help_grids(list(PEOPLE), BASELINES)
    results = play(scenario, grids, seeds)
    print(f"\n### `{scenario}`\n")
    print("| Person | Assistant | Success | Steps | Speed-up | Share | Harm |\n|" + "---|" * 7)
    for person, assistant in in_order(grids):
        alone, steps, oracle = (results[person, name]["steps"] for name in ("none", assistant, "oracle"))
        ours, best = assistance(alone, steps, oracle), assistance(alone, oracle, oracle)
        has_share = assistant != "oracle" and best.speed_up.value >= LEAST_ORACLE_SPEED_UP
        helped = [
            cell(ours.speed_up, ".0%"),
            cell(ours.share, ".2f") if has_share else "",
            cell(ours.harm, ".1%"),
        ]
        success = results[person, assistant]["success"].mean()
        row = [f"`{person}`", f"`{assistant}`", f"{success:.1%}", cell(ours.steps, ".1f")]
        print("|", " | ".join(row + ([""] * 3 if assistant == "none" else helped)), "|", flush=True)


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
    table, more = (hindrance, ["household/chores"]) if options.hinderer else (help_table, [])
    for scenario in (name for name in (*SCENARIOS, *more) if options.only in name):
        table(scenario, seeds)


if __name__ == "__main__":
    main()
