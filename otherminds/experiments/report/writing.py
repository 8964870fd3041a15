"""Writing a report's page, and the files that go beside it."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path

from otherminds.errors import InputError
from otherminds.experiments.report.contents import Report
from otherminds.experiments.report.course_plots import calibration_plot, course_plot
from otherminds.experiments.report.help_plots import GRIDS, grid_plot, speed_up_plot
from otherminds.experiments.report.highlights import highlights
from otherminds.experiments.report.labels import is_library_name
from otherminds.experiments.report.latex import latex_figure, latex_table
from otherminds.experiments.report.page import page
from otherminds.experiments.report.style import MOST_MODULES, Plot, styled
from otherminds.experiments.report.summary import Row
from otherminds.files.csv_file import csv_bytes
from otherminds.files.locks import turn_at
from otherminds.files.output import replace_all, writing

PAGE = "report.html"
_MOST_SETTINGS, _MOST_PEOPLE, _MOST_BASELINES = 12, 16, 8


def check_place(folder: Path) -> None:
    """A report replaces an earlier one, and nothing else."""
    with writing(folder):
        if folder.exists() and not folder.is_dir():
            raise InputError("This is a file. Name a folder for the report, with --out.").at(folder)
        if not (folder / PAGE).exists() and any(not path.name.startswith(".") for path in folder.glob("*")):
            raise InputError("This folder holds other things. Name a new one, with --out.").at(folder)


def write_report(report: Report, folder: Path, progress: Callable[[int, int], None] | None = None) -> Path:
    """Returns the page's path. `progress` hears how many pictures are drawn, of about how many."""
    check_place(folder)
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
    rows, plots = _drawable(report), dict[str, Plot]()
    jobs = dict(_jobs(report, rows))
    with styled():
        for name, job in jobs.items():
            if progress:
                progress(len(plots), len(jobs) + 1)
            plots[name] = job()
    episodes = list(highlights(report.results, report.labels, folder))
    sheets, notes = report.sheets(), list(report.warnings())
    if len(rows) < len(report.rows):
        notes.append(
            f"The figures have room for {len(rows):,} of {len(report.rows):,} rows. The tables hold all."
        )
    # The page goes first, since it is what marks the folder as a report's.
    files = {PAGE: page(report, notes, plots, episodes, list(sheets)).encode(errors="replace")}
    files |= {f"{name}.csv": csv_bytes(list(some[0]), some) for name, some in sheets.items()}
    files |= {f"{name}.tex": latex_table(name, table).encode() for name, table in report.tables.items()}
    files |= {f"{name}.tex": latex_figure(name, x.title, x.caption).encode() for name, x in plots.items()}
    files |= {f"{name}.pdf": plot.pdf for name, plot in plots.items()}
    files |= {f"{each.name}.jsonl": f"{each.recording}\n".encode() for each in episodes if each.recording}
    files |= {f"{each.name}.gif": each.gif for each in episodes if each.gif}
    with writing(folder), turn_at(folder / PAGE):
        replace_all({folder / name: data for name, data in files.items()})
    return folder / PAGE


def _drawable(report: Report) -> list[Row]:
    """As many rows as a figure can show and still be read."""
    labels, rows = report.labels, report.rows
    for label, most in (
        (labels.setting, _MOST_SETTINGS),
        (labels.person, _MOST_PEOPLE),
        (lambda cell: cell.tom and labels.module(cell), MOST_MODULES),
        (lambda cell: None if cell.tom else cell.assistant, _MOST_BASELINES),
    ):
        cells = sorted((row.cell for row in rows), key=is_library_name)
        names = dict.fromkeys(filter(None, map(label, cells)))
        kept = {None, *islice(names, most)}
        rows = [row for row in rows if label(row.cell) in kept]
    return rows


def _jobs(report: Report, rows: Sequence[Row]) -> Iterator[tuple[str, Callable[[], Plot]]]:
    labels, with_minds = report.labels, [row for row in rows if row.cell.tom]
    modules = {name: i for i, name in enumerate(dict.fromkeys(labels.module(row.cell) for row in with_minds))}
    for measure in GRIDS:
        if known := _having(with_minds, measure):
            settings = {labels.setting(row.cell) for row in known}
            shown = [row for row in with_minds if labels.setting(row.cell) in settings]
            yield f"grid-{measure.replace('_', '-')}", partial(grid_plot, shown, measure, labels)
    if known := _having(rows, "speed_up"):
        yield "speed-up", partial(speed_up_plot, known, labels, modules)
    for slug, comparison in report.comparisons(with_minds):
        yield f"course-{slug}", partial(course_plot, comparison, modules)
        yield f"calibration-{slug}", partial(calibration_plot, comparison, modules)


def _having(rows: Sequence[Row], measure: str) -> list[Row]:
    return [row for row in rows if not math.isnan(row.figures[measure].value)]
