"""Figures with a panel for each setting: the grid of people and modules, and the speed-ups."""

import math
from collections.abc import Callable, Mapping, Sequence
from itertools import product

from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator, PercentFormatter

from otherminds.experiments.report.labels import Labels
from otherminds.experiments.report.style import FAINT, GREY, INK, WIDTH, Plot, finished, fitted, look, panels
from otherminds.experiments.report.summary import ORACLE, Row
from otherminds.experiments.report.table import entry, number
from otherminds.experiments.report.tabulation import WEAK, oracle_speed_up
from otherminds.experiments.results import Cell

_SHADES = LinearSegmentedColormap.from_list("shades", ["#e8823c", "#f6c9a3", "#fafafa", "#c6dff0", "#4f9fd3"])
_CELL, _MARGIN = 0.66, 1.0
"""Inches across a cell of the grid, and across its people's names."""
GRIDS = {
    "share": (
        "Share of the oracle’s saving",
        "Under each are its 95% interval, the mean steps, and the oracle’s speed-up.",
    ),
    "goal_accuracy": ("Goal accuracy", "Under each is its 95% interval."),
    "action_accuracy": ("Next-action accuracy", "Under each is its 95% interval."),
}


def grid_plot(rows: Sequence[Row], measure: str, labels: Labels) -> Plot:
    settings, people, modules = (
        _named(rows, name) for name in (labels.setting, labels.person, labels.module)
    )
    wide = max(len(modules) * _CELL, 1.6)
    across = min(max(int((WIDTH - _MARGIN) / wide), 1), len(settings))
    tall = (
        len(people) * (0.56 if measure == "share" else 0.34)
        + 0.4
        + 0.11 * min(max(map(len, modules)) // 9, 3)
    )
    sheet, axes = panels(len(settings), across, min(WIDTH, _MARGIN + 1.15 * wide * across), tall, sharey=True)
    found = {(labels.setting(r.cell), labels.module(r.cell), labels.person(r.cell)): r for r in rows}
    for setting, panel in zip(settings, axes, strict=True):
        for (module, x), (person, y) in product(modules.items(), people.items()):
            if row := found.get((setting, module, person)):
                _draw_cell(panel, x, y, row, measure)
            else:
                panel.text(x + 0.5, y + 0.5, "not run", color=GREY, size=5.8, ha="center", va="center")
        panel.set(title=fitted(setting, int(wide * 16)), xlim=(0, len(modules)), ylim=(len(people), 0))
        panel.set_xticks([i + 0.5 for i in modules.values()], [fitted(name, 11, 4) for name in modules])
        panel.set_yticks([i + 0.5 for i in people.values()], [fitted(name, 16, 2) for name in people])
        panel.tick_params(length=0, labeltop=True, labelbottom=False)
        panel.spines[:].set_visible(False)
    title, caption = GRIDS[measure]
    weak = measure == "share" and any(row.facts["share_counts"] is False for row in rows)
    raised = " ‡ Some episodes raised or hung." * any(row.facts["errors"] for row in rows)
    return finished(sheet, f"{title}, by person and ToM module", caption + f" {WEAK}" * weak + raised)


def speed_up_plot(rows: Sequence[Row], labels: Labels, modules: Mapping[str, int]) -> Plot:
    settings, lines = _named(rows, labels.setting), dict[tuple[str, str | None], int]()
    for person in _named(rows, labels.person):
        for name in (None, *_named([r for r in rows if labels.person(r.cell) == person], labels.module)):
            lines[person, name] = len(lines)
    width = min(WIDTH, 2.0 + 2.4 * len(settings))
    sheet, axes = panels(len(settings), 3, width, 0.135 * len(lines) + 0.65, sharex=True, sharey=True)
    for row in rows:
        panel, (value, low, high) = axes[settings[labels.setting(row.cell)]], row.figures["speed_up"]
        y = lines[labels.person(row.cell), labels.module(row.cell)]
        style = look(modules[labels.module(row.cell)]) if row.cell.tom else {"color": GREY, "marker": "o"}
        hollow = {"markerfacecolor": "white", "color": INK} if row.cell.assistant == ORACLE else {}
        panel.plot([low, high], [y, y], color=(style | hollow)["color"], solid_capstyle="butt")
        panel.plot(value, y, markersize=3.6, markeredgewidth=0.8, **style | hollow)
    for setting, panel in zip(settings, axes, strict=True):
        panel.set(title=fitted(setting, 26, 2), xlabel="Speed-up", ylim=(len(lines) - 0.3, -0.7))
        panel.set_yticks(range(len(lines)), [fitted(name or person, 40) for person, name in lines])
        for tick, ((_, name), y) in zip(panel.yaxis.get_major_ticks(), lines.items(), strict=False):
            tick.label1.set_fontweight("normal" if name else "bold")
            if name:
                panel.axhline(y, color=FAINT, linewidth=0.4, zorder=0)
        panel.axvline(0, color=GREY, linewidth=0.6, zorder=1)
        panel.xaxis.set(
            major_locator=MaxNLocator(5, steps=[1, 2, 2.5, 5, 10]), major_formatter=PercentFormatter(1)
        )
        panel.tick_params(axis="y", length=0)
        panel.tick_params(labelbottom=True)
        panel.spines["left"].set_visible(False)
    caption = "Over the simulated person alone, on paired seeds, with 95% intervals. Modules are in colour."
    return finished(sheet, "Speed-up", caption)


def _draw_cell(panel: Axes, x: int, y: int, row: Row, measure: str) -> None:
    figure, is_share = row.figures[measure], measure == "share"
    weak = is_share and row.facts["share_counts"] is False
    shaded = not (weak or math.isnan(figure.value))
    fill = _SHADES((min(max(figure.value, -1), 1) + 1) / 2) if shaded else FAINT
    panel.add_patch(Rectangle((x, y), 1, 1, facecolor=fill, edgecolor="white", linewidth=1.5))
    shown = entry(figure, ".2f" if is_share else ".0%", "†" * weak)
    under = [shown.interval]
    if is_share:
        under += [f"{number(row.figures['steps'].value, '.1f')} steps", f"oracle {oracle_speed_up(row)}"]
    text = shown.text + shown.mark + "‡" * bool(row.facts["errors"])
    middle = y + (0.35 if is_share else 0.53)
    panel.text(x + 0.5, middle, text, size=8.5, ha="center", va="bottom", in_layout=False)
    small = "\n".join(filter(None, under))
    panel.text(x + 0.5, middle + 0.04, small, size=5.8, ha="center", va="top", in_layout=False)


def _named(rows: Sequence[Row], label: Callable[[Cell], str]) -> dict[str, int]:
    """Each label with its place."""
    return {name: i for i, name in enumerate(dict.fromkeys(label(row.cell) for row in rows))}
