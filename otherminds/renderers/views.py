"""What agents' cameras show, beside the world."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial

import pygame
from pygame import Rect, Surface

from otherminds.renderers import palette
from otherminds.renderers.lettering import write
from otherminds.renderers.snapshot import Snapshot
from otherminds.sim.body import Cameras, Views
from otherminds.sim.jit import Array
from otherminds.sim.view import ASSISTANT, PERSON

GAP, _HEADING = 16, 24
_WIDEST = 0.4
"""Of the box, so that the world keeps the greater part."""
_HEADINGS = {
    PERSON: ("THE PERSON’S VIEW", palette.TRUTH),
    ASSISTANT: ("THE ASSISTANT’S VIEW", palette.BLOCKS["cyan"]),
}


class _Deferred(Mapping[int, Array]):
    def __init__(self, take: Callable[[], Views]) -> None:
        self._take = take

    def __getitem__(self, agent: int) -> Array:
        return self._take()[agent]

    def __iter__(self) -> Iterator[int]:
        return iter(self._take())

    def __len__(self) -> int:
        return len(self._take())


def with_views(snapshots: Sequence[Snapshot], cameras: Cameras, side: int) -> list[Snapshot]:
    """Each is taken only as it is drawn, since all of them could fill the memory."""

    @lru_cache(maxsize=1)
    def take(number: int) -> Views:
        return cameras.views(snapshots[number].state, _HEADINGS, 2 * side)  # Shrinking smooths the edges.

    return [replace(snapshot, views=_Deferred(partial(take, i))) for i, snapshot in enumerate(snapshots)]


def draw_views(surface: Surface, box: Rect, views: Views, side: int | None = None) -> Rect:
    """One above the other, down the left of the box. Returns what is left of it."""
    if not views:
        return box
    side = side or max(min(box.height // len(views) - _HEADING, int(box.width * _WIDEST)), 1)
    top = box.centery - len(views) * (side + _HEADING) // 2
    for agent, frame in views.items():
        heading, colour = _HEADINGS[agent]
        write(surface, heading, Rect(box.left, top, side, _HEADING), 11, colour)
        picture = pygame.image.frombuffer(frame.tobytes(), frame.shape[1::-1], "RGB")
        surface.blit(pygame.transform.smoothscale(picture, (side, side)), (box.left, top + _HEADING))
        top += side + _HEADING
    return Rect(box.left + side + GAP, box.top, box.width - side - GAP, box.height)
