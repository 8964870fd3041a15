"""One participant's visit: which screen follows which, from consent to the debriefing."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any, Literal

import pygame

from otherminds.errors import InputError
from otherminds.play.canvas import Canvas
from otherminds.play.dialogs import Button, Dialog
from otherminds.play.display import SMALLEST
from otherminds.play.game import Game
from otherminds.play.study.attempt import Attempt
from otherminds.play.study.participant import Participant
from otherminds.play.study.plans import Machine
from otherminds.play.study.questions import Question
from otherminds.play.study.schedule import Page, Trial
from otherminds.play.study.screens import ENTER, Asking, RatingScale, Reading, Waiting
from otherminds.play.study.session import Session
from otherminds.play.study.study import ALONE, Study
from otherminds.play.window import Window

Outcome = Literal["finished", "stopped", "declined", "withdrawing", "withdrew", "mistaken"]


class Visit:
    """Whatever would keep the participant from starting is refused here, before there is a window."""

    _window: Window
    _session: Session

    def __init__(
        self, study: Study, participant: str, machine: Machine = ALONE, plan: int | None = None
    ) -> None:
        self._study, self._returning = study, study.returning(participant, plan)
        self._enrol = partial(study.enrol, participant, machine, plan)
        self._stop = Button("Stop…", self._offer_to_stop, [pygame.K_ESCAPE])
        self.outcome: Outcome = "stopped" if self._returning else "declined"

    def start(self, window: Window) -> None:
        self._window = window
        if one := self._returning:
            text = f"The participant “{one.id}” began this study, and hasn’t finished it. Is that you?"
            buttons = [
                Button("No, I am new", self._mistaken),
                Button("Yes, carry on", partial(self._saving, partial(self._resume, one))),
            ]
            window.show(Dialog("Welcome back", text, buttons))
        else:
            agree = partial(self._saving, lambda: self._open(self._enrol()))
            buttons = [Button("I don’t agree", self._decline), Button("I agree", agree)]
            window.show(Reading("Consent", self._study.design.consent, buttons))

    def close(self) -> None:
        if hasattr(self, "_session"):
            self._session.close()

    def _open(self, participant: Participant) -> None:
        self.close()
        self._session, self.outcome = Session(self._study, participant), "stopped"

    def _resume(self, participant: Participant) -> None:
        self._open(participant)
        self._session.resume()

    def _next(self) -> None:
        session, window = self._session, self._window
        if (item := session.item) is None:
            self.outcome = "finished"
            buttons = [Button("Withdraw…", self._offer_to_withdraw), Button("Close", window.quit)]
            window.show(Reading("Thank you", self._study.design.debrief, buttons))
        elif isinstance(item, Page):
            self._show_page(item)
        elif isinstance(item, Trial):
            self._announce(item)
        else:
            window.show(
                RatingScale(
                    item.scale, lambda *given: self._saving(partial(session.rate, *given)), self._stop
                )
            )

    def _show_page(self, page: Page) -> None:
        def read() -> None:
            self._saving(partial(self._session.read, screen.seconds))

        screen = Reading(page.title, page.text, [self._stop, Button("Continue", read, ENTER)])
        self._window.show(screen)

    def _announce(self, trial: Trial) -> None:
        """No game starts, and no clock runs, before the participant is ready."""
        attempt = Attempt(self._session, trial)
        game = _Game(
            attempt,
            on_end=lambda _: self._saving(attempt.finish),
            on_tick=lambda game: self._ask(attempt, game),
            on_leave=self._offer_to_stop,
        )
        text = "The game goes on from where it stopped." if attempt.resumes else "Start when you are ready."
        start = Button("Start", partial(self._window.show, game), ENTER)
        self._window.show(Dialog(trial.title, text, [self._stop, start]))

    def _ask(self, attempt: Attempt, game: Game) -> None:
        def show(job: "Future[Question]") -> None:
            question, goals = job.result(), {str(goal): goal for goal in game.episode.task.goals}

            def icon(row: int, size: int) -> pygame.Surface | None:
                goal = goals.get(question.choices[row]) if question.ask == "goal" else None
                return None if goal is None else game.match.scene.icon(goal, size)

            def answer(choice: int, seconds: float) -> None:
                self._saving(partial(attempt.answer, question, choice, seconds), then=go_on)

            self._window.push(Asking(question, icon, answer, self._stop))

        def go_on() -> None:
            self._window.pop()
            self._ask(attempt, game)

        if set_question := attempt.due():
            game.working = 0  # Else it would say "Thinking" for as long as the question is up.
            self._window.push(Waiting(set_question, show))

    def _saving(self, save: Callable[[], object], then: Callable[[], object] | None = None) -> None:
        """The study goes on only once what the participant did is on the disk."""

        def again() -> None:
            self._window.pop()
            self._saving(save, then)

        def give_up(error: InputError) -> None:
            raise error

        try:
            save()
        except InputError as error:
            buttons = [Button("Close", partial(give_up, error)), Button("Try again", again)]
            self._window.push(Dialog("Please call the researcher", f"This can’t be saved. {error}", buttons))
        else:
            (then or self._next)()

    def _offer_to_stop(self) -> None:
        text = "You can stop now and come back later, or withdraw and have your data deleted."
        buttons = [
            Button("Withdraw…", self._offer_to_withdraw),
            Button("Stop for now", self._window.quit),
            Button("Carry on", self._window.pop, [pygame.K_ESCAPE]),
        ]
        self._window.push(Dialog("Stop the study?", text, buttons))

    def _offer_to_withdraw(self) -> None:
        text = "All your games and answers will be deleted. That can’t be undone."
        buttons = [
            Button("Delete my data", self._withdraw),
            Button("Go back", self._window.pop, [pygame.K_ESCAPE]),
        ]
        self._window.push(Reading("Withdraw from the study?", text, buttons))

    def _withdraw(self) -> None:
        def delete() -> None:
            self._session.withdraw()
            self.outcome = "withdrew"

        def done(job: "Future[Any]") -> None:
            job.result()
            self._farewell("You have withdrawn", "Your data has been deleted. Please tell the researcher.")

        # On the worker, it comes after the last write of a game that was under way.
        self.outcome = "withdrawing"
        self._window.show(Waiting(delete, done))

    def _decline(self) -> None:
        self._farewell("Thank you", "You aren’t taking part, and nothing about you has been stored.")

    def _mistaken(self) -> None:
        self.outcome = "mistaken"
        self._farewell("Please call the researcher", "You need a participant ID of your own.")

    def _farewell(self, title: str, text: str) -> None:
        self._window.show(Dialog(title, text, [Button("Close", self._window.quit, ENTER)]))


class _Game(Game):
    def __init__(self, attempt: Attempt, **hooks: Any) -> None:
        super().__init__(attempt.setup, on_match=attempt.begin, **hooks)
        self._attempt, self.panel_open = attempt, attempt.setup.panel

    def draw(self, canvas: Canvas) -> None:
        """Where there is room, a place is kept for questions, so that the map doesn't jump as they come."""
        beside = int(canvas.surface.get_width() / canvas.zoom) - Asking.sidebar
        if self._attempt.asks and beside >= SMALLEST[0]:
            canvas.box.width = min(canvas.box.width, beside)
        super().draw(canvas)
