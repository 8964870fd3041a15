"""`otherminds bench weak-to-strong`."""

import math
import sys
from collections.abc import Sequence
from itertools import groupby, islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from otherminds.cli import options
from otherminds.cli.output import Printer, meter, printer, table
from otherminds.errors import InputError

if TYPE_CHECKING:
    from otherminds.experiments.weak_to_strong.results import Row

_LENGTHS, _LONGEST = (2, 4, 8), 100


def weak_to_strong(
    lm: Annotated[
        str | None,
        typer.Option(
            metavar="MODEL", help="The large model. With --tuned, it may be followed by ',alpha=0.5'."
        ),
    ] = None,
    tuned: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The small model that `otherminds train` has tuned.")
    ] = None,
    episodes: Annotated[
        int,
        typer.Option(min=1, max=10_000, help="How many episodes. Each gives two questions at each length."),
    ] = 30,
    length: Annotated[
        list[int] | None,
        typer.Option(help="How many choices are seen. Repeat it for more. [default: 2, 4 and 8]"),
    ] = None,
    scenario: Annotated[str, typer.Option(help="A household scenario.")] = "household/chores",
    person: Annotated[str, typer.Option(help="The simulated person.")] = "rational",
    seed: Annotated[int, typer.Option(min=0, max=2**61, help="The first seed.")] = 0,
    json: options.Json = False,
) -> None:
    """Compare ways to infer goals and beliefs with language models, beside the exact planner.

    Example: otherminds bench weak-to-strong --tuned tuned --lm HuggingFaceTB/SmolLM2-1.7B-Instruct
    """
    from otherminds.agents.lineup import Lineup
    from otherminds.cli.models import counting
    from otherminds.experiments.weak_to_strong import methods, questions, results
    from otherminds.experiments.weak_to_strong.models import models_for

    lengths = sorted(set(length or _LENGTHS))
    if not 1 <= lengths[0] <= lengths[-1] <= _LONGEST:
        raise InputError(f"--length is out of range. Give whole numbers from 1 to {_LONGEST}.")
    with printer(json) as out, counting(lm) as counts:
        lineup = Lineup(scenario, person, "none")
        models, marks = models_for(lm, tuned), []
        with meter("Answering, in episodes") as show:
            for case in islice(questions.cases(lineup, seed, lengths[-1]), episodes):
                marks.append(methods.marks(case, models, lengths))
                show(len(marks), episodes)
        rows = list(results.rows(marks, lengths))
        for row in rows:
            figure = {key: None if math.isnan(x) else x for key, x in row.figure._asdict().items()}
            keys = {"method": row.method, "measure": row.measure, "length": row.length, "versus": row.versus}
            out.result(keys | {"episodes": episodes} | figure | counts.total.as_keys())
        count = episodes * len(lengths) * len(questions.KINDS)
        out.remark(f"{count} questions about {episodes} episodes, from seeds {seed} to {case.seed}.\n")
        _show(out, rows)
        if "steered" not in models:
            print(f"For every method, add {'' if lm else '--lm MODEL and '}--tuned DIR.", file=sys.stderr)


def _show(out: Printer, rows: "Sequence[Row]") -> None:
    from otherminds.experiments.weak_to_strong.results import CAVEAT, METHODS, PAPER

    for kind in ("goal", "belief"):
        own = [row for row in rows if row.measure == kind]
        lines = [[f"{kind.title()}s, after", *dict.fromkeys(f"{row.length} choices" for row in own)]]
        lines += [[METHODS[m], *map(_cell, cells)] for m, cells in groupby(own, lambda row: row.method)]
        out.remark(f"{table(lines)}\n")
    lines = [["Over all lengths", "Accuracy", "Log-likelihood of an action"]]
    overall = (row for row in rows if row.length is None)
    for (method, versus), cells in groupby(overall, lambda row: (row.method, row.versus)):
        name = f"{method.title()} less {versus}" if versus else METHODS[method]
        lines.append([name, *map(_cell, cells), ""][:3])
    out.remark(f"{table(lines)}\n\nWith 95% intervals over episodes. A tie between two answers earns a half.")
    out.remark(f"\n{table([['The paper (arXiv 2506.01301)', 'Accuracy'], *PAPER.items()])}\n\n{CAVEAT}")


def _cell(row: "Row") -> str:
    value, low, high = row.figure
    return f"{value:.2f}" if low == high else f"{value:.2f} ({low:.2f} to {high:.2f})"
