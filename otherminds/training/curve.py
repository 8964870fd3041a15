"""The learning curve, as a picture."""

import io
from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.ticker import EngFormatter

from otherminds.experiments.report.style import WIDTH, look, panels, styled

_POINTS = 40
"""The bold line averages a long log down to about this many."""


def plot_curve(rows: Sequence[Mapping[str, float]], curves: Mapping[str, str], unit: str) -> bytes | None:
    """A PNG with a panel for each of the curves that was logged, or None if none was."""
    logged = {name: [(row["step"], row[name]) for row in rows if name in row] for name in curves}
    if not (series := {name: np.array(points) for name, points in logged.items() if points}):
        return None
    with styled():
        sheet, axes = panels(len(series), 3, WIDTH, 2.2)
        for axis, (name, points) in zip(axes, series.items(), strict=True):
            means = np.array([part.mean(0) for part in np.array_split(points, min(_POINTS, len(points)))])
            axis.plot(*points.T, color=look(0)["color"], alpha=0.25, linewidth=0.6)
            axis.plot(*means.T, **look(0), markersize=3 if len(means) < _POINTS else 0)
            axis.set(title=curves[name], xlabel=unit.capitalize())
            axis.xaxis.set_major_formatter(EngFormatter(sep=""))
            axis.grid(axis="y")
        picture = io.BytesIO()
        sheet.savefig(picture, format="png", dpi=180)
    return picture.getvalue()
