"""Labels and speech bubbles, each put where it hides least and no other text."""

import math
from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import Rect, Surface, Vector2

from otherminds.renderers import palette
from otherminds.renderers.household.plan import covered
from otherminds.renderers.lettering import lettered, line_height, width, wrap
from otherminds.renderers.palette import Colour
from otherminds.renderers.pen import Pen, plate

_TAG_SIZE, _TAG_WIDTH = 11, 150
_SPEECH_SIZE, _SPEECH_WIDTH, _SPEECH_LINES = 13, 200, 5
_WAYS = [Vector2(0, -1).rotate(turn) for turn in (0, 180, 90, -90, 45, -45, 135, -135)]


class Label(NamedTuple):
    sprite: Surface
    box: Rect
    subject: Rect
    colour: Colour
    about: Hashable = None
    """Which agent or token it follows."""

    def following(self, centre: Vector2) -> "Label":
        shift = [round(axis) for axis in centre - self.subject.center]
        return self._replace(box=self.box.move(shift), subject=self.subject.move(shift))


class Labeller:
    """Hands out the room within `bounds`. It shuns what is `solid`, and `scenery` if it can."""

    def __init__(self, bounds: Rect, solid: Sequence[Rect], scenery: Sequence[Rect], zoom: float = 1) -> None:
        self._bounds, self._solid, self._scenery, self._zoom = bounds, solid, scenery, zoom
        self.text: list[Rect] = []
        """Nothing is put over these."""

    def bubble(self, words: str, speaker: Rect) -> Label | None:
        sprite = _bubble(words, min(round(_SPEECH_WIDTH * self._zoom), self._bounds.width - 24), self._zoom)
        return self._place([sprite], speaker, palette.INK, (9, 24, 48, 96))

    def tag(self, wordings: Sequence[str], subject: Rect, colour: Colour) -> Label | None:
        """The fullest wording that has a good place. There is none if all around is text."""
        whole = [text for text in dict.fromkeys(wordings) if "…" not in "".join(_tag_lines(text, self._zoom))]
        sprites = [_tag(text, colour, self._zoom) for text in whole or wordings[-1:]]
        return self._place(sprites, subject, colour, (3, 16, 34))

    def _place(
        self, sprites: Sequence[Surface], subject: Rect, colour: Colour, gaps: Sequence[int]
    ) -> Label | None:
        reach = _SPEECH_WIDTH * self._zoom + gaps[-1]
        near = subject.inflate(2 * reach, 2 * reach)
        solid, scenery = near.collideobjectsall(self._solid), near.collideobjectsall(self._scenery)
        bystanders = [box.inflate(8, 8) for box in solid if not box.collidepoint(subject.center)]

        def cost(box: Rect) -> int:
            # A pointer that passes someone else seems to point at them.
            pointer = _root(box, subject), subject.center
            passed = sum(bool(other.clipline(pointer)) for other in bystanders)
            return 20 * covered(box, solid) + covered(box, scenery) // 2 + 1500 * passed

        options = [
            (cost(box) + 14 * gap + 350 * rank, sprite, box)
            for rank, sprite in enumerate(sprites)
            for gap in gaps
            for box in self._around(subject, sprite.get_rect(), gap)
        ]
        if not options:
            return None
        _, sprite, box = min(options, key=lambda option: option[0])
        self.text.append(box)
        return Label(sprite, box, subject, colour)

    def _around(self, subject: Rect, box: Rect, gap: int) -> Iterator[Rect]:
        reach = (Vector2(subject.size) + box.size) / 2 + Vector2(gap)
        for way in _WAYS:
            # A diagonal keeps its full height, so that it clears the subject and only slides along it.
            x, y = subject.centerx + way.x * reach.x, subject.centery + round(way.y) * reach.y
            place = box.move(round(x) - box.centerx, round(y) - box.centery).clamp(self._bounds)
            if self._bounds.contains(place) and place.inflate(2, 2).collidelist(self.text) < 0:
                yield place


def draw_pointer(surface: Surface, label: Label, base: float) -> None:
    """A wedge, `base` pixels wide, from a label to the edge of its subject."""
    root = _root(label.box, label.subject)
    within = label.subject.inflate(-3, -3).clipline(root, label.subject.center)
    if within and (reach := within[0] - root):
        wedge, origin = _wedge(round(reach.x), round(reach.y), base, label.colour)
        surface.blit(wedge, root - origin)


@lru_cache(maxsize=128)
def _wedge(across: int, down: int, base: float, colour: Colour) -> tuple[Surface, Vector2]:
    """With where in it the middle of its base is."""
    margin, reach = math.ceil(base), Vector2(across, down)
    root = Vector2(margin + max(-across, 0), margin + max(-down, 0))
    tip, aside = root + reach, reach.rotate(90).normalize() * base / 2
    pen = Pen((abs(across) + 2 * margin, abs(down) + 2 * margin), edge=colour)
    pen.polygon(colour, [root + aside, tip + aside / base, tip - aside / base, root - aside])
    return pen.finish(), root


def _root(label: Rect, subject: Rect) -> Vector2:
    """Where a pointer starts: as near its subject as it can, but clear of the rounded corners."""
    inner, (x, y) = label.inflate(-min(label.width // 4, 36), -8), subject.center
    return Vector2(min(max(x, inner.left), inner.right), min(max(y, inner.top), inner.bottom))


def _tag_lines(text: str, zoom: float) -> tuple[str, ...]:
    return wrap(text, round(_TAG_SIZE * zoom), round(_TAG_WIDTH * zoom), 1)


@lru_cache(maxsize=128)
def _tag(text: str, colour: Colour, zoom: float) -> Surface:
    ground = palette.mix(palette.PAGE, colour, 0.1)
    return _card(_tag_lines(text, zoom), round(_TAG_SIZE * zoom), colour, ground, (5, 1), 6)


@lru_cache(maxsize=8)
def _bubble(words: str, room: int, zoom: float) -> Surface:
    size = round(_SPEECH_SIZE * zoom)
    return _card(wrap(words, size, room, _SPEECH_LINES), size, palette.PAGE, palette.INK, (10, 7), 10)


def _card(
    lines: Sequence[str], size: int, ink: Colour, ground: Colour, padding: tuple[int, int], radius: int
) -> Surface:
    (x, y), pitch = padding, line_height(size)
    across = max((width(line, size) for line in lines), default=0)
    card = Surface((across + 2 * x, pitch * len(lines) + 2 * y), pygame.SRCALPHA)
    plate(card, card.get_rect(), ground, radius)
    for i, line in enumerate(lines):
        card.blit(lettered(line, size, ink), (x + (across - width(line, size)) // 2, y + i * pitch))
    return card
