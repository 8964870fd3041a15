"""The report as one HTML page, which has no script and loads nothing."""

from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files

from otherminds.experiments.report.contents import Report
from otherminds.experiments.report.failures import Cause
from otherminds.experiments.report.highlights import Highlight
from otherminds.experiments.report.markup import Content, Markup, html_table, image, tag
from otherminds.experiments.report.style import Plot
from otherminds.experiments.report.table import Table

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_MOST_CAUSES, _MOST_CELLS = 20, 6
_PIXELS_AN_INCH = 140
_RANKING = "Simulated episodes are ranked by speed-up, and recorded ones by next-action accuracy."
_METHOD = (
    "Intervals are from a studentised bootstrap over seeds, of 2,000 resamples, so whatever is paired stays "
    "paired. Success and harm have Wilson’s intervals. Recordings are resampled by episode, or by person "
    "where a row holds many people. A row with under five of these has no interval."
)


def page(
    report: Report,
    notes: Sequence[str],
    plots: Mapping[str, Plot],
    episodes: Sequence[Highlight],
    sheets: Sequence[str],
) -> str:
    def shown(*kinds: str) -> list[Markup]:
        figures = [
            _plot(name, plot) for kind in kinds for name, plot in plots.items() if name.startswith(kind)
        ]
        return figures + [_table(name, x) for name, x in report.tables.items() if name.startswith(kinds)]

    sections: dict[str, Sequence[Content]] = {
        "Overview": shown("grid-"),
        "Help": shown("speed-up", "help-"),
        "Differences": shown("differences-"),
        "Inference": shown("course-", "inference-"),
        "Calibration": shown("calibration-"),
        "Cost": shown("cost", "language-models"),
        "Episodes": [tag("p", _RANKING), tag("div", map(_episode, episodes), class_="episodes")]
        if episodes
        else [],
        "Errors": list(_errors(report.results.failures.causes)),
        "Method": list(_method(report, sheets)),
    }
    sections = {heading: parts for heading, parts in sections.items() if parts}
    name = report.results.manifest.name
    head = [
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("meta", http_equiv="Content-Security-Policy", content=_POLICY),
        tag("title", f"{name}: an otherminds report"),
        tag("style", Markup(files(__package__).joinpath("page.css").read_text(encoding="utf-8"))),
    ]
    header = tag(
        "header",
        tag("h1", name),
        tag("p", _scope(report), class_="quiet"),
        tag("nav", (tag("a", heading, href=f"#{heading.lower()}") for heading in sections)),
        (tag("p", note, class_="warning") for note in notes),
    )
    main = tag("main", (tag("section", tag("h2", x), parts, id=x.lower()) for x, parts in sections.items()))
    return f"<!DOCTYPE html>\n{tag('html', tag('head', head), tag('body', header, main), lang='en')}\n"


def _scope(report: Report) -> str:
    manifest = report.results.manifest
    facts = [f"Suite {manifest.suite}" if manifest.suite else "", f"{report.results.count:,} episodes"]
    if any(not cell.file for cell in manifest.cells):
        facts.append(
            f"simulated people on seeds {manifest.first_seed} to {manifest.first_seed + manifest.seeds - 1}"
        )
    return " · ".join(filter(None, [*facts, f"begun {manifest.started[:10]}"]))


def _plot(name: str, plot: Plot) -> Markup:
    size = f"max-width: {round(plot.inches * _PIXELS_AN_INCH)}px"
    picture = image(plot.svg, "svg+xml", plot.title, style=size, class_="plot")
    return _figure(picture, plot.title, plot.caption, tag("a", "PDF", href=f"{name}.pdf"))


def _table(name: str, table: Table) -> Markup:
    words = " ".join([table.caption, *table.notes])
    return _figure(html_table(table), table.title, words, tag("a", "LaTeX", href=f"{name}.tex"))


def _figure(body: Markup, title: str, words: str, link: Markup) -> Markup:
    caption = tag("figcaption", words, " ", link)
    return tag("figure", tag("h3", title), tag("div", body, class_="wide", tabindex="0"), caption)


def _episode(episode: Highlight) -> Markup:
    picture = (
        image(episode.gif, "gif", episode.words) if episode.gif else tag("p", episode.excuse, class_="quiet")
    )
    commands = (_command(purpose, command) for purpose, command in episode.commands.items())
    return tag("article", tag("h3", episode.title), tag("p", episode.words), picture, commands)


def _command(purpose: str, command: str) -> Content:
    words = ((" " * bool(i), tag("span", word)) for i, word in enumerate(command.split(" ")))
    return tag("p", f"{purpose}:", class_="quiet"), tag("pre", words, class_="command")


def _errors(causes: Sequence[Cause]) -> Iterator[Content]:
    for cause in causes[:_MOST_CAUSES]:
        cells = sorted(cause.cells.items(), key=lambda pair: (-pair[1], str(pair[0])))
        places = [f"{cell} ({count:,})" for cell, count in cells[:_MOST_CELLS]]
        more = f"; and {len(cells) - _MOST_CELLS:,} more" if cells[_MOST_CELLS:] else ""
        which = f", at episode {cause.example.key} of the file" * cause.example.recorded
        yield tag(
            "article",
            tag("h3", f"{cause.cells.total():,} × ", cause.example.error.partition("\n")[0][:300]),
            tag("p", f"In {'; '.join(places)}{more}."),
            tag("pre", cause.example.traceback or cause.example.error, tabindex="0"),
            _command(f"Reproduce one{which}", cause.example.command),
        )
    if rest := causes[_MOST_CAUSES:]:
        count = sum(cause.cells.total() for cause in rest)
        yield tag("p", f"{count:,} more failed in other ways. The results’ error column has them all.")


def _method(report: Report, sheets: Sequence[str]) -> Iterator[Content]:
    manifest = report.results.manifest
    yield tag("p", _METHOD)
    if sheets:
        yield tag("nav", "The numbers:", (tag("a", f"{name}.csv", href=f"{name}.csv") for name in sheets))
    facts = (
        manifest.versions | manifest.environment | {f"SHA-256 of {x}": y for x, y in manifest.files.items()}
    )
    yield tag("dl", ((tag("dt", key), tag("dd", value)) for key, value in facts.items()))
