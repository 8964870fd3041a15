"""How a game is laid out on the screen, and what the pointer does there."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import pygame
from pygame import Rect
from pygame.event import Event

from otherminds.play import chrome
from otherminds.play.canvas import Canvas, columns, cut
from otherminds.play.dialogs import Button, Dialog, Picker, Popup
from otherminds.play.help import game_help
from otherminds.play.match import Match
from otherminds.play.panel import MindPanel, panel_width
from otherminds.renderers.controls import Offer, Target
from otherminds.renderers.palette import ALARM, INK, MUTED, TRUTH, Colour
from otherminds.renderers.snapshot import Guess, Moment
from otherminds.renderers.views import draw_views
from otherminds.sim.view import PERSON, Goal

if TYPE_CHECKING:
    from otherminds.play.game import Game

_NARROWEST_WITH_PANEL, _MOST_BUTTONS = 760, 9


class Table:
    def __init__(self, game: "Game", match: Match) -> None:
        self._game, self._match, self._scene = game, match, match.scene
        self._panel = MindPanel(match.scene, match.note, frozenset(match.episode.task.goals))
        self._guessable = game.setup.guessing and match.episode.task.goal in match.episode.task.goals
        """A routine is none of the candidates, so no guess at it could be right."""
        self._popup: Popup | None = None
        self.stage = Rect(0, 0, 0, 0)
        """Where the world was last drawn, in pixels."""

    def update(self, seconds: float) -> None:
        self._panel.update(self._game.snapshots[-1], seconds)
        if self._game.replies or self._game.turn.over:
            self._popup = None

    def handle(self, event: Event) -> None:
        if event.type != pygame.MOUSEBUTTONDOWN or event.button != pygame.BUTTON_LEFT:
            return
        was_open, self._popup = self._popup is not None, None
        if (target := self.target(event.pos)) is None or not target.offers:
            return
        if len(target.offers) > 1 or target.offers[0].actions:
            labels, at = [offer.label for offer in target.offers], self._game.window.canvas.points(target.box)
            self._popup = Popup(target.name, labels, lambda i: self._take(target.offers[i]), at)
        elif not was_open:
            self._take(target.offers[0])

    def target(self, point: tuple[int, int] | None) -> Target | None:
        turn = self._game.turn
        if point is None or not turn.options or turn.scripted or turn.over or self._game.replies:
            return None
        legal = turn.options[self._game.setup.seats[0]].legal
        return self._scene.controls.target(self.stage, turn.snapshot, legal, point)

    def draw(self, canvas: Canvas) -> None:
        game, rest = self._game, canvas.box.inflate(-2 * chrome.MARGIN, -2 * chrome.MARGIN)
        roomy, moment = canvas.box.width >= _NARROWEST_WITH_PANEL, game.moment
        counter = f"step {game.tick:,} of {game.episode.task.limit:,}"
        title = game.setup.title or game.setup.scenario
        chrome.draw_title_bar(canvas, rest, title, counter, self._buttons() if roomy else ())
        foot = cut(rest, "bottom", 34)
        if shown := game.panel_open and roomy:
            deny = game.deny if game.setup.viewer == PERSON and not game.turn.over else None
            self._panel.draw(
                canvas, cut(rest, "right", panel_width(canvas), 12), game.snapshots, deny, game.denied
            )
        self._draw_goal(canvas, rest, moment)
        self.stage = draw_views(canvas.surface, canvas.pixels(rest.inflate(-4, -4)), moment.after.views)
        if not shown:
            moment = moment.with_guesses([] if self._guess is None else [Guess("", self._guess, 1)])
        self._scene.draw(canvas.surface, self.stage, moment)
        target = None if self._popup else self.target(canvas.pointer)
        if target and target.offers:
            pygame.draw.rect(canvas.surface, INK, target.box.inflate(6, 6), 2, 6)
        self._draw_foot(canvas, foot, target)
        if self._popup:
            self._popup.draw(canvas)
            canvas.spot("Close", Rect(0, 0, 0, 0), self._close_popup, [pygame.K_ESCAPE])

    @property
    def _guess(self) -> Goal | None:
        return next(reversed(self._game.guesses.values()), None)

    def _draw_goal(self, canvas: Canvas, rest: Rect, moment: Moment) -> None:
        setup, goal, button = self._game.setup, moment.after.goal, None
        heading = "Your goal" if setup.viewer == PERSON else "The simulated person’s goal"
        if goal is None:
            goal = self._guess
            part = "You are the robot." if setup.seats else "You are watching."
            heading = f"{part} What does the person want?" if goal is None else "Your guess"
            button = Button("Guess (G)", self._pick_guess, [pygame.K_g]) if self._guessable else None
        heading = "Goal achieved" if moment.done else heading
        chrome.draw_goal(canvas, rest, self._scene, heading, goal, moment.after.state, moment.done, button)

    def _draw_foot(self, canvas: Canvas, foot: Rect, target: Target | None) -> None:
        game, controls = self._game, self._scene.controls
        offers: Sequence[Offer] = game.replies
        if len(game.hands) == 1 and not (offers or game.turn.scripted or game.turn.over):
            offers = controls.buttons(game.turn.snapshot, game.turn.options[game.setup.seats[0]].legal)
        if len(offers) > _MOST_BUTTONS:
            offers = [*offers[: _MOST_BUTTONS - 1], Offer("More…", more=tuple(offers[_MOST_BUTTONS - 1 :]))]
        widths = [min(canvas.width(offer.label) + 36, foot.width - 240) for offer in offers]
        if sum(widths) + 8 * len(widths) > foot.width:
            widths = [box.width for box in columns(foot, len(offers))]
        for i, (offer, width) in enumerate(zip(offers, widths, strict=True)):
            first = bool(game.replies) and i == 0
            keys, box = [pygame.K_RETURN] * first, cut(foot, "left", width)
            canvas.button(offer.label, box, partial(self._take, offer), keys, first)
        if status := self._status(target):
            canvas.fitted(status[0], foot, 13, status[1])
        elif game.hands:
            if len(game.hands) > 1 and len(game.awaited) == 1:
                canvas.text(
                    f"Waiting for player {game.awaited[0] + 1}", cut(foot, "right", 140), 13, TRUTH, "right"
                )
            chrome.draw_instructions(canvas, foot, controls.instructions(len(game.hands)))

    def _status(self, target: Target | None) -> tuple[str, Colour] | None:
        game = self._game
        if problem := self._match.saver.problem:
            return f"Not saved. {problem}", ALARM
        if game.stalled:
            return chrome.thinking(game.working, game.window.worker.compiling)
        if game.replies:
            return "Click to reply.", MUTED
        if game.turn.scripted:
            return "Watch: the opening plays by itself.", INK
        if target:
            hint = (
                f"{target.offers[0].label}{', and more' * (len(target.offers) > 1)}" if target.offers else ""
            )
            return hint or target.name.capitalize(), INK
        return None

    def _buttons(self) -> list[Button]:
        game, setup = self._game, self._game.setup
        mind = Button(f"{'Hide' if game.panel_open else 'Show'} mind (M)", self._toggle_panel, [pygame.K_m])
        return [
            *[mind] * setup.panel,
            *[Button("Restart (R)", self._confirm_restart, [pygame.K_r])] * setup.restart,
            Button("Pause (P)", self._pause, [pygame.K_p, pygame.K_ESCAPE]),
            Button("Help (H)", self._help, [pygame.K_h, pygame.K_F1]),
        ]

    def _take(self, offer: Offer) -> None:
        self._popup = None
        if offer.more:
            labels = [choice.label for choice in offer.more]
            self._game.window.push(Picker(offer.label, labels, lambda i: self._take(offer.more[i])))
        else:
            self._game.order(offer)

    def _close_popup(self) -> None:
        self._popup = None

    def _toggle_panel(self) -> None:
        self._game.panel_open = not self._game.panel_open

    def _pick_guess(self) -> None:
        game, goals = self._game, self._game.episode.task.goals
        picker = Picker(
            "What do they want?",
            [str(goal) for goal in goals],
            lambda i: game.guess(goals[i]),
            lambda i, size: self._scene.icon(goals[i], size),
        )
        game.window.push(picker)

    def _pause(self) -> None:
        game = self._game
        leave = [Button("Leave the game", game.on_leave)] if game.on_leave else []
        resume = Button("Resume", game.window.pop, [pygame.K_p, pygame.K_ESCAPE, pygame.K_RETURN])
        game.window.push(Dialog("Paused", "Nobody moves until you resume.", [*leave, resume]))

    def _confirm_restart(self) -> None:
        window = self._game.window

        def restart() -> None:
            window.pop()
            self._game.restart()

        buttons = [
            Button("Cancel", window.pop, [pygame.K_ESCAPE]),
            Button("Restart", restart, [pygame.K_RETURN]),
        ]
        window.push(Dialog("Restart?", "You get the same task again, from its first step.", buttons))

    def _help(self) -> None:
        setup = replace(self._game.setup, guessing=self._guessable)
        self._game.window.push(game_help(setup, self._scene.controls))
