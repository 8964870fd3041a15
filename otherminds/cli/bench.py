"""`otherminds bench`."""

from typing import Annotated

import typer

from otherminds.cli import options
from otherminds.cli.output import Printer, printer, progress, table
from otherminds.errors import unknown


def _food_trucks(out: Printer) -> None:
    from otherminds.experiments import food_trucks

    fit, rows = food_trucks.fit(), [["Correlation with people", "Fitted", "Leave one trial out", "AutoToM"]]
    figures = zip(
        ("desires", "beliefs"), fit.r.tolist(), fit.held_out.tolist(), food_trucks.AUTOTOM, strict=True
    )
    for judgment, r, held_out, published in figures:
        row = {"judgment": judgment, "r": r, "leave_one_out_r": held_out, "autotom_r": published}
        out.result(row | {"rationality": fit.rationality, "scale": fit.scale})
        rows.append([judgment, *(f"{value:.3f}" for value in (r, held_out, published))])
    out.remark(table(rows))
    out.remark(
        f"\nFitted: rationality {fit.rationality}, and {fit.scale} steps for a meal that is liked a little.\n"
        "People: means over seven trials of Baker, Jara-Ettinger, Saxe and Tenenbaum (2017).\n"
        "AutoToM's figures are as published. It used a large language model."
    )


_BENCHES = {"food-trucks": _food_trucks}


def bench(
    name: Annotated[str, typer.Argument(help=f"One of: {', '.join(_BENCHES)}.")], json: options.Json = False
) -> None:
    """Run a paper's protocol, and show its published figures alongside.

    Example: otherminds bench food-trucks
    """
    if name.lower() not in _BENCHES:
        raise unknown("benchmark", name, _BENCHES)
    with printer(json) as out:
        for run in progress([_BENCHES[name.lower()]], "Running"):
            run(out)
