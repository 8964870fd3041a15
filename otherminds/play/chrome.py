"""What frames the world in a game and in a replay: the title bar, the goal's card, and the signs of work."""

import math
from collections.abc import Sequence
from functools import partial

from pygame import Rect

from otherminds.play.canvas import Canvas, columns, cut
from otherminds.play.dialogs import Button
from otherminds.renderers.figures import figure
from otherminds.renderers.palette import CARD, INK, MUTED, SUCCESS, TRACK, TRUTH, Colour, mix
from otherminds.renderers.scene import Scene
from otherminds.sim.view import ASSISTANT, PERSON, Goal, State

MARGIN = 14
_TASK, _MOST_ROWS = 17, 4


def draw_title_bar(canvas: Canvas, rest: Rect, title: str, counter: str, buttons: Sequence[Button]) -> None:
    """Takes its room from the top of `rest`."""
    bar = cut(rest, "top", 32)
    for button in reversed(buttons):
        box = cut(bar, "right", canvas.width(button.label, 13) + 24, 6)
        canvas.button(button.label, box, button.action, button.keys, size=13)
    canvas.text(counter, cut(bar, "right", canvas.width(counter) + 16).move(-8, 0), 14, MUTED, "right")
    canvas.fitted(title, bar, 20)


def draw_goal(
    canvas: Canvas,
    rest: Rect,
    scene: Scene,
    heading: str,
    goal: Goal | None,
    state: State,
    done: bool = False,
    button: Button | None = None,
    words: str | None = None,
) -> None:
    """Takes its room from the top of `rest`. With no goal, and no `words` for one, the heading is alone."""
    words = (words or "") if goal is None else str(goal)
    tasks = () if goal is None else scene.checklist(goal, state)
    across = min(max(rest.width // 370, 1), 3)
    rows = min(math.ceil(len(tasks) / across), _MOST_ROWS)
    room = rest.width - 80 - 140 * bool(button)
    size = 17 if canvas.width(words, 17) <= room else 13
    lines = min(len(canvas.wrap(words, room, size)), 3)
    tall = max(44, 18 + lines * canvas.pitch(size))
    card = cut(rest, "top", tall + 12 + (_TASK * rows + 2 if rows else 0))
    colour = SUCCESS if done else TRUTH
    canvas.plate(card, mix(CARD, colour, 0.12 if done else 0), rim=mix(CARD, colour, 0.8 if done else 0.3))
    inner = card.inflate(-24, -12)
    top = cut(inner, "top", tall, 1)
    icon = cut(top, "left", 44, 12)
    if goal is None or not canvas.picture(partial(scene.icon, goal), icon):
        canvas.picture(partial(figure, PERSON), icon)
    if button:
        canvas.button(
            button.label, cut(top, "right", 132).inflate(0, 34 - tall), button.action, button.keys, size=13
        )
    if not words:
        canvas.text(heading, top, 16, lines=2)
        return
    canvas.text(heading.upper(), cut(top, "top", 16, 0), 11, colour)
    canvas.text(words, top, size, lines=lines)
    waiting = list(tasks)
    if len(tasks) > (most := rows * across):
        waiting.sort(key=lambda task: task[1])
        waiting[most - 1 :] = [(f"and {len(tasks) - most + 1} more", waiting[most - 1][1])]
    for first in range(0, rows * across, across):
        cells = columns(cut(inner, "top", _TASK, 0), across)
        for (task, met), cell in zip(waiting[first : first + across], cells, strict=False):
            mark = cut(cell, "left", 11, 7).inflate(0, 11 - _TASK)
            canvas.plate(mark, SUCCESS if met else CARD, 3, SUCCESS if met else MUTED)
            canvas.fitted(task, cell, 12, SUCCESS if met else INK)


def draw_instructions(canvas: Canvas, box: Rect, instructions: Sequence[tuple[str, str]]) -> None:
    """As many as fit in a line."""
    for keys, meaning in instructions:
        cap, words = canvas.width(keys, 12) + 14, canvas.width(meaning, 12)
        if cap + words + 6 > box.width:
            return
        key = cut(box, "left", cap, 6).inflate(0, 22 - box.height)
        canvas.plate(key, CARD, 5, TRACK)
        canvas.text(keys, key, 12, INK, "centre")
        canvas.text(meaning, cut(box, "left", words, 14), 12, MUTED)


def draw_waiting(canvas: Canvas, seconds: float, compiling: bool) -> None:
    """For a screen that has nothing to show yet."""
    box = canvas.box
    middle = Rect(box.centerx - 48, box.centery - 100 + round(6 * math.sin(4 * seconds)), 96, 96)
    canvas.picture(partial(figure, ASSISTANT), middle)
    canvas.text("Setting up", Rect(box.left, box.centery + 8, box.width, 30), 20, INK, "centre")
    if compiling:
        words, _ = thinking(seconds, compiling)
        canvas.text(words, Rect(box.left, box.centery + 42, box.width, 24), 14, MUTED, "centre")


def thinking(seconds: float, compiling: bool) -> tuple[str, Colour]:
    """What to say of a job that has gone on for so long."""
    if compiling:
        clock = f"{int(seconds) // 60}:{int(seconds) % 60:02}"
        return f"Compiling, which takes a minute or two, and only the first time. So far {clock}", TRUTH
    return f"Thinking{'.' * (1 + int(3 * seconds) % 3)}", MUTED
