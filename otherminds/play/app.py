"""From screen to screen: the menu, the choice of a goal, a game, its end and its replay."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path

import pygame

from otherminds.errors import InputError
from otherminds.files.folders import data_folder
from otherminds.play.canvas import Canvas
from otherminds.play.chrome import draw_waiting
from otherminds.play.dialogs import Button, Dialog, Picker
from otherminds.play.ending import Ending
from otherminds.play.game import Game, Outcome
from otherminds.play.match import Match
from otherminds.play.menu import Menu
from otherminds.play.reel import recording_of
from otherminds.play.replay import Replay
from otherminds.play.saver import Saver
from otherminds.play.setup import Setup
from otherminds.play.window import Screen, Window
from otherminds.renderers.scene import Scene, scene_of
from otherminds.scenarios import load_scenario
from otherminds.sim.recording.recovery import journals
from otherminds.sim.view import Goal


class App:
    """Where the set-up names no recording, each scenario has one a day in the user's data folder."""

    def __init__(self, window: Window, setup: Setup, choosing: bool = False) -> None:
        self._window, self._setup, self._choosing = window, setup, choosing
        self._on_error: Callable[[InputError], None] = _give_up
        self._saver: Saver | None = None
        self._recordings: dict[Path, None] = {}
        self._problem = ""

    def saved(self) -> tuple[list[Path], str]:
        """Once the window is closed: the files that games went to, and why any game wasn't saved whole."""
        self._follow(None)
        return [path for path in self._recordings if path.exists() or journals(path)], self._problem

    def menu(self) -> None:
        self._on_error = self._complain
        self._window.show(Menu(self._setup, self._choosing, self.start))

    def start(self, setup: Setup, choosing: bool) -> None:
        self._setup, self._choosing = setup, choosing
        if choosing:
            self._window.show(_Dealing(setup, self._offer_goals, self._on_error))
        else:
            self._play(setup)

    def _offer_goals(self, scene: Scene, goals: Sequence[Goal]) -> None:
        picker = Picker(
            "Choose your goal, in secret",
            [str(goal) for goal in goals],
            lambda i: self._play(replace(self._setup, goal=goals[i])),
            lambda i, size: scene.icon(goals[i], size),
            Button("Back", self.menu, [pygame.K_ESCAPE]),
        )
        self._window.show(picker)

    def _play(self, setup: Setup) -> None:
        setup = replace(setup, record=setup.record or _usual_recording(setup.scenario))
        self._window.show(Game(setup, self._end, None, self.menu, self._on_error, self._follow))

    def _follow(self, match: Match | None) -> None:
        """By the time that the worker makes a match, it has ended the last."""
        if last := self._saver:
            self._recordings |= {last.path: None} if last.path and last.begun else {}
            self._problem = last.problem or self._problem
        self._saver = match.saver if match else None

    def _end(self, outcome: Outcome) -> None:
        self._setup = replace(self._setup, seed=self._setup.seed + 1)
        buttons = [
            Button("Menu", self.menu, [pygame.K_ESCAPE]),
            Button("Watch the replay", partial(self._replay, outcome)),
            Button("Try again", partial(self._play, outcome.setup)),
            Button("Next task", partial(self.start, self._setup, self._choosing), [pygame.K_n]),
        ]
        self._window.push(Ending(outcome, buttons))

    def _replay(self, outcome: Outcome) -> None:
        setup, recordings = outcome.setup, [recording_of(outcome.episode)]
        self._window.push(Replay(setup.scenario, recordings, setup.tom, self._window.pop, lm=setup.lm))

    def _complain(self, error: InputError) -> None:
        back = Button("Back to the menu", self.menu, [pygame.K_RETURN, pygame.K_ESCAPE])
        self._window.show(Dialog("That can’t be played", str(error), [back]))


class _Dealing(Screen):
    """Waits for the goals among which the player can choose."""

    def __init__(
        self,
        setup: Setup,
        then: Callable[[Scene, Sequence[Goal]], None],
        on_error: Callable[[InputError], None],
    ) -> None:
        self._setup, self._then, self._on_error, self._waited = setup, then, on_error, 0.0

    @property
    def busy(self) -> bool:
        return True

    @property
    def stalled(self) -> bool:
        return True

    def enter(self) -> None:
        self._dealt = self.window.worker.submit(partial(_open_goals, self._setup))

    def update(self, seconds: float) -> None:
        self._waited += seconds
        if self._dealt.done():
            try:
                self._then(*self._dealt.result())
            except InputError as error:
                self._on_error(error)

    def draw(self, canvas: Canvas) -> None:
        draw_waiting(canvas, self._waited, self.window.worker.compiling)


def _open_goals(setup: Setup) -> tuple[Scene, list[Goal]]:
    task = load_scenario(setup.spec).task(setup.seed)
    if any(role.goal is not None for role in task.cast.others):
        raise InputError(f"In {setup.scenario} the others' plans may rest on your goal, so have it dealt.")
    possible = (goal for goal, p in zip(task.goals, task.briefing(None).prior, strict=True) if p > 0)
    return scene_of(task.world), [goal for goal in possible if not task.world.achieved(task.start, goal)]


def _usual_recording(scenario: str) -> Path:
    name = re.sub(r"[^a-z0-9]+", "-", scenario.lower())[-60:].strip("-")
    return data_folder() / "games" / f"{date.today()}-{name}.jsonl"


def _give_up(error: InputError) -> None:
    """What came from the command line is answered there."""
    raise error
