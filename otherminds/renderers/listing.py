"""A program's lines, indented, with a mark on the one that gives the next action."""

from pygame import Rect, Surface

from otherminds.renderers import palette
from otherminds.renderers.lettering import LONGEST, line_height, printable, width, write
from otherminds.renderers.pen import disc, plate
from otherminds.renderers.snapshot import Code, Guess

HEADING, ABSENT = "The best program", "No program is among the leading guesses"
_SHRINKAGE, _SPACES = 0.75, 4
"""How small a long line may be set before it is cut, and how many spaces make one indent."""


class ListingView:
    """It scrolls only when the current line nears an edge, so a loop that fits stands still."""

    def __init__(self) -> None:
        self._top = 0

    def draw(self, surface: Surface, box: Rect, code: Code, size: int) -> list[tuple[str, Rect]]:
        """In pixels. Returns each line that is in view, with what it covers."""
        pitch, count, written = line_height(size), len(code.lines), []
        room = max(box.height // pitch, 0)
        self._scroll(code, room)
        if count > room > 0:
            thumb = Rect(box.right - 3, box.top + room * pitch * self._top // count, 3, 0)
            thumb.height = max(room * pitch * room // count, 3)
            plate(surface, Rect(thumb.left, box.top, 3, room * pitch), palette.TRACK, 1)
            plate(surface, thumb, palette.MUTED, 1)
        for i, line in enumerate(code.lines[self._top : self._top + room]):
            row = Rect(box.left, box.top + i * pitch, box.width - 6, pitch)
            if current := self._top + i == code.current:
                plate(surface, row, palette.mix(palette.CARD, palette.GUESS, 0.38), size // 3)
                dot = disc(palette.INK, size // 2)
                surface.blit(dot, dot.get_rect(center=(row.left + size // 2, row.centery)))
            line = printable(line[:LONGEST].expandtabs(_SPACES))
            text = line.strip()
            indent = size + min((len(line) - len(line.lstrip())) * size // _SPACES, row.width // 2)
            row.update(row.left + indent, row.top, row.width - indent - 2, pitch)
            sizes = range(size, round(size * _SHRINKAGE) - 1, -1)
            fitting = next((each for each in sizes if width(text, each) <= row.width), sizes[-1])
            if covered := write(surface, text, row, fitting, palette.INK if current else palette.PATH):
                written.append((text, covered))
        return written

    def _scroll(self, code: Code, room: int) -> None:
        if code.current is not None:
            margin = room > 2
            self._top = min(max(self._top, code.current + margin + 1 - room), code.current - margin)
        self._top = max(min(self._top, len(code.lines) - room), 0)


def distinctive(guess: Guess, best: Guess) -> str:
    """The description, without the opening clauses that it shares with the best guess's.

    Rival programs are long and often part only near the end, which is where a row would cut them.
    """
    own, others = guess.description.split("; "), best.description.split("; ")
    shared = next((i for i, (a, b) in enumerate(zip(own[:-1], others, strict=False)) if a != b), None)
    shared = min(len(own) - 1, len(others)) if shared is None else shared
    return f"…; {'; '.join(own[shared:])}" if shared and guess is not best else guess.description
