"""The mind panel: the secret goal, the assistant's guesses at it, and what it does about them."""

from collections.abc import Sequence

from pygame import Rect, Surface

from otherminds.renderers import palette
from otherminds.renderers.figures import figure
from otherminds.renderers.history import History
from otherminds.renderers.lettering import line_height, wrap, write
from otherminds.renderers.listing import ABSENT, HEADING, ListingView, distinctive
from otherminds.renderers.palette import CARD, GUESS, INK, MUTED, SUCCESS, TRUTH, Colour
from otherminds.renderers.pen import plate
from otherminds.renderers.scene import Scene
from otherminds.renderers.snapshot import Guess, Moment, Snapshot
from otherminds.sim.view import ASSISTANT, PERSON, Goal

_TITLE, _SECRET, _HISTORY, _ERRAND, _ROW, _HEADING = 32, 66, 84, 88, 36, 28
_GAP, _PAD, _RADIUS, _PORTRAIT = 8, 14, 10, 48
_CODE_SIZE, _LEAST_FOR_GUESSES = 12, 142
_ROW_MARGINS = 64
"""How much of the panel's width a guess gives up to padding and its icon."""


class Panel:
    """Laid out once for a run of snapshots, so that nothing jumps about as they play.

    A section that none of them fills is left out.
    """

    def __init__(self, scene: Scene, title: str, snapshots: Sequence[Snapshot], box: Rect) -> None:
        self._scene, self._title = scene, title
        rest = box.copy()
        self._header = _take_top(rest, _TITLE)
        secret = any(s.goal is not None or s.goal_words or s.done for s in snapshots)
        self._secret = _take_top(rest, _SECRET) if secret else None
        self._errand = _take_bottom(rest, _ERRAND) if any(s.errand for s in snapshots) else None
        others = max((len(s.attitudes) for s in snapshots), default=0)
        self._attitudes = _take_bottom(rest, _HEADING + _ROW * others) if others else None
        self._knows_truth = any(s.truth is not None for s in snapshots)
        values = [self._charted(snapshot) for snapshot in snapshots]
        self._chart: tuple[Rect, History] | None = None
        if any(value is not None for value in values):
            card = _take_bottom(rest, _HISTORY)
            plot = Rect(card.left + _PAD - 5, card.top + 27, card.width - 2 * _PAD + 10, card.height - 33)
            ticks = [snapshot.tick for snapshot in snapshots]
            self._chart = card, History(ticks, values, plot, TRUTH if self._knows_truth else GUESS)
        longest = max((len(g.code.lines) for s in snapshots for g in s.guesses if g.code), default=0)
        self._program: tuple[Rect, ListingView] | None = None
        if longest:
            pitch = line_height(_CODE_SIZE)
            room = (rest.height - _LEAST_FOR_GUESSES - _HEADING - 2 * _GAP) // pitch
            self._program = (
                _take_bottom(rest, _HEADING + _GAP + pitch * min(longest, max(room, 3))),
                ListingView(),
            )
        self.spare = rest
        """What the other sections leave: for the guesses, or for the world if nobody is guessing."""
        self._watched = watched(snapshots)
        # Long guesses often differ only in their last words, so they get a second line.
        descriptions = {guess.description for snapshot in snapshots for guess in snapshot.guesses}
        self._lines = max([1, *(len(wrap(text, 13, box.width - _ROW_MARGINS, 2)) for text in descriptions)])
        header = box.width - 108
        self._title_size = next((size for size in (21, 18) if len(wrap(title, size, header, 2)) < 2), 15)

    def draw(self, surface: Surface, moment: Moment) -> None:
        now = moment.after
        counter = Rect(self._header.right - 104, self._header.top, 104, _TITLE)
        write(surface, f"step {now.tick:,}", counter, 15, MUTED, "right")
        title = Rect(self._header.topleft, (self._header.width - 108, _TITLE))
        write(surface, self._title, title, self._title_size, INK)
        if self._secret:
            self._draw_secret(surface, self._secret, now, moment.done)
        if self._watched:
            self._draw_guesses(surface, self.spare, moment)
        if self._program:
            _draw_program(surface, *self._program, now.program)
        if self._chart:
            card, history = self._chart
            subject, colour = ("the true goal", TRUTH) if self._knows_truth else ("the top guess", GUESS)
            value = self._charted(now)
            _heading(
                surface, card, f"Probability of {subject}", "" if value is None else percent(value), colour
            )
            history.draw(surface, moment.between(moment.before.tick, now.tick))
        if self._attitudes:
            _draw_attitudes(surface, self._attitudes, now)
        if self._errand:
            _draw_errand(surface, self._errand, now)

    def _charted(self, snapshot: Snapshot) -> float | None:
        if self._knows_truth:
            return snapshot.truth
        return snapshot.guesses[0].p if snapshot.guesses else None

    def _draw_secret(self, surface: Surface, card: Rect, now: Snapshot, done: bool) -> None:
        colour = SUCCESS if done else TRUTH
        plate(surface, card, palette.mix(CARD, colour, 0.8 if done else 0.3), _RADIUS)
        plate(surface, card.inflate(-2, -2), palette.mix(CARD, colour, 0.12 if done else 0), _RADIUS - 1)
        words = _portrait(surface, card, PERSON)
        if icon := self._icon(now.goal, 42):
            surface.blit(icon, icon.get_rect(midright=(card.right - 12, card.centery)))
            words.width -= 48
        heading = "Goal achieved" if done else "The person’s secret goal"
        write(surface, heading.upper(), Rect(words.left, card.top + 9, words.width, 16), 11, colour)
        goal = now.goal_words or "unknown" if now.goal is None else str(now.goal)
        write(surface, goal, Rect(words.left, card.top + 24, words.width, 36), 14, INK, lines=2)

    def _draw_guesses(self, surface: Surface, card: Rect, moment: Moment) -> None:
        whose = "An onlooker’s" if moment.after.onlooker else "The assistant’s"
        _heading(surface, card, f"{whose} best guesses")
        rows = Rect(card.left + 6, card.top + 29, card.width - 12, card.height - 35)
        if not moment.after.guesses:
            write(surface, "No guesses", rows, 14, MUTED, "centre")
        # Rows change places at once and only their bars glide, since sliding rows would cross.
        tall = _ROW + (self._lines - 1) * line_height(13)
        room = max(rows.height // tall, 0)
        for i, (guess, gliding) in enumerate(zip(moment.after.guesses[:room], moment.guesses, strict=False)):
            row = Rect(rows.left, rows.top + i * min(rows.height // room, tall + 4), rows.width, tall)
            self._draw_guess(surface, row, guess, gliding.p, moment.after)

    def _draw_guess(self, surface: Surface, row: Rect, guess: Guess, bar: float, now: Snapshot) -> None:
        true = guess.is_true(now.goal)
        if true:
            plate(surface, row, palette.mix(CARD, TRUTH, 0.13), 7)
        rest = row.inflate(-16, 0)
        if icon := self._icon(guess.goal, 27):
            surface.blit(icon, icon.get_rect(midleft=rest.midleft))
            rest.update(rest.left + 36, rest.top, rest.width - 36, rest.height)
        colour = TRUTH if true else GUESS
        ink = TRUTH if true else INK if guess.p >= 0.01 else MUTED
        words = Rect(rest.left, rest.top + 2, rest.width, self._lines * line_height(13))
        cut_short = len(wrap(guess.description, 13, words.width, self._lines + 1)) > self._lines
        text = distinctive(guess, now.guesses[0]) if cut_short else guess.description
        write(surface, text, words, 13, ink, lines=self._lines)
        write(surface, percent(guess.p), Rect(rest.right - 38, rest.bottom - 17, 38, 16), 12, ink, "right")
        _bar(surface, Rect(rest.left, rest.bottom - 12, rest.width - 42, 6), bar, colour)

    def _icon(self, goal: Goal | None, size: int) -> Surface | None:
        return None if goal is None else self._scene.icon(goal, size)


def watched(snapshots: Sequence[Snapshot]) -> bool:
    """Whether there is an assistant's mind to show."""
    return any(s.guesses or s.errand or s.truth is not None for s in snapshots)


def percent(p: float) -> str:
    """Never rounded to a certainty that it isn't."""
    return "<1%" if 0 < p < 0.01 else ">99%" if 0.99 < p < 1 else f"{p:.0%}"


def _draw_program(surface: Surface, card: Rect, view: ListingView, guess: Guess | None) -> None:
    _heading(surface, card, HEADING, percent(guess.p) if guess else "", GUESS)
    room = Rect(
        card.left + _GAP, card.top + _HEADING + 2, card.width - 2 * _GAP, card.height - _HEADING - _GAP
    )
    if guess and guess.code:
        view.draw(surface, room, guess.code, _CODE_SIZE)
    else:
        write(surface, ABSENT, room, 13, MUTED, "centre")


def _draw_errand(surface: Surface, card: Rect, now: Snapshot) -> None:
    plate(surface, card, CARD, _RADIUS)
    words = _portrait(surface, card, ASSISTANT)
    write(surface, "THE ASSISTANT’S ERRAND", Rect(words.left, card.top + 9, words.width, 16), 11, MUTED)
    errand = Rect(words.left, card.top + 26, words.width, 22)
    write(surface, now.errand or "none", errand, 14, INK if now.errand else MUTED)
    write(surface, now.reason or "", Rect(words.left, errand.bottom, words.width, 32), 12, MUTED, lines=2)


def _draw_attitudes(surface: Surface, card: Rect, now: Snapshot) -> None:
    _heading(surface, card, "What the others are up to")
    for i, (agent, chances) in enumerate(now.attitudes.items()):
        top, left = card.top + _HEADING + i * _ROW, card.left + _PAD + _ROW
        surface.blit(figure(agent, _ROW - 6), (card.left + _PAD - 2, top))
        for column, (attitude, p) in enumerate(chances.items()):
            pitch = (card.right - left) // len(chances)
            cell = Rect(left + column * pitch, top, pitch - _PAD, 18)
            write(surface, f"{attitude} {percent(p)}", cell, 12, INK if p == max(chances.values()) else MUTED)
            _bar(surface, Rect(cell.left, cell.bottom + 2, cell.width, 6), p, GUESS)


def _bar(surface: Surface, track: Rect, share: float, colour: Colour) -> None:
    plate(surface, track, palette.TRACK, 3)
    if length := round(track.width * min(share, 1)):
        plate(surface, Rect(track.topleft, (length, track.height)), colour, 3)


def _heading(surface: Surface, card: Rect, text: str, value: str = "", colour: Colour = INK) -> None:
    plate(surface, card, CARD, _RADIUS)
    write(
        surface, text.upper(), Rect(card.left + _PAD, card.top + 9, card.width - 2 * _PAD - 52, 16), 11, MUTED
    )
    write(surface, value, Rect(card.right - _PAD - 48, card.top + 7, 48, 20), 15, colour, "right")


def _portrait(surface: Surface, card: Rect, agent: int) -> Rect:
    """Returns the room beside it."""
    surface.blit(figure(agent, _PORTRAIT), (card.left + 8, card.centery - _PORTRAIT // 2))
    return Rect(card.left + _PORTRAIT + _PAD, card.top, card.width - _PORTRAIT - 2 * _PAD, card.height)


def _take_top(rest: Rect, height: int) -> Rect:
    part = Rect(rest.topleft, (rest.width, height))
    rest.update(rest.left, part.bottom + _GAP, rest.width, rest.height - height - _GAP)
    return part


def _take_bottom(rest: Rect, height: int) -> Rect:
    rest.height -= height + _GAP
    return Rect(rest.left, rest.bottom + _GAP, rest.width, height)
