"""A probability over time, as a line."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np
from pygame import Rect, Surface

from otherminds.renderers import palette
from otherminds.renderers.palette import Colour
from otherminds.renderers.pen import Pen, Point, disc

_INSET = 5
"""Room for the dot that leads the line."""


class History:
    """A line that is drawn once and then uncovered from the left. It has gaps where values are None."""

    def __init__(
        self, ticks: Sequence[int], values: Sequence[float | None], box: Rect, colour: Colour
    ) -> None:
        self._box, self._colour, self._span = box, colour, (ticks[0], ticks[-1])
        self._floor = box.height - _INSET
        self._xs = np.array([self._x(tick) for tick in ticks])
        self._ys = self._floor - (self._floor - _INSET) * np.array(values, float).clip(0, 1)
        pen = Pen(box.size, edge=colour)
        for run in self._runs():
            if len(run) > 1:
                pen.polygon((*colour, 40), [*run, (run[-1][0], self._floor), (run[0][0], self._floor)])
            pen.line(colour, run, 2)
        self._line = pen.finish()

    def draw(self, surface: Surface, tick: float) -> None:
        box, x = self._box, self._x(tick)
        for y in (_INSET, box.height // 2, self._floor):
            surface.fill(palette.TRACK, (box.left + _INSET, box.top + y, box.width - 2 * _INSET, 1))
        surface.blit(self._line, box, (0, 0, round(x), box.height))
        if not np.isnan(level := np.interp(x, self._xs, self._ys)):
            dot = disc(self._colour, 2 * _INSET - 1)
            surface.blit(dot, dot.get_rect(center=(box.left + round(x), box.top + round(level))))

    def _x(self, tick: float) -> float:
        first, last = self._span
        return _INSET + (self._box.width - 2 * _INSET) * (tick - first) / max(last - first, 1)

    def _runs(self) -> list[list[Point]]:
        points = zip(self._xs.tolist(), self._ys.tolist(), strict=True)
        return [list(run) for gap, run in groupby(points, lambda point: np.isnan(point[1])) if not gap]
