"""ToMi's numbered lines, and BigToM's tables."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path

from otherminds.errors import InputError
from otherminds.experiments.qa import wording
from otherminds.experiments.qa.items import Item, item
from otherminds.files.json_lines import MAX_LINE
from otherminds.files.models import fold
from otherminds.files.text import check_text, open_text

_CONDITION = re.compile(r"[01]_((?:for|back)ward_(?:belief|action))_((?:true|false)_(?:belief|control))")


def tomi(path: Path) -> Iterator[Item]:
    """A story's lines, then its question with the answer after a tab. A .trace beside it gives types."""
    story, asked = list[str](), list[tuple[int, str, str, str]]()
    for line, text in enumerate(_text(path).split("\n"), 1):
        if not (text := text.strip()):
            continue
        if not (found := re.fullmatch(r"(\d{1,9})\s+(.*)", text)) or int(found[1]) != len(story) + 1:
            problem = InputError(
                f"This should be line {len(story) + 1} of a story, and start with that number. "
                "Each story ends with a question, a tab and its answer."
            )
            raise problem.at(path, line)
        question, mark, rest = found[2].partition("?")
        if mark:
            asked.append((line, "\n".join(story), question + mark, next(iter(rest.split()), "")))
        story = [] if mark else [*story, text]
    if story:
        raise InputError("The last story has no question, so the file is cut off. Copy it again.").at(path)
    for (line, told, question, answer), kind in zip(asked, _story_types(path, len(asked)), strict=True):
        try:
            choices = _containers(told, question)
            groups = wording.tomi(question, choices) | {"story": kind}
            yield item(answer or None, groups, story=told, question=question, choices=choices)
        except InputError as error:
            raise error.at(path, line) from None


def _containers(story: str, question: str) -> list[str]:
    """The file has no choices. They are the places where the story has the thing that is asked about."""
    thing = re.escape(next(iter(re.findall(r"\bthe ([^\s?]+)", question)), ""))
    places = sorted(set(re.findall(rf"\b[Tt]he {thing} (?:is in|to) the ([^\s.]+)", story)))
    if len(places) < 2:
        raise InputError(
            "The story should put the question's thing in one container, and move it to another."
        )
    return places


def _story_types(path: Path, count: int) -> list[str | None]:
    if not (trace := path.with_suffix(".trace")).is_file():
        return [None] * count
    types: list[str | None] = [line.rpartition(",")[2] for line in _text(trace).split()]
    if len(types) != count:
        problem = (
            f"It has {len(types)} lines for the {count} questions of {path.name}. Mend it, or move it away."
        )
        raise InputError(problem).at(trace)
    return types


def bigtom(path: Path) -> Iterator[Item]:
    """One condition's table. Its folder's name, if that is as published, gives the type."""
    text, condition = _text(path), _CONDITION.fullmatch(path.resolve().parent.name)
    for line, cells in _rows(text, path):
        if fold(cells[0]) == "story":  # Someone has added a header.
            continue
        try:
            if not _fits(cells):
                raise InputError(
                    "A row should have four columns: a story, a question, the right answer and the wrong "
                    "one. Give BigToM's 'conditions' folder, or a stories.csv from it."
                )
            story, question, *choices = cells
            groups = wording.bigtom(question, choices)
            if condition:
                groups = {"type": condition[1], "condition": condition[2]}
            yield item(choices[0], groups, story=story, question=question, choices=choices)
        except InputError as error:
            raise error.at(path, line) from None


def _fits(cells: list[str]) -> bool:
    return len(cells) == 4 and "?" in cells[1]


def _rows(text: str, path: Path) -> Iterator[tuple[int, list[str]]]:
    """A spreadsheet may have saved it with another delimiter, or with empty cells at the end."""

    def parsed(delimiter: str) -> Iterator[tuple[int, list[str]]]:
        reader = csv.reader(io.StringIO(text), delimiter=delimiter)
        try:
            for row in reader:
                cells = [cell.strip() for cell in row]
                while cells and not cells[-1]:
                    cells.pop()
                if cells:
                    yield reader.line_num, cells
        except csv.Error as error:
            raise InputError(f"This isn't a table: {error}. Copy it again.").at(
                path, reader.line_num
            ) from None

    fitting = {each: sum(_fits(cells) for _, cells in parsed(each)) for each in ";\t,"}
    return parsed(max(fitting, key=fitting.__getitem__))


def _text(path: Path) -> str:
    with open_text(path) as file:
        text = file.read(MAX_LINE + 1)
    if len(text) > MAX_LINE:
        raise InputError(f"The file passes the limit of {MAX_LINE:,} characters. Split it.").at(path)
    check_text(text, path)
    return text.replace("\ufeff", "").replace("\xa0", " ")
