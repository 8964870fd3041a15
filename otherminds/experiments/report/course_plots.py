"""Figures with a line for each ToM module: its scores as an episode goes on, and its calibration."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Sheet
from matplotlib.lines import Line2D
from matplotlib.ticker import PercentFormatter

from otherminds.experiments.metrics import Figure
from otherminds.experiments.report.courses import CALIBRATED, TARGETS, Comparison, miscalibration
from otherminds.experiments.report.style import GREY, WIDTH, Plot, finished, fitted, look, panels
from otherminds.experiments.results.schema import TENTHS
from otherminds.sim.jit import Array

_FEWEST_GUESSES = 20
"""A bin with fewer is mostly noise, and isn't drawn."""


def course_plot(comparison: Comparison, modules: Mapping[str, int]) -> Plot:
    targets = comparison.targets
    width = min(WIDTH, 0.6 + 2.4 * len(targets))
    sheet, axes = panels(2 * len(targets), len(targets), width, 1.75, sharex=True)
    middles = (np.arange(TENTHS) + 0.5) / TENTHS
    for panel, (score, target) in zip(axes, product(("accuracy", "log_loss"), targets), strict=True):
        for name, course in comparison.courses.items():
            _draw_line(panel, middles, course.curve(f"{target}_{score}"), modules[name])
        if score == "accuracy":
            panel.set(title=TARGETS[target], ylim=(-0.03, 1.03))
            panel.yaxis.set_major_formatter(PercentFormatter(1))
        else:
            panel.set(xlabel="Way through the episode", xlim=(0, 1), ylim=(0, None))
            panel.xaxis.set_major_formatter(PercentFormatter(1))
        panel.grid(axis="y")
    axes[0].set_ylabel("Accuracy")
    axes[len(targets)].set_ylabel("Log loss, nats")
    sheet.align_ylabels()
    _add_legend(sheet, comparison.courses, modules)
    caption = f"By tenth of the episode, with 95% intervals. {comparison.scope}"
    return finished(sheet, f"Inference as an episode goes on, in {comparison.setting}", caption)


def calibration_plot(comparison: Comparison, modules: Mapping[str, int]) -> Plot:
    targets = [target for target in comparison.targets if target in CALIBRATED]
    sheet, axes = panels(len(targets), 2, 0.6 + 2.4 * len(targets), 2.85, sharey=True)
    for panel, target in zip(axes, targets, strict=True):
        panel.plot([0, 1], [0, 1], color=GREY, linewidth=0.6, linestyle=(0, (4, 3)))
        errors = {}
        for name, course in comparison.courses.items():
            if bins := course.bins(target):
                drawn = [each for each in bins if each.guesses >= _FEWEST_GUESSES]
                _draw_line(panel, [x.confidence for x in drawn], [x.accuracy for x in drawn], modules[name])
                errors[name] = f"{miscalibration(bins):.3f}"
        keys = [Line2D([], [], linestyle="", **look(modules[name])) for name in errors]
        panel.legend(keys, errors.values(), title="ECE", loc="best", handletextpad=0, fontsize=6.5)
        panel.set(title=TARGETS[target], xlabel="Probability of the best guess")
        panel.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.03))
    axes[0].set_ylabel("How often it is right")
    _add_legend(sheet, comparison.courses, modules)
    caption = (
        "Below the diagonal a module is too sure of itself. ECE is the expected calibration error, over ten "
        f"bins. Those with under {_FEWEST_GUESSES} guesses aren’t drawn. Bands are 95% intervals."
    )
    return finished(sheet, f"Calibration in {comparison.setting}", f"{caption} {comparison.scope}")


def _draw_line(panel: Axes, xs: Sequence[float] | Array, figures: Sequence[Figure], module: int) -> None:
    values, lows, highs = np.reshape(figures, (-1, 3)).T
    panel.fill_between(xs, lows, highs, color=look(module)["color"], alpha=0.16, linewidth=0)
    panel.plot(xs, values, **look(module))


def _add_legend(sheet: Sheet, names: Iterable[str], modules: Mapping[str, int]) -> None:
    keys, texts = [Line2D([], [], **look(modules[name])) for name in names], [fitted(x, 36) for x in names]
    across = max(int(sheet.get_figwidth() / (0.5 + 0.065 * max(map(len, texts)))), 1)
    sheet.set_figheight(sheet.get_figheight() + 0.15 * ((len(texts) - 1) // across))
    sheet.legend(keys, texts, loc="outside lower center", ncols=across)
