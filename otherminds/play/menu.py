"""The first screen: which scenario, as whom, with which partner and which ToM module."""

import inspect
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from typing import Any

import pygame
from pygame import Rect

from otherminds import plugins
from otherminds.errors import InputError
from otherminds.play.canvas import Canvas, columns, cut
from otherminds.play.setup import ROLES, Setup
from otherminds.play.widgets import Choices
from otherminds.play.window import Screen
from otherminds.renderers.figures import figure
from otherminds.renderers.palette import INK, MUTED, TRUTH
from otherminds.sim.view import ASSISTANT, PERSON

_LARGEST, _PITCH = (1100, 660), 32
_OWN = "the scenario’s own"


class Menu(Screen):
    """`on_play` gets the set-up, and whether the player is to choose their own goal."""

    def __init__(self, setup: Setup, choosing: bool, on_play: Callable[[Setup, bool], object]) -> None:
        self.setup, self._choosing, self._on_play = setup, choosing, on_play
        self._about: dict[str, Future[str]] = {}
        self._scenarios = self._list(_offered(plugins.SCENARIO), setup.scenario, "scenario")
        self._minds = self._list(_offered(plugins.MIND), setup.tom, "tom")
        titles = [role.title for role in ROLES.values()]
        self._roles = Choices(titles, self._pick_role, list(ROLES).index(setup.role), pitch=_PITCH)
        self._partners = self._partner_list()

    @property
    def busy(self) -> bool:
        return not all(about.done() for about in self._about.values())

    def draw(self, canvas: Canvas) -> None:
        rest = Rect((0, 0), tuple(map(min, _LARGEST, canvas.box.inflate(-36, -28).size)))
        rest.center = canvas.box.center
        _draw_banner(canvas, cut(rest, "top", 64 + (rest.height - 572) // 3, 10))
        self._draw_buttons(canvas, cut(rest, "bottom", 44, 10))
        setup, (kind, partner) = self.setup, self._partner
        scenario = cut(rest, "left", rest.width * 27 // 100, 10)
        role, last, mind = columns(rest, 3, 10)
        about = self._describe(plugins.SCENARIO, setup.scenario)
        _draw_list(canvas, scenario, "Scenario", self._scenarios, about)
        _draw_list(canvas, role, "You are", self._roles, ROLES[setup.role].description)
        _draw_list(canvas, mind, "Theory of mind", self._minds, self._describe(plugins.MIND, setup.tom))
        if len(setup.seats) > 1:
            _draw_list(canvas, last, "Your partner", Choices([]), "The other player.")
        else:
            heading = "The simulated person" if kind is plugins.PERSON else "The other agent"
            _draw_list(canvas, last, heading, self._partners, self._describe(kind, partner))

    def _draw_buttons(self, canvas: Canvas, row: Rect) -> None:
        setup, own_goal = self.setup, PERSON in self.setup.seats
        play = partial(self._on_play, setup, self._choosing and own_goal)
        canvas.button("Play", cut(row, "right", 190), play, [pygame.K_RETURN], primary=True, size=18)
        canvas.button("Quit", cut(row, "right", 90), self.window.quit)
        timing = f"Time: {'real time' if setup.real_time or not setup.seats else 'turn-based'}"
        canvas.button(timing, cut(row, "left", 180), self._toggle_timing if setup.seats else None)
        goal = f"Goal: {'I choose it' if self._choosing and own_goal else 'dealt'}"
        canvas.button(goal, cut(row, "left", 180), self._toggle_choosing if own_goal else None)

    @property
    def _partner(self) -> tuple[plugins.Kind, str]:
        if self.setup.role == "assistant":
            return plugins.PERSON, self.setup.person or _OWN
        return plugins.ASSISTANT, self.setup.simulated_assistant or "helper"

    def _partner_list(self) -> Choices:
        kind, partner = self._partner
        if kind is plugins.PERSON:
            return self._list([_OWN, *_offered(kind)], partner, "person")
        return self._list([] if self.setup.role == "opponent" else _offered(kind), partner, "assistant")

    def _list(self, names: Sequence[str], present: str, key: str) -> Choices:
        """A name from the command line joins the list."""
        names = names if present in names else [present, *names]

        def pick(number: int) -> None:
            change: dict[str, Any] = {key: None if names[number] == _OWN else names[number]}
            self.setup = replace(self.setup, **change)

        return Choices(names, pick, names.index(present), pitch=_PITCH)

    def _pick_role(self, number: int) -> None:
        if (role := list(ROLES)[number]) != self.setup.role:
            person = None if self.setup.role == "assistant" else self.setup.person
            self.setup = replace(self.setup, role=role, person=person, assistant=None)
            self._partners = self._partner_list()

    def _toggle_timing(self) -> None:
        self.setup = replace(self.setup, real_time=not self.setup.real_time)

    def _toggle_choosing(self) -> None:
        self._choosing = not self._choosing

    def _describe(self, kind: plugins.Kind, spec: str) -> str:
        """It needs an import, which may be slow."""
        if (key := f"{kind.noun} {spec}") not in self._about:
            self._about[key] = self.window.worker.submit(partial(_first_line, kind, spec))
        return self._about[key].result() if self._about[key].done() else ""


def _offered(kind: plugins.Kind) -> list[str]:
    """Scripts pursue no goal, so neither their scenario nor their people make a game that can be won."""
    scripts = "otherminds.scenarios.construction.scripts."
    return [name for name, pointer in plugins.names(kind).items() if not pointer.startswith(scripts)]


def _first_line(kind: plugins.Kind, spec: str) -> str:
    if spec == _OWN:
        return "A rational person, or in a routine a creature of habit."
    name, _ = plugins.split(spec)
    if name.lower().endswith((".yaml", ".yml")):
        return "A scenario file."
    try:
        return (inspect.getdoc(plugins.find(kind, name)) or "").partition("\n")[0]
    except InputError as error:
        return str(error)


def _draw_banner(canvas: Canvas, box: Rect) -> None:
    for agent, gaze in ((PERSON, 1), (ASSISTANT, -1)):
        sprite = partial(lambda agent, gaze, size: figure(agent, size, gaze), agent, gaze)
        canvas.picture(sprite, cut(box, "left", box.height, -box.height // 6))
    words = Rect(box.left + 24, box.centery - 32, box.width - 24, 64)
    canvas.text("otherminds", cut(words, "top", 42, 0), 30, TRUTH)
    canvas.text("Act, and watch an assistant work out what you want.", words, 15, MUTED)


def _draw_list(canvas: Canvas, box: Rect, heading: str, choices: Choices, about: str) -> None:
    canvas.plate(box)
    rest = box.inflate(-20, -14)
    canvas.text(heading.upper(), cut(rest, "top", 22, 4), 11, MUTED)
    canvas.fitted(about, cut(rest, "bottom", 76, 4).inflate(-6, 0), 13, INK)
    choices.draw(canvas, rest)
