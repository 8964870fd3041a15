"""The look of the figures: a page's width, small type, and colours that colour-blind readers tell apart."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Sheet

WIDTH = 7.0
"""Inches: the two columns of a paper."""
INK, GREY, FAINT = "#1f2328", "#6b7280", "#e5e7eb"
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#999999")
"""Okabe and Ito's. Each has its own marker too, for print in grey."""
_MARKERS = "os^Dv<>P"
MOST_MODULES = len(_COLOURS)
_SETTINGS = {
    "text.parse_math": False,  # A name may hold dollar signs.
    "font.size": 7.5,
    "axes.titlesize": 8,
    "text.color": INK,
    "axes.labelcolor": INK,
    "axes.edgecolor": GREY,
    "axes.linewidth": 0.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": FAINT,
    "grid.linewidth": 0.5,
    "lines.linewidth": 1.1,
    "lines.markersize": 3,
    "legend.frameon": False,
    "pdf.fonttype": 42,  # Many publishers refuse Type 3 fonts.
    "svg.hashsalt": "otherminds",
} | {
    f"{axis}tick.{key}": value
    for axis in "xy"
    for key, value in {"color": GREY, "labelcolor": INK, "major.width": 0.6, "major.size": 2.5}.items()
}


class Plot(NamedTuple):
    title: str
    caption: str
    pdf: bytes
    svg: bytes
    inches: float


@contextmanager
def styled() -> Iterator[None]:
    """Draw inside this, and the user's own settings for matplotlib make no difference."""
    with matplotlib.style.context(["default", _SETTINGS]), warnings.catch_warnings():
        # A letter that the font lacks is drawn as a box. The tables have it.
        warnings.filterwarnings("ignore", message="Glyph .* missing|Matplotlib currently does not support")
        yield


def look(number: int) -> dict[str, Any]:
    return {"color": _COLOURS[number], "marker": _MARKERS[number]}


def panels(count: int, across: int, width: float, height: float, **shared: Any) -> tuple[Sheet, list[Axes]]:
    """Panels in rows of `across`. `height` is that of one row."""
    across = min(across, count)
    down = -(-count // across)
    sheet = Sheet(figsize=(width, height * down))
    sheet.set_layout_engine("constrained", wspace=0.06, hspace=0.06)
    axes = list(sheet.subplots(down, across, squeeze=False, **shared).flat)
    for spare in axes[count:]:
        spare.remove()
    return sheet, axes[:count]


def fitted(name: str, width: int, lines: int = 1) -> str:
    """Broken after punctuation where it can be. One that is too long loses its middle."""
    parts = re.findall(rf".{{1,{width}}}$|.{{1,{width}}}(?<=[,=/ _])|.{{{width}}}", name)
    if len(parts) <= lines:
        return "\n".join(parts)
    if len(name) > (room := width * lines):
        name = f"{name[: room // 2 - 1]}…{name[-(room // 2) :]}"
    return "\n".join(name[i : i + width] for i in range(0, len(name), width))


def finished(sheet: Sheet, title: str, caption: str) -> Plot:
    """With no dates in them, the same results give the same bytes."""
    pdf, svg = io.BytesIO(), io.BytesIO()
    sheet.savefig(pdf, format="pdf", metadata={"CreationDate": None})
    sheet.set_layout_engine("none")
    sheet.savefig(svg, format="svg", metadata={"Date": None})
    return Plot(title, caption, pdf.getvalue(), svg.getvalue(), sheet.get_figwidth())
