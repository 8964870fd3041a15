"""The mind panel of the window. It shows whatever parts of an estimate the snapshots hold."""

from collections.abc import Callable, Collection, Sequence
from functools import lru_cache, partial
from itertools import chain, repeat

import pygame
from pygame import Rect, Surface

from otherminds.play.canvas import Canvas, columns, cut
from otherminds.renderers.figures import figure
from otherminds.renderers.listing import ABSENT, HEADING, ListingView, distinctive
from otherminds.renderers.palette import BLOCKS, CARD, GUESS, INK, MUTED, TRACK, TRUTH, Colour, mix
from otherminds.renderers.panel import percent
from otherminds.renderers.pen import Pen
from otherminds.renderers.scene import Scene
from otherminds.renderers.snapshot import MOST_SHOWN, Guess, Snapshot
from otherminds.sim.view import ASSISTANT, PERSON, Goal

_ROW, _HEADING, _LINE, _GLIDE = 54, 28, 18, 9.0
_MOST_LINES, _MOST_CODE, _CHARTED, _CHART_POINTS = 4, 14, 3, 160
_LINES = GUESS, BLOCKS["cyan"], BLOCKS["purple"]
_DENY = "Not my goal"


def panel_width(canvas: Canvas) -> int:
    return min(max(canvas.box.width * 3 // 10, 290), 420)


class MindPanel:
    def __init__(self, scene: Scene, note: str = "", candidates: Collection[Goal] = ()) -> None:
        """Only a guess whose goal is one of the `candidates` can be denied."""
        self._scene, self.note, self._candidates = scene, note, candidates
        self._listing: ListingView | None = None
        """Made when a program first turns up, after which it keeps its room."""
        self._bars: dict[str, float] = {}
        self._things = 0
        """Room for beliefs only grows, so that the panel doesn't jump about."""
        self._charted: tuple[Snapshot | None, list[list[float]]] = None, []

    def update(self, now: Snapshot, seconds: float) -> None:
        """Bars glide to their new lengths. A new guess, or a reworded one, takes over its row's bar."""
        share, rows = min(seconds * _GLIDE, 1), chain(self._bars.values(), repeat(0.0))
        self._bars = {
            guess.description: (old := self._bars.get(guess.description, bar)) + (guess.p - old) * share
            for guess, bar in zip(now.guesses, rows, strict=False)
        }

    def draw(
        self,
        canvas: Canvas,
        box: Rect,
        snapshots: Sequence[Snapshot],
        deny: Callable[[Goal], object] | None = None,
        denied: Collection[Goal] = (),
    ) -> None:
        """The last snapshot is the present. In a short box, the history is the first to give way."""
        now, rest = snapshots[-1], box.copy()
        if self.note:
            canvas.text(self.note, cut(rest, "top", 30, 4).inflate(-8, 0), 11, TRUTH, lines=2)
        if now.errand or not now.onlooker:
            _draw_errand(canvas, cut(rest, "bottom", 98), now)
        sections: list[tuple[int, Callable[[Rect], None]]] = []
        self._listing = self._listing or (ListingView() if now.program else None)
        self._things = min(max(self._things, len(now.beliefs)), 4 if box.height > 500 else 2)
        if self._listing:
            height = _HEADING + 8 + canvas.pitch(12) * min(max((box.height - 270) // 38, 5), _MOST_CODE)
            sections.append((height, partial(_draw_program, canvas, self._listing, now)))
        elif self._things:
            sections.append((_HEADING + 16 + _LINE * self._things, partial(_draw_beliefs, canvas, now)))
        if now.attitudes:
            sections.append((_HEADING + 36 * len(now.attitudes), partial(_draw_attitudes, canvas, now)))
        sections.append((min(max(box.height // 6, 70), 130), partial(self._draw_history, canvas, snapshots)))
        for height, draw in sections:
            if rest.height - height - 8 >= _HEADING + 2 * _ROW + 4:
                draw(cut(rest, "bottom", height))
        whose = "An onlooker’s" if now.onlooker else "The assistant’s"
        rows = _card(canvas, rest, f"{whose} best guesses").inflate(12, 0)
        hint = f"× {_DENY.lower()}"
        deniable = deny and any(guess.goal in self._candidates for guess in now.guesses[:_CHARTED])
        if deniable and canvas.width(f"{whose} best guesses".upper() + hint, 11) + 36 < rest.width:
            canvas.text(hint, Rect(rest.left, rest.top + 6, rest.width - 12, 20), 11, MUTED, "right")
        if not now.guesses:
            canvas.text("No guesses yet", rows, 14, MUTED, "centre")
        # Long guesses often differ only in their last words, so a row grows to hold them. Programs are
        # reworded from step to step, so among them every row has two lines.
        room = rows.width - 48 - 32 * bool(deny)
        for rank, guess in enumerate(now.guesses[:MOST_SHOWN]):
            words, lines = guess.description, min(len(canvas.wrap(guess.description, room, 12)), _MOST_LINES)
            if self._listing:
                words, lines = distinctive(guess, now.guesses[0]) if lines > 2 else words, 2
            tall = 20 + lines * canvas.pitch(12)
            if tall > rows.height:
                break
            row, goal = cut(rows, "top", tall, 2), guess.goal
            if guess.is_true(now.goal):
                canvas.plate(row, mix(CARD, TRUTH, 0.13), 7)
            row.inflate_ip(-12, 0)
            if deny:
                corner = cut(row, "right", 26, 6).inflate(0, 26 - tall)
                if goal is not None and goal in self._candidates:
                    _draw_cross(canvas, corner, guess, None if goal in denied else partial(deny, goal))
            self._draw_guess(canvas, row, guess, words, rank, _colour(now, rank))

    def _draw_guess(
        self, canvas: Canvas, row: Rect, guess: Guess, words: str, rank: int, colour: Colour
    ) -> None:
        icon = Rect(row.left, row.centery - 14, 28, 28)
        if guess.goal is not None and canvas.picture(partial(self._scene.icon, guess.goal), icon):
            cut(row, "left", 28)
        ink = TRUTH if colour == TRUTH else INK if guess.p >= 0.01 else MUTED
        gauge = cut(row, "bottom", 17, 0)
        canvas.text(percent(guess.p), cut(gauge, "right", 36, 2), 12, ink, "right")
        canvas.text(words, row, 12, ink, lines=_MOST_LINES)
        mark = cut(gauge, "left", 10, 4)
        if rank < _CHARTED:
            canvas.picture(partial(_mark, rank, colour), mark)
        _bar(canvas, gauge.inflate(0, -11), self._bars.get(guess.description, guess.p), colour)

    def _draw_history(self, canvas: Canvas, snapshots: Sequence[Snapshot], box: Rect) -> None:
        now, by_rank = snapshots[-1], self._listing is not None
        heading = "The three best at each step" if by_rank else "The top guesses over time"
        plot = canvas.pixels(_card(canvas, box, heading).inflate(-6, -6))
        for y in (plot.top, plot.centery, plot.bottom):
            canvas.surface.fill(TRACK, (plot.left, y, plot.width, 1))
        if self._charted[0] is not now:
            self._charted = now, _histories(snapshots, by_rank)
        for rank, values in reversed(list(enumerate(self._charted[1]))):
            pitch, colour = plot.width / max(len(values) - 1, 20), _colour(now, rank)
            points = [(plot.left + i * pitch, plot.bottom - p * plot.height) for i, p in enumerate(values)]
            for dx, dy in ((0, 0), (0.5, -0.8)) if len(points) > 1 else ():
                pygame.draw.aalines(canvas.surface, colour, False, [(x + dx, y + dy) for x, y in points])
            dot = _mark(rank, colour, round(10 * canvas.zoom))
            canvas.surface.blit(dot, dot.get_rect(center=points[-1]))


def _histories(snapshots: Sequence[Snapshot], by_rank: bool) -> list[list[float]]:
    """The probability of each of the present best guesses, at evenly spread steps.

    Programs are rewritten as they go, so few have a past. `by_rank` follows whichever held each place.
    """
    sampled = snapshots[:: -(len(snapshots) // _CHART_POINTS + 1)][::-1]
    names = [guess.description for guess in snapshots[-1].guesses[:_CHARTED]]
    if by_rank:
        return [[sum(g.p for g in past.guesses[i : i + 1]) for past in sampled] for i in range(len(names))]
    return [
        [next((guess.p for guess in past.guesses if guess.description == name), 0) for past in sampled]
        for name in names
    ]


def _colour(now: Snapshot, rank: int) -> Colour:
    if now.guesses[rank].is_true(now.goal):
        return TRUTH
    return _LINES[rank] if rank < _CHARTED else mix(GUESS, TRACK, 0.45)


@lru_cache(maxsize=32)
def _mark(rank: int, colour: Colour, size: int) -> Surface:
    """A disc, a square or a triangle, which ties a bar to its line without relying on colour."""
    pen = Pen((size, size), size, colour)
    if rank < 2:
        pen.box(colour, 0.1, 0.1, 0.8, 0.8, 0.4 * (rank == 0))
    else:
        pen.polygon(colour, [(0.5, 0), (1, 0.9), (0, 0.9)])
    return pen.finish()


def _card(canvas: Canvas, box: Rect, heading: str) -> Rect:
    """Returns the room under the heading."""
    canvas.plate(box)
    rest = box.inflate(-24, -12)
    canvas.text(heading.upper(), cut(rest, "top", 20, 2), 11, MUTED)
    return rest


def _bar(canvas: Canvas, track: Rect, share: float, colour: Colour) -> None:
    canvas.plate(track, TRACK, 3)
    if length := round(track.width * min(share, 1)):
        canvas.plate(Rect(track.topleft, (length, track.height)), colour, 3)


def _draw_cross(canvas: Canvas, box: Rect, guess: Guess, action: Callable[[], object] | None) -> None:
    if action:
        canvas.plate(box, BLOCKS["red"] if canvas.hovers(box) else TRACK, 6)
        canvas.spot(f"{_DENY}: {guess.goal}", box, action)
    canvas.text("×", box, 17, INK if action else BLOCKS["red"], "centre")


def _draw_program(canvas: Canvas, view: ListingView, now: Snapshot, box: Rect) -> None:
    """Beliefs have its room while no program is among the leading guesses."""
    if (guess := now.program) is None and now.beliefs:
        _draw_beliefs(canvas, now, box)
        return
    rest = _card(canvas, box, HEADING)
    if guess is None or guess.code is None:
        canvas.fitted(ABSENT, rest, 12, MUTED, "centre")
        return
    canvas.text(percent(guess.p), Rect(rest.right - 40, box.top + 6, 40, 20), 12, INK, "right")
    area = canvas.pixels(rest.inflate(10, 0))
    canvas.written.extend(view.draw(canvas.surface, area, guess.code, int(12 * canvas.zoom)))


def _draw_errand(canvas: Canvas, box: Rect, now: Snapshot) -> None:
    canvas.plate(box)
    rest = box.inflate(-16, -10)
    canvas.picture(partial(figure, ASSISTANT), cut(rest, "left", 42, 6))
    canvas.text("ITS ERRAND, AND WHY", cut(rest, "top", 17, 0), 11, MUTED)
    canvas.fitted(now.errand or "none", cut(rest, "top", 40, 0), 13)
    canvas.fitted(now.reason or "", rest, 11, MUTED)


def _draw_beliefs(canvas: Canvas, now: Snapshot, box: Rect) -> None:
    canvas.plate(box)
    rest = box.inflate(-24, -12)

    def row(height: int, size: int, *cells: tuple[str, Colour]) -> None:
        for (text, colour), cell in zip(cells, columns(cut(rest, "top", height, 0), 3, 4), strict=True):
            canvas.fitted(text, cell, size, colour)

    modelled = f"IT THINKS {'YOU' if now.viewer == PERSON else 'THEY'} THINK"
    row(
        30,
        10,
        ("WHERE IS THE", MUTED),
        (modelled, MUTED),
        ("IT IS" if now.viewer is None else "YOU THINK", MUTED),
    )
    for belief in now.beliefs[: rest.height // _LINE]:
        thought = (f"≠ {belief.thought}", BLOCKS["pink"]) if belief.wrong else (belief.thought, INK)
        row(_LINE, 12, (belief.thing, INK), thought, (belief.actual, INK))


def _draw_attitudes(canvas: Canvas, now: Snapshot, box: Rect) -> None:
    rest = _card(canvas, box, "What the others are up to")
    for agent, chances in now.attitudes.items():
        row = cut(rest, "top", 34, 2)
        canvas.picture(partial(figure, agent), cut(row, "left", 24, 6))
        for (attitude, p), cell in zip(chances.items(), columns(row, len(chances), 6), strict=True):
            _bar(canvas, cut(cell, "bottom", 4, 1), p, GUESS)
            ink = INK if p == max(chances.values()) else MUTED
            canvas.fitted(attitude, cut(cell, "top", 14, 0), 10, ink)
            canvas.text(percent(p), cell, 10, ink)
