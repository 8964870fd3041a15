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
_HASH = "YAML needs quotes round text that starts with '#'."
_AS_TYPED = str.maketrans({"\xa0": " ", "\ufeff": "", "\u200b": ""} | dict.fromkeys("\x85\u2028\u2029", "\n"))
"""Pasted text has spaces and line breaks that look like the usual ones, and marks that don't show."""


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
        where = _nearest(tree.lines, getattr(error, "where", ()))
        hint = tree.hints.get(where, _HASH if isinstance(error, NoValue) else "")
        raise InputError(f"{error} {hint}".rstrip()).at(path, tree.lines[where]) from None


def _read(path: FilePath) -> str:
    with open_text(path) as file:
        text = file.read(MAX_CHARACTERS + 1)
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"The file passes the limit of {MAX_CHARACTERS:,} characters. Shorten it.").at(path)
    check_text(text, path)
    text = "\n".join(row.rstrip() for row in text.translate(_AS_TYPED).split("\n"))
    if found := yaml.reader.Reader.NON_PRINTABLE.search(text):
        problem = InputError(f"YAML doesn't allow the control character {found[0]!r}. Remove it.")
        raise problem.at(path, 1 + text.count("\n", 0, found.start()))
    return text


def _nearest(lines: Mapping[Where, int], where: Where) -> Where:
    """The value's place in the file, or else that of the nearest thing that holds it."""
    where = tuple(fold(part) if isinstance(part, str) else part for part in where)
    while where not in lines:
        where = where[:-1]
    return where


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
    if re.search("[“”„]", rows[line]):
        fix = "Write curly quotes as straight ones, \", and quote text that has ': '"
    elif "flow" in context:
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
