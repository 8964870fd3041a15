"""From YAML text to lists, dicts and strings, with the line of each.

PyYAML parses, but doesn't get to guess types. Every scalar stays text until a model says what it is,
so `no` can be a name and `1e-3` a number. Building from events also stops an alias bomb unexpanded.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import yaml

from otherminds.errors import InputError
from otherminds.files.models import Where, fold, listed, shown
from otherminds.files.text import FilePath

MAX_DEPTH, MAX_VALUES = 32, 100_000
TOO_DEEP = f"This is nested more than {MAX_DEPTH} deep, the limit. Flatten it."
_CHARACTERS_PER_VALUE = 100
_NOTHING = ("", "~", "null", "Null", "NULL")
_TAGS = {f"tag:yaml.org,2002:{name}" for name in ("str", "int", "float", "bool", "seq", "map")}
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_OPTION = re.compile(r"[\w-]+\s*=")
_CURLY = re.compile("[“„]([^“”„]*)[”“]|\u2018([^\u2018]*)\u2019")
_CUT_AT_COMMA = (
    "Between braces, put ': ' after each key, write 0.5 with a point, and quote text that has a comma."
)


class Bare(str):
    """Text that was written without quotes, so that a `#` beside it will have been taken for a comment."""


class Rejoined(Bare):
    """Text that YAML cut at a comma, joined again because the rest looks like a plug-in's option."""


class _Anchored(NamedTuple):
    value: Any
    size: int
    depth: int


class Tree:
    """`value` is the document, and `lines` has the line of each of its parts, with keys folded.

    `hints` has advice on parts that YAML may have read otherwise than they were meant.
    """

    def __init__(self, text: str, path: FilePath) -> None:
        self.lines: dict[Where, int] = {}
        self.hints: dict[Where, str] = {}
        self._path, self._rows = path, text.split("\n")
        self._events: Iterator[Any] = yaml.parse(text, _LOADER)
        self._anchors: dict[str, _Anchored] = {}
        self._count = self._deepest = 0
        self.value: Any = None
        for event in self._events:
            if isinstance(event, yaml.NodeEvent) and (value := self._node(event, ())) is not None:
                if self.value is not None:
                    raise self._error("A second document starts here. Remove the '---' above it.", event)
                self.value = value

    def _node(self, event: Any, where: Where) -> Any:
        self.lines.setdefault(where, event.start_mark.line + 1)
        if isinstance(event, yaml.AliasEvent):
            if (known := self._anchors.get(event.anchor or "")) is None:
                raise self._error(
                    f"Nothing above is marked &{event.anchor}. If this is text, put it in quotes.", event
                )
            self._spend(known.size, len(where) + known.depth, event)
            return known.value
        if event.tag is not None and event.tag not in _TAGS:
            raise self._error(f"The tag {shown(event.tag)} isn't read. Remove it, or quote the text.", event)
        before, outer, self._deepest = self._count, self._deepest, 0
        self._spend(1 + len(getattr(event, "value", "")) // _CHARACTERS_PER_VALUE, len(where), event)
        if isinstance(event, yaml.ScalarEvent):
            value: Any = self._scalar(event, where)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = self._sequence(where, bool(event.flow_style))
        else:
            value = self._mapping(where, bool(event.flow_style))
        if event.anchor:
            self._anchors[event.anchor] = _Anchored(value, self._count - before, self._deepest - len(where))
        self._deepest = max(outer, self._deepest)
        return value

    def _children(self) -> Iterator[Any]:
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield event

    def _scalar(self, event: Any, where: Where) -> str | None:
        if not event.style:
            return None if event.value in _NOTHING else self._plain(event)
        if "\0" in event.value:
            raise self._error("In double quotes, \\0 is no text. Use single quotes round a backslash.", event)
        if event.style == "|":
            rows = event.value.splitlines()
            self._spend(len(rows), len(where), event)
            self.lines |= {(*where, i): event.start_mark.line + 2 + i for i in range(len(rows))}
            self._check_block_end(rows, event.end_mark.line)
        return event.value

    def _plain(self, event: Any) -> str:
        """Text with no quotes, or with the curly ones of a word processor, which YAML doesn't know."""
        text: str = event.value
        if curly := _CURLY.fullmatch(text):
            return curly[1] or curly[2] or ""
        if text.startswith(("“", "„", "\u2018")) and not _CURLY.match(text):
            raise self._error('YAML needs straight quotes, and this has curly ones. Write them as ".', event)
        if text[-1:].isalpha() and re.match(r" #\d", self._after(event, 3)):
            raise self._error(
                f"YAML takes the '#' after {shown(text)} for a comment. "
                "Quote the whole text or, for a comment, put a space after the '#'.",
                event,
            )
        return Bare(text)

    def _after(self, event: Any, count: int) -> str:
        end = event.end_mark
        return self._rows[end.line][end.column : end.column + count]

    def _check_block_end(self, rows: list[str], after: int) -> None:
        """A row of a map that is indented too little ends the block, and silently turns into a comment."""
        row = self._rows[after].strip() if after < len(self._rows) else ""
        if rows and row.startswith("#") and " " not in row and len(row) == len(rows[-1].strip()):
            problem = InputError(
                "This row is indented less than the first, so YAML takes it for a comment. Line them up."
            )
            raise problem.at(self._path, after + 1)

    def _sequence(self, where: Where, bracketed: bool) -> list[Any]:
        items: list[Any] = []
        for event in self._children():
            item = self._node(event, (*where, len(items)))
            if bracketed and items and _is_option_of(items[-1], item):
                item = self._rejoined(items.pop(), item, event)
            items.append(item)
        return items

    def _mapping(self, where: Where, bracketed: bool) -> dict[str, Any]:
        own: dict[str, Any] = {}
        seen: dict[str, int] = {}
        for event in self._children():
            line = event.start_mark.line + 1
            if not isinstance(event, yaml.ScalarEvent):
                raise self._error("A key must be a plain name. Look for a stray bracket or colon.", event)
            key = event.value if event.style else self._plain(event)
            self._spend(len(key) // _CHARACTERS_PER_VALUE, len(where), event)
            self.lines.setdefault((*where, name := fold(key)), line)
            value = self._node(next(self._events), (*where, name))
            if bracketed and value is None and self._after(event, 1) != ":":
                if own and _is_option_of(own[last := next(reversed(own))], key):
                    own[last] = self._rejoined(own[last], key, event)
                    continue
                self.hints[*where, name] = _CUT_AT_COMMA
            if name in seen:
                raise self._error(
                    f"The key {shown(key)} is given twice, first on line {seen[name]}. Keep one.", event
                )
            seen[name], own[str(key)] = line, value
            if key == "<<" and not all(isinstance(other, dict) for other in listed(value)):
                raise self._error("'<<' merges keys in. Give it an alias of a mapping: '<<: *name'.", event)
        for other in listed(own.pop("<<", [])):
            own |= {key: value for key, value in other.items() if fold(key) not in seen}
            seen |= dict.fromkeys(map(fold, other), 0)
        return own

    def _rejoined(self, name: str, option: str, event: Any) -> Rejoined:
        self._spend(len(name) // _CHARACTERS_PER_VALUE, 0, event)
        return Rejoined(f"{name},{option}")

    def _spend(self, count: int, depth: int, event: Any) -> None:
        self._count, self._deepest = self._count + count, max(self._deepest, depth)
        if depth > MAX_DEPTH:
            raise self._error(TOO_DEEP, event)
        if self._count > MAX_VALUES:
            raise self._error(
                f"The file passes the limit of {MAX_VALUES:,} values, with aliases written out. Use fewer.",
                event,
            )

    def _error(self, message: str, event: Any) -> InputError:
        return InputError(message).at(self._path, event.start_mark.line + 1)


def _is_option_of(before: Any, item: Any) -> bool:
    """Between brackets or braces, YAML cuts `noisy,epsilon=0.3` in two at the comma."""
    return isinstance(before, Bare) and isinstance(item, Bare) and bool(_OPTION.match(item))
