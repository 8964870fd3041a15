"""An experiment's results as the Markdown tables of docs/results.md. The other scripts borrow from it.

otherminds experiment standard --out results
python benchmarks/tables.py results
"""

import argparse
import math
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from otherminds import load_results, run_experiment
from otherminds.experiments.metrics import Figure
from otherminds.experiments.report.courses import miscalibration
from otherminds.experiments.report.results import Results, read_results
from otherminds.experiments.report.summary import Row, summary

Columns = dict[str, np.ndarray]


def cell(figure: Figure, form: str) -> str:
    if math.isnan(figure.low):
        return ""
    return f"{figure.value:{form}} ({figure.low:{form}} to {figure.high:{form}})".replace("-", "−")


def table(title: str, rows: Sequence[Mapping[str, str]]) -> None:
    """A column that is empty throughout is left out."""
    heads = [head for head in rows[0] if any(row[head] for row in rows)]
    lines = [heads, *([row[head] for head in heads] for row in rows)]
    first, *rest = (f"| {' | '.join(line)} |" for line in lines)
    print(f"\n### {title}\n", first, "|" + "---|" * len(heads), *rest, sep="\n", flush=True)


def seeds_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seeds", type=int, default=200)
    parser.add_argument("--first-seed", type=int, default=10_000)
    return parser


def seeds_of(options: argparse.Namespace) -> range:
    return range(options.first_seed, options.first_seed + options.seeds)


def columns_of(folder: Path | str) -> dict[tuple[str, ...], Columns]:
    """Results in order of seed, by person and assistant, and by ToM module too where that isn't `bayes`."""
    cells = defaultdict(list)
    for row in load_results(folder).drop_columns("recording").to_pylist():
        assert row["error"] is None, row["traceback"]
        tom = () if row["tom"] in (None, "bayes") else (row["tom"],)
        cells[row["person"], row["assistant"], *tom].append(row)
    wanted = ("steps", "success", "messages")
    return {key: {name: np.array([r[name] for r in rows]) for name in wanted} for key, rows in cells.items()}


def play(scenario: str, grids: list[dict[str, Any]], seeds: range) -> dict[tuple[str, ...], Columns]:
    keys = {"scenarios": scenario, "grids": grids, "first_seed": seeds.start, "seeds": len(seeds)}
    with tempfile.TemporaryDirectory() as folder:
        run_experiment(keys, folder)
        return columns_of(folder)


def help_tables(folder: Path) -> None:
    results, by_scenario = read_results(folder), defaultdict(list)
    for row in summary(results):
        assert row.facts["errors"] == 0, f"Episodes of {row.cell} failed. `otherminds report` says why."
        by_scenario[row.cell.scenario].append(row)
    for scenario, rows in by_scenario.items():
        table(f"`{scenario}`", list(_help_rows(results, rows)))


def _help_rows(results: Results, rows: list[Row]) -> Iterable[dict[str, str]]:
    talkative = any(row.figures["messages"].value for row in rows)
    for which, facts, figures in rows:
        error = miscalibration(results.courses[which].bins("goal")) if which in results.courses else math.nan
        yield {
            "Person": f"`{which.person}`",
            "Assistant": f"`{which.assistant}`" + f" with `{which.tom}`" * (which.tom not in (None, "bayes")),
            "Success": f"{figures['success'].value:.1%}",
            "Steps": cell(figures["steps"], ".1f"),
            "Speed-up": cell(figures["speed_up"], ".0%"),
            "Share": cell(figures["share"], ".2f")
            * (bool(facts["share_counts"]) and which.assistant != "oracle"),
            "Harm": cell(figures["harm"], ".1%"),
            "Messages": f"{figures['messages'].value:.2f}" * (talkative and which.assistant != "none"),
            "Calibration error": f"{error:.3f}" * (not math.isnan(error)),
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("results", type=Path, nargs="+")
    for folder in parser.parse_args().results:
        help_tables(folder)


if __name__ == "__main__":
    main()
