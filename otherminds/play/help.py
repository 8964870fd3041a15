"""The help that lies over a game or a replay."""

from collections.abc import Sequence

import pygame
from pygame import Rect

from otherminds.play.canvas import Canvas, cut
from otherminds.play.dialogs import Button, Dialog
from otherminds.play.setup import Setup
from otherminds.renderers.controls import Controls
from otherminds.renderers.palette import INK, PAGE, TRACK, TRUTH
from otherminds.sim.view import ASSISTANT, PERSON

_ROW = 30
_AIMS: dict[tuple[int, ...], str] = {
    (PERSON,): "Reach your goal in as few steps as you can.",
    (ASSISTANT,): "Work out what the person wants, and help.",
    (PERSON, ASSISTANT): "Reach the goal together, in as few steps as you can.",
    (): "You only watch. The game goes on by itself.",
}
"""By the players' seats. They say nothing of the partner, which a study may vary in secret."""


class Help(Dialog):
    width = 660

    def __init__(self, title: str, text: str, instructions: Sequence[tuple[str, str]]) -> None:
        keys = [pygame.K_h, pygame.K_F1, pygame.K_ESCAPE, pygame.K_RETURN]
        super().__init__(title, text, [Button("Back", lambda: self.window.pop(), keys)])
        self._instructions = instructions

    def body_height(self, canvas: Canvas, width: int) -> int:
        return super().body_height(canvas, width) + _ROW * len(self._instructions) + 10

    def draw_body(self, canvas: Canvas, box: Rect) -> None:
        rows = cut(box, "bottom", _ROW * len(self._instructions))
        super().draw_body(canvas, box)
        for keys, meaning in self._instructions:
            row = cut(rows, "top", _ROW - 4, 4)
            cap = cut(row, "left", 180, 14)
            canvas.plate(cap, PAGE, 6, TRACK)
            canvas.text(keys, cap, 13, TRUTH, "centre")
            canvas.text(meaning, row, 14, INK)


def game_help(setup: Setup, controls: Controls) -> Help:
    text = _AIMS[setup.seats]
    instructions = list(controls.instructions(len(setup.seats))) if setup.seats else []
    if setup.seats:
        turns = f" Time passes only when {'both have acted' if len(setup.seats) > 1 else 'you act'}."
        text += " Time runs from your first move." if setup.real_time else turns
    if setup.guessing and not setup.knows_goal:
        instructions.append(("G", "guess the goal, as often as you like"))
    if setup.panel:
        text += "\n\nThe mind panel shows what a theory-of-mind (ToM) module makes of the person. "
        text += "Dots on the map are the path that its best guess predicts."
        instructions.append(("M", "show or hide the mind panel"))
        if setup.viewer == PERSON:
            instructions.append(("× beside a guess", "say “that’s not my goal”"))
    instructions += [("R", "restart")] * setup.restart + [("P or Esc", "pause")]
    return Help("How to play", text, instructions)
