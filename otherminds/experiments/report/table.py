"""A table of text, which the terminal, the page and LaTeX each set in their own way."""

import math
import re
from collections.abc import Callable, Collection, Sequence
from itertools import islice
from typing import NamedTuple

from otherminds.experiments.metrics import Figure

BLANK = "–"
_CHIEF = ("Steps", "Speed-up", "Goal", "Belief", "Next action")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class Entry(NamedTuple):
    text: str = ""
    interval: str = ""
    mark: str = ""
    """Points to one of the table's notes."""
    strong: bool = False


class Group(NamedTuple):
    heading: str
    rows: Sequence[Sequence[Entry]]


class Table(NamedTuple):
    """The first column holds names, and the rest numbers."""

    title: str
    columns: Sequence[str]
    groups: Sequence[Group]
    caption: str
    notes: Sequence[str] = ()

    def trimmed(self) -> "Table":
        """Without the groups and columns that hold nothing, and the notes that nothing points to."""
        rows = [row for group in self.groups for row in group.rows]
        kept = [i for i in range(len(self.columns)) if any(row[i].text not in ("", BLANK) for row in rows)]
        marks = {mark for row in rows for i in kept for mark in row[i].mark}
        return self._replace(
            columns=[self.columns[i] for i in kept],
            groups=[
                Group(name, [[row[i] for i in kept] for row in some]) for name, some in self.groups if some
            ],
            notes=[note for note in self.notes if note[0] in marks],
        )


def entry(figure: Figure, form: str, mark: str = "") -> Entry:
    if math.isnan(figure.value):
        return Entry(BLANK)
    low, high = (number(end, form).rstrip("%") for end in figure[1:])
    return Entry(number(figure.value, form), "" if math.isnan(figure.low) else f"[{low}, {high}]", mark)


def number(value: float, form: str) -> str:
    """With a true minus sign, and none on a zero."""
    if math.isnan(value):
        return BLANK
    text = f"{value:{form}}"
    return text.replace("-", "−") if text.strip("+-0.%") else text.lstrip("+-")


def printable(text: str) -> str:
    """On one line, and with nothing that a terminal would obey."""
    return _CONTROLS.sub("\ufffd", text)


def plain(table: Table, width: int) -> str:
    """For the terminal. Where it would be too wide, the lesser intervals are left out."""
    for shown in (table.columns, _CHIEF, ("Speed-up",), ()):
        body = _lines(table, {*shown, "Share"})
        if max(map(len, body)) <= width:
            break
    text = "\n".join([printable(table.title), *body, *table.notes])
    return text.replace("−", "-").replace(BLANK, "-")


def _lines(table: Table, with_intervals: Collection[str]) -> list[str]:
    rows = [row for group in table.groups for row in group.rows]
    names = [table.columns[0], *(f"  {printable(row[0].text)}{row[0].mark}" for row in rows)]
    columns = [_padded(names, str.ljust)]
    for i, name in enumerate(table.columns[1:], 1):
        values = _padded([row[i].text for row in rows], str.rjust)
        trails = [f"{row[i].mark} {row[i].interval * (name in with_intervals)}".rstrip() for row in rows]
        columns.append(_padded([name, *map(str.__add__, values, _padded(trails, str.ljust))], str.ljust))
    texts = ("  ".join(cells).rstrip() for cells in zip(*columns, strict=True))
    body = [next(texts)]
    for group in table.groups:
        body += [printable(group.heading), *islice(texts, len(group.rows))]
    return body


def _padded(texts: list[str], pad: Callable[[str, int], str]) -> list[str]:
    width = max(map(len, texts))
    return [pad(text, width) for text in texts]
