"""Train the shipped assistants and their ablations, and measure them on paired seeds. Prints Markdown tables.

    python benchmarks/learning.py --out DIR [--only gather] [--seeds 200] [--first-seed 10000]

Training takes about an hour of one core. The runs stay in DIR, and the same command goes on with them.
"""

import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import yaml
from tables import cell, play, seeds_of, seeds_parser

from otherminds.experiments.metrics import assistance, mean_of
from otherminds.training.kinds import read_trainer
from otherminds.training.run import Means, train

EXAMPLES = Path(__file__).parents[1] / "examples" / "training"
ARMS = {
    "plain": {"tom": None},
    "auxiliary": {"tom": None, "auxiliary": {"goal": 0.5, "belief": 0.5, "action": 0.1}},
    "bayes": {},
}
"""What each changes in gather.yaml, besides its steps."""
ABLATION_STEPS = 2_500_000
TRAINING_SEEDS, KEPT_OUT = range(3), "myopic"


def trained(example: str, folder: Path, **changes: Any) -> str:
    keys = yaml.safe_load((EXAMPLES / f"{example}.yaml").read_text(encoding="utf-8")) | changes
    with tempfile.TemporaryDirectory() as spare:
        (file := Path(spare, "train.yaml")).write_text(yaml.safe_dump(keys), encoding="utf-8")
        train(read_trainer(file), folder, Means(threads=1))
    return str(folder)


def gather(out: Path, seeds: range) -> None:
    compare({"gather": {}}, ["rational"], out, seeds)


def ablation(out: Path, seeds: range) -> None:
    variants = {arm: changes | {"steps": ABLATION_STEPS} for arm, changes in ARMS.items()}
    compare(variants, ["rational", KEPT_OUT], out, seeds)


def compare(variants: dict[str, dict[str, Any]], people: list[str], out: Path, seeds: range) -> None:
    arms = {
        arm: [trained("gather", out / f"{arm}-{seed}", seed=seed, **changes) for seed in TRAINING_SEEDS]
        for arm, changes in variants.items()
    }
    grid = {"people": people, "assistants": [name for runs in arms.values() for name in runs]}
    results = play("construction/gather", [grid], seeds)
    for person in people:
        heading(f"`construction/gather`, `{person}`")
        alone, oracle = (results[person, name] for name in ("none", "oracle"))
        row("`none`", alone)
        row("`oracle`", oracle, alone, oracle)
        means = {}
        for arm, runs in arms.items():
            for seed, name in enumerate(runs):
                row(f"{arm}, seed {seed}", results[person, name], alone, oracle)
            means[arm] = np.mean([results[person, name]["steps"] for name in runs], 0)
        print()
        for arm, steps in means.items():
            share = cell(assistance(alone["steps"], steps, oracle["steps"]).share, ".2f")
            print(f"{arm}, mean of its runs: share {share}.")
            if "plain" in means and arm != "plain":
                print(f"That is {cell(mean_of(means['plain'] - steps), '.1f')} steps fewer than plain.")


def chores(out: Path, seeds: range) -> None:
    name = trained("chores", out / "chores")
    results = play("household/chores", [{"assistants": ["random", name]}], seeds)
    alone, random, oracle, ours = (results["rational", each] for each in ("none", "random", "oracle", name))
    heading("`household/chores`, `rational`")
    row("`none`", alone)
    for label, result in (("`oracle`", oracle), ("`random`", random), ("Learned", ours)):
        row(label, result, alone, oracle)
    saved = [cell(mean_of(other["steps"] - ours["steps"]), ".1f") for other in (alone, random)]
    print(f"\nIt takes {saved[0]} steps fewer than `none`, and {saved[1]} fewer than `random`.")


def heading(title: str) -> None:
    print(f"\n### {title}\n\n| Assistant | Success | Steps | Speed-up | Share | Harm |\n|" + "---|" * 6)


def row(label: str, result: Any, alone: Any = None, oracle: Any = None) -> None:
    helped = ["", "", ""]
    if alone is not None:
        ours = assistance(alone["steps"], result["steps"], oracle["steps"])
        share = "" if result is oracle else cell(ours.share, ".2f")
        helped = [cell(ours.speed_up, ".0%"), share, cell(ours.harm, ".1%")]
    cells = [label, f"{result['success'].mean():.1%}", cell(mean_of(result["steps"]), ".1f"), *helped]
    print("|", " | ".join(cells), "|", flush=True)


def main() -> None:
    parser = seeds_parser(__doc__)
    parser.add_argument("--out", type=Path, required=True, help="where the training runs are kept")
    parser.add_argument("--only", choices=("gather", "ablation", "chores"))
    options = parser.parse_args()
    for table in (gather, ablation, chores):
        if options.only in (None, table.__name__):
            table(options.out.resolve(), seeds_of(options))


if __name__ == "__main__":
    main()
