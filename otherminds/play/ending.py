"""The end screen: your steps beside a simulated person's, and your guesses beside the ToM module's."""

from collections.abc import Sequence
from concurrent.futures import Future
from functools import partial
from threading import Event

from pygame import Rect

from otherminds.errors import InputError
from otherminds.play.canvas import Canvas, cut
from otherminds.play.dialogs import Button, Dialog
from otherminds.play.game import Outcome
from otherminds.play.scores import Steps, score, simulate, standing
from otherminds.renderers.palette import ALARM, GUESS, MUTED, SUCCESS, TRACK, TRUTH, Colour
from otherminds.renderers.snapshot import Snapshot
from otherminds.renderers.work import same_work
from otherminds.sim.episode import Episode
from otherminds.sim.view import Goal

_ROW, _HEADING, _TEXT = 34, 28, 40


class Ending(Dialog):
    width = 720

    def __init__(self, outcome: Outcome, buttons: Sequence[Button]) -> None:
        episode = outcome.episode
        title = (
            f"Done in {episode.tick:,} step{'s' * (episode.tick != 1)}" if episode.success else "Out of steps"
        )
        super().__init__(title, buttons=buttons)
        self._outcome, self._dropped = outcome, Event()
        self._others: dict[str, Future[Steps]] = {}
        self._guessing = {} if outcome.setup.knows_goal else _guessing(outcome)

    @property
    def busy(self) -> bool:
        return not all(future.done() for future in self._others.values())

    def enter(self) -> None:
        setup, played = self._outcome.setup, self._outcome.cast["assistant"]
        simulated = [played] if len(setup.seats) == 1 and setup.knows_goal else []
        for assistant in dict.fromkeys(["none", "helper", *simulated]):
            if setup.seats or assistant != played:
                job = partial(simulate, setup, assistant, self._dropped)
                self._others[f"A simulated person{_company(assistant)}"] = self.window.worker.submit(job)

    def leave(self) -> None:
        self._dropped.set()

    def body_height(self, canvas: Canvas, width: int) -> int:
        guessing = _HEADING + _ROW * len(self._guessing) if self._guessing else 0
        return _TEXT + _HEADING + _ROW * (1 + len(self._others)) + guessing + _TEXT + 8

    def draw_body(self, canvas: Canvas, box: Rect) -> None:
        outcome, episode = self._outcome, self._outcome.episode
        colour = SUCCESS if episode.success else TRUTH
        canvas.text(f"The goal: {episode.goal}", cut(box, "top", _TEXT, 0), 15, colour, lines=2)
        rows = {self._players(): Steps(episode.tick, bool(episode.success))}
        rows |= {name: steps for name, future in self._others.items() if (steps := _result(future))}
        longest = max(max(steps.taken for steps in rows.values()), 1)
        canvas.text("STEPS AT THIS TASK", cut(box, "top", _HEADING, 0), 11, MUTED)
        for i, name in enumerate([self._players(), *self._others]):
            if name in rows:
                taken, success = rows[name]
                words, share = f"{taken:,}{'' if success else ', not done'}", taken / longest
            else:
                words, share = "no place for one" if self._others[name].done() else "playing…", 0
            _draw_row(canvas, cut(box, "top", _ROW, 0), name, share, words, GUESS if i else TRUTH)
        if self._guessing:
            canvas.text("STEPS WITH THE RIGHT GUESS", cut(box, "top", _HEADING, 0), 11, MUTED)
        for i, (name, (share, words)) in enumerate(self._guessing.items()):
            _draw_row(canvas, cut(box, "top", _ROW, 0), name, share, words, GUESS if i else TRUTH)
        saved = f" Saved in {outcome.setup.record}" if outcome.setup.record else ""
        note = f"Not saved. {outcome.problem}" if outcome.problem else f"Seed {outcome.setup.seed}.{saved}"
        note = f"{outcome.note} {note}"
        canvas.text(note, cut(box, "bottom", _TEXT + 8), 12, ALARM if outcome.problem else MUTED, lines=3)

    def _players(self) -> str:
        role, company = self._outcome.setup.role, _company(self._outcome.cast["assistant"])
        names = {"assistant": "A simulated person, with you", "duo": "The two of you"}
        return names.get(role, f"{'This simulated person' if role == 'spectator' else 'You'}{company}")


def _company(assistant: str) -> str:
    return {"none": ", alone", "helper": ", helped", "hinderer": ", hindered"}.get(
        assistant, f", with {assistant}"
    )


def _result(future: Future[Steps]) -> Steps | None:
    """None while it runs, and where the scenario has no place for an assistant."""
    return future.result() if future.done() and not isinstance(future.exception(), InputError) else None


def _guessing(outcome: Outcome) -> dict[str, tuple[float, str]]:
    modules = [_top_goal(outcome.episode, past) for past in outcome.snapshots[:-1]]
    rows = {
        "You": standing(outcome.guesses, outcome.episode.tick),
        f"The ToM module, {outcome.setup.tom}": modules,
    }
    if outcome.episode.goal not in outcome.episode.task.goals:  # They had no way to name it.
        del rows["You"]
    scores = {name: score(guesses, outcome.episode.goal) for name, guesses in rows.items()}
    return {
        name: (right, f"{right:.0%}" + ("" if settled is None else f", for good from step {settled:,}"))
        for name, (right, settled) in scores.items()
    }


def _top_goal(episode: Episode, past: Snapshot) -> Goal | None:
    """A program that would do just the work that was left has guessed the true goal."""
    if not past.guesses:
        return None
    best = past.guesses[0]
    right = best.code and same_work(episode.world, past.state, best.goal, episode.goal)
    return episode.goal if right else best.goal


def _draw_row(canvas: Canvas, row: Rect, name: str, share: float, words: str, colour: Colour) -> None:
    canvas.fitted(name, cut(row, "left", 236))
    canvas.fitted(words, cut(row, "right", 120), align="right")
    track = row.inflate(0, 14 - row.height)
    canvas.plate(track, TRACK, 5)
    if length := round(track.width * share):
        canvas.plate(Rect(track.topleft, (length, track.height)), colour, 5)
