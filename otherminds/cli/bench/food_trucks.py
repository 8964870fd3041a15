"""`otherminds bench food-trucks`."""

from otherminds.cli import options
from otherminds.cli.output import meter, printer, table


def food_trucks(
    workers: options.BenchWorkers = None, address: options.Address = None, json: options.Json = False
) -> None:
    """Compare `bayes` with people's judgments of desires and beliefs.

    Example: otherminds bench food-trucks
    """
    from otherminds.experiments import food_trucks
    from otherminds.experiments.workers.pool import Pool

    with printer(json) as out:
        with meter("Running") as show:
            fit = food_trucks.fit(Pool.on_request(workers, address), show)
        rows = [["Correlation with people", "Fitted", "Leave one trial out", "AutoToM"]]
        figures = zip(
            ("desires", "beliefs"), fit.r.tolist(), fit.held_out.tolist(), food_trucks.AUTOTOM, strict=True
        )
        for judgment, r, held_out, published in figures:
            row = {"judgment": judgment, "r": r, "leave_one_out_r": held_out, "autotom_r": published}
            out.result(row | {"rationality": fit.rationality, "scale": fit.scale})
            rows.append([judgment, *(f"{value:.3f}" for value in (r, held_out, published))])
        out.remark(table(rows))
        out.remark(
            f"\nFitted: rationality {fit.rationality}, and {fit.scale} steps for a meal "
            "that is liked a little.\n"
            "People: means over seven trials of Baker, Jara-Ettinger, Saxe and Tenenbaum (2017).\n"
            "AutoToM's figures are as published. It used a large language model."
        )
