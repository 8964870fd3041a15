"""The steps that each opponent adds, and how many fewer that is than `hinderer` adds. Prints Markdown tables.

python benchmarks/hinderer.py [--seeds 200] [--first-seed 10000] [SCENARIO ...]
"""

from tables import cell, play, seeds_of, seeds_parser, table

from otherminds.experiments.metrics import mean_of

NEVER_UPDATING = "otherminds.agents.baselines:PriorMind"
OPPONENTS = {
    "`none`": ("none",),
    "`random`": ("random",),
    "`hinderer`, never updating": ("hinderer", NEVER_UPDATING),
    "`hinderer`": ("hinderer",),
}


def hindrance(scenario: str, seeds: range) -> None:
    grid = {"assistants": ["random", "hinderer"], "toms": ["bayes", NEVER_UPDATING]}
    results, rows = play(scenario, [grid], seeds), []
    alone, hindered = (results["rational", name]["steps"] for name in ("none", "hinderer"))
    for name, opponent in OPPONENTS.items():
        steps, success = (results["rational", *opponent][column] for column in ("steps", "success"))
        counts = {"Steps": steps, "Added": steps - alone, "Short of `hinderer`": hindered - steps}
        figures = {head: cell(mean_of(x), ".1f") if x.any() else "" for head, x in counts.items()}
        rows.append({"Opponent": name, "Success": f"{success.mean():.1%}"} | figures)
    table(f"`{scenario}`", rows)


def main() -> None:
    parser = seeds_parser(__doc__)
    parser.add_argument("scenarios", nargs="*", default=["construction/gather", "household/chores"])
    options = parser.parse_args()
    for scenario in options.scenarios:
        hindrance(scenario, seeds_of(options))


if __name__ == "__main__":
    main()
