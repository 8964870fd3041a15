"""Reading JSON Lines, one object at a time, and files of one JSON object."""

import json
import re
from collections.abc import Generator, Iterator
from contextlib import closing
from typing import Any, TextIO

from otherminds.errors import InputError
from otherminds.files.models import shown
from otherminds.files.text import FilePath, check_text, open_text

MAX_LINE, MAX_BRACKETS, MAX_DEPTH = 32_000_000, 3_000_000, 32
_BLANK = " \t\n\ufeff"
"""Files that were joined end to end have a byte-order mark at each seam."""
_GAP = re.compile(f"[,{_BLANK}]*")
_LAST_COMMA = re.compile(r",\s*[]}]")
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_TOO_DEEP = f"This is nested more than {MAX_DEPTH} deep, the limit. Flatten it."

Numbered = tuple[int, dict[str, Any]]


def read_json_lines(path: FilePath) -> Generator[Numbered, None, None]:
    """Each object, with the number of its line. Only one line is in memory at a time.

    Ordinary JSON, as indented objects or one list of them, is read too, up to the size of one line.
    """
    empty = True
    with open_text(path) as file:
        for numbered in _objects(file, path):
            empty = False
            yield numbered
    if empty:
        raise InputError("The file is empty. It should hold a JSON object, in braces.").at(path, 1)


def read_json(path: FilePath) -> dict[str, Any]:
    """The one object that a file holds."""
    with closing(read_json_lines(path)) as objects:
        _, value = next(objects)
        for line, _ in objects:
            raise InputError("A second JSON object starts here. The file should have one.").at(path, line)
    return value


def parse_json(text: str) -> dict[str, Any]:
    """The one object that a text holds, within the limits on a file's line."""
    text = text.strip(f"{_BLANK}\r")
    if limit := limit_passed(text):
        raise InputError(f"This passes the limit of {limit}. Shorten it.")
    try:
        value, end = _decode(text, 0)
    except json.JSONDecodeError as error:
        raise InputError(f"This isn't valid JSON ({error.msg}). Restore it from a copy.") from None
    if end < len(text):
        raise InputError("Something follows the JSON object. Remove it.")
    return value


def limit_passed(text: str) -> str | None:
    """In words, if the text is too much to parse. An empty list takes twenty times its size in memory."""
    if len(text) > MAX_LINE:
        return f"{MAX_LINE:,} characters"
    return f"{MAX_BRACKETS:,} opening brackets" if text.count("[") + text.count("{") > MAX_BRACKETS else None


def _objects(file: TextIO, path: FilePath) -> Iterator[Numbered]:
    first = True
    for line, text in enumerate(iter(lambda: file.readline(MAX_LINE + 1), ""), 1):
        _check(text, path, line)
        if not text.strip(_BLANK):
            continue
        if first and _runs_on(text):
            text += file.read(MAX_LINE + 1 - len(text))
            _check(text, path, line)
        first = False
        yield from _parse(text, path, line)


def _runs_on(text: str) -> bool:
    """Whether a first line looks like the start of ordinary JSON. A cut-off line may look so too."""
    return text.lstrip(_BLANK).startswith("[") or text.rstrip().endswith(("{", "[", ","))


def _check(text: str, path: FilePath, line: int) -> None:
    if limit := limit_passed(text):
        problem = InputError(
            f"This passes the limit of {limit}. Put each object on a shorter line of its own."
        )
        raise problem.at(path, line)
    check_text(text, path, line)


def _parse(text: str, path: FilePath, line: int) -> Iterator[Numbered]:
    text = text.rstrip(_BLANK)
    end, counted = len(text) - len(text.lstrip(_BLANK)), 0
    listed = text[end] == "["
    end += listed
    while (start := _skip(text, end)) < len(text) or listed:
        if listed and start == len(text) - 1 and text[start] == "]":
            return
        line, counted = line + text.count("\n", counted, start), start
        try:
            value, end = _decode(text, start)
        except json.JSONDecodeError as error:
            raise _syntax_error(error, start, path, line) from None
        except InputError as error:
            raise error.at(path, line) from None
        yield line, value


def _skip(text: str, position: int) -> int:
    gap = _GAP.match(text, position)
    return gap.end() if gap else position


def _decode(text: str, start: int) -> tuple[dict[str, Any], int]:
    try:
        value, end = _DECODER.raw_decode(text, start)
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
    if not isinstance(value, dict):
        raise InputError(f"This is {shown(value)}. Each line should be a JSON object, in braces.")
    level: list[Any] = [value]
    for _ in range(MAX_DEPTH):
        inner = (item for held in level for item in (held.values() if isinstance(held, dict) else held))
        if not (level := [item for item in inner if isinstance(item, (dict, list))]):
            break
    else:
        raise InputError(_TOO_DEEP)
    if _SURROGATE.search(text, start, end):  # Half of an emoji can be neither printed nor saved.
        halves = json.dumps(value, ensure_ascii=False).encode("utf-16", "surrogatepass")
        value = json.loads(halves.decode("utf-16", "replace"))
    return value, end


def _syntax_error(error: json.JSONDecodeError, start: int, path: FilePath, line: int) -> InputError:
    text = error.doc
    at_fault = line + text.count("\n", start, error.pos)
    # A whole record on the line after a broken one isn't the cause.
    if at_fault > line and text.startswith("\n{", text.find("\n", start)):
        at_fault, cut = line, True
    else:
        cut = error.pos >= len(text) or (text[start] == "{" and not text.endswith(("}", "]", ",")))
        cut = cut or error.msg.startswith("Unterminated")
    if cut and not text.startswith(("“", "”"), error.pos):
        problem = "This line is cut off: its JSON doesn't end. Delete the line, or copy the file again."
    else:
        problem = f"This isn't valid JSON at column {error.colno} ({error.msg}). {_fix(text, error.pos)}."
    return InputError(problem).at(path, at_fault)


def _fix(text: str, position: int) -> str:
    if text.startswith("```", position):
        return "Remove the ``` lines, which belong to Markdown"
    if text.startswith(("#", "/"), position):
        return "Remove the comment, which JSON can't have"
    if text.startswith(("'", "“", "”"), position):
        return 'Use straight double quotes, as in "text"'
    if _LAST_COMMA.match(text, max(text.rfind(",", 0, position + 1), 0)):
        return "Remove the comma before the closing bracket"
    return "Check its commas, brackets and double quotes"


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    record: dict[str, Any] = {}
    for key, value in pairs:
        if key in record:
            raise InputError(f"The key {shown(key)} is given twice. Keep one.")
        record[key] = value
    return record


def _whole_number(digits: str) -> int:
    if len(digits) > 100:
        raise InputError("A number has more than 100 digits, the limit. Put it in quotes.")
    return int(digits)


_DECODER = json.JSONDecoder(object_pairs_hook=_unique, parse_int=_whole_number)
