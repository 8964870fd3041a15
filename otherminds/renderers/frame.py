"""A whole picture: the world beside the mind panel."""

from collections.abc import Sequence

from pygame import Rect, Surface

from otherminds.renderers import palette
from otherminds.renderers.panel import Panel, watched
from otherminds.renderers.scene import scene_of
from otherminds.renderers.snapshot import Moment, Snapshot
from otherminds.renderers.views import GAP, draw_views
from otherminds.sim.world import World

_WIDE, _NARROW = (1072, 624), (624, 664)
_MARGIN, _PANEL, _PROGRAM = 24, 424, 112
VIEW = 264
"""The side of a camera's view, two of which fill the height."""


class Frame:
    """Draws moments from a run of snapshots, on a surface of its `size`. Any from 800×600 up will do.

    With no mind to show, the panel is only a heading above the world.
    """

    def __init__(
        self, world: World, snapshots: Sequence[Snapshot], title: str, size: tuple[int, int] | None = None
    ) -> None:
        beside = watched(snapshots)
        (width, height), viewed = _WIDE if beside else _NARROW, any(snapshot.views for snapshot in snapshots)
        height += _PROGRAM * any(snapshot.program for snapshot in snapshots)
        self.size = size or (width + viewed * (VIEW + GAP), height)
        self._scene = scene_of(world)
        inner = Rect((0, 0), self.size).inflate(-2 * _MARGIN, -2 * _MARGIN)
        if beside:
            self.stage = Rect(inner.topleft, (inner.width - _PANEL - _MARGIN, inner.height))
            side = Rect(inner.right - _PANEL, inner.top, _PANEL, inner.height)
            self._panel = Panel(self._scene, title, snapshots, side)
        else:
            self._panel = Panel(self._scene, title, snapshots, inner)
            self.stage = self._panel.spare

    def draw(self, surface: Surface, moment: Moment) -> None:
        surface.fill(palette.PAGE)
        self._scene.draw(surface, draw_views(surface, self.stage, moment.after.views, VIEW), moment)
        self._panel.draw(surface, moment)
