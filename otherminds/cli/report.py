"""`otherminds report`."""

import shutil
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from otherminds.cli import options
from otherminds.cli.output import meter, printer
from otherminds.cli.streams import OutputLost


def report(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The --out folder of an experiment.")],
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", help="Where the page and its files go. [default: report, in the results' folder]"
        ),
    ] = None,
    json: options.Json = False,
) -> None:
    """Print an experiment's tables, and write a page with CSV, LaTeX and PDF files beside it.

    Example: otherminds report results
    """
    from otherminds.experiments.report.contents import Report
    from otherminds.experiments.report.writing import check_place, write_report

    with printer(json) as shown:
        contents, place = Report(folder), out or folder / "report"
        check_place(place)
        with suppress(OutputLost):  # Whoever pipes the tables into `head` still wants the page.
            for row in contents.rows:
                shown.result(row.flat())
            shown.remark(contents.text(shutil.get_terminal_size((200, 24)).columns))
        for warning in contents.warnings() if json else ():
            print(warning, file=sys.stderr)
        with meter("Drawing") as show:
            page = write_report(contents, place, show)
        shown.remark(f"\nThe page, with its tables and figures beside it: {page}")
