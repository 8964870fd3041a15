"""HTML in which every string is text, unless it was made here."""

import base64
from collections.abc import Iterable
from html import escape
from typing import TypeAlias

from otherminds.experiments.report.table import Entry, Table

_EMPTY = ("img", "link", "meta")


class Markup(str):
    __slots__ = ()


Content: TypeAlias = str | Iterable["Content"]


def tag(element: str, /, *content: Content, **attributes: str) -> Markup:
    """An attribute's name may end in an underscore, as in `class_`. Others become hyphens."""
    pairs = (f' {key.rstrip("_").replace("_", "-")}="{escape(value)}"' for key, value in attributes.items())
    opening = f"<{element}{''.join(pairs)}>"
    return Markup(opening if element in _EMPTY else f"{opening}{_joined(content)}</{element}>")


def image(data: bytes, kind: str, description: str, **attributes: str) -> Markup:
    source = f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
    return tag("img", src=source, alt=description, **attributes)


def html_table(table: Table) -> Markup:
    first, *rest = table.columns
    head = [tag("th", first, scope="col"), *(tag("th", name, scope="col", colspan="2") for name in rest)]
    span = str(1 + 2 * len(rest))
    groups = (
        tag(
            "tbody",
            tag("tr", tag("th", heading, scope="rowgroup", colspan=span)) if heading else "",
            (
                tag("tr", tag("th", name.text, _mark(name), scope="row"), map(_number, row))
                for name, *row in rows
            ),
        )
        for heading, rows in table.groups
    )
    return tag("table", tag("thead", tag("tr", head)), groups, aria_label=table.title)


def _mark(entry: Entry) -> str:
    return tag("sup", entry.mark) if entry.mark else ""


def _number(entry: Entry) -> Content:
    value = tag("strong", entry.text) if entry.strong else entry.text
    return tag("td", value), tag("td", _mark(entry), tag("small", entry.interval), class_="interval")


def _joined(content: Content) -> str:
    if isinstance(content, str):
        return content if isinstance(content, Markup) else escape(content)
    return "".join(map(_joined, content))
