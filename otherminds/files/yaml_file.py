"""Reading a YAML file into a pydantic model."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import yaml

from otherminds.errors import InputError
from otherminds.files.models import M, NoValue, Where, check, fold
from otherminds.files.text import FilePath, check_text, open_text
from otherminds.files.yaml_tree import TOO_DEEP, Tree

MAX_CHARACTERS = 1_000_000


@contextmanager
def read_yaml(path: FilePath, model: type[M], needs: str | None = None) -> Iterator[M]:
    """The file as the model. Make any further checks inside the `with`, and their errors get a line too.

    Such a check says which value it is about by raising a `Fault`, or by running under `within`.
    `needs` is what an empty file is told that it lacks, if not the model's required keys.
    """
    text = _read(path)
    try:
        tree = Tree(text, path)
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, text.split("\n"), path) from None
    if tree.value is None:
        keys = ", ".join(name for name, field in model.model_fields.items() if field.is_required())
        raise InputError(f"The file is empty. Give it {needs or keys or 'a key'}.").at(path, 1)
    try:
        yield check(model, tree.value)
    except InputError as error:
        hint = " YAML needs quotes round text that starts with '#'." if isinstance(error, NoValue) else ""
        raise InputError(f"{error}{hint}").at(path, _line(tree.lines, getattr(error, "where", ()))) from None


def _read(path: FilePath) -> str:
    with open_text(path) as file:
        text = file.read(MAX_CHARACTERS + 1)
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"The file passes the limit of {MAX_CHARACTERS:,} characters. Shorten it.").at(path)
    check_text(text, path)
    # Text pasted from a web page has no-break spaces, which look like indentation and aren't.
    text = "\n".join(row.rstrip() for row in text.replace("\xa0", " ").replace("\ufeff", "").split("\n"))
    if found := yaml.reader.Reader.NON_PRINTABLE.search(text):
        problem = InputError(f"YAML doesn't allow the control character {found[0]!r}. Remove it.")
        raise problem.at(path, 1 + text.count("\n", 0, found.start()))
    return text


def _line(lines: Mapping[Where, int], where: Where) -> int:
    """The line of the value, or else of the nearest thing that holds it."""
    where = tuple(fold(part) if isinstance(part, str) else part for part in where)
    while where not in lines:
        where = where[:-1]
    return lines[where]


def _syntax_error(error: yaml.MarkedYAMLError, rows: list[str], path: FilePath) -> InputError:
    line = min(error.problem_mark.line if error.problem_mark else 0, len(rows) - 1)
    context = error.context or ""
    if "nesting depth" in str(error.problem):  # libyaml reads ahead, and may meet its own limit first.
        return InputError(TOO_DEEP).at(path, line + 1)
    if re.match(r" *\t", rows[line]):
        return InputError("This line is indented with a tab. YAML needs spaces.").at(path, line + 1)
    # A parser notices that something wasn't closed only further down.
    if error.context_mark and re.search("flow (seq|map)|quoted|simple key", context):
        line = min(error.context_mark.line, line)
    if "flow" in context:
        fix = "Close each bracket, put commas between items, and quote text that has a '#'"
    elif "quoted" in context:
        fix = "Close the quote, and use single quotes round text that has a backslash"
    elif rows[line].startswith("```"):
        fix = "Remove the ``` lines, which belong to Markdown"
    elif "\t" in rows[line]:
        fix = "Replace the tab with a space"
    else:
        fix = "Check the indentation, put a space after each ':' and '-', and quote text that has ': '"
    return InputError(f"This isn't valid YAML ({error.problem}). {fix}.").at(path, line + 1)
