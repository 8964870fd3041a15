"""One game of a study: picking it up after a crash, its questions, and saving how it ended."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from otherminds.errors import InputError
from otherminds.files.locks import is_held
from otherminds.files.output import writing
from otherminds.play.study.participant import Played
from otherminds.play.study.questions import Examiner, Question
from otherminds.play.study.schedule import Trial
from otherminds.play.study.session import Session
from otherminds.sim.recording.recovery import fold_in, journals
from otherminds.tom.making import make_mind

if TYPE_CHECKING:
    from otherminds.play.match import Match


class Attempt:
    """Make a match from `setup`, and hand it to `begin`."""

    def __init__(self, session: Session, trial: Trial) -> None:
        self._session, self._trial, self._item = session, trial, session.index
        participant = session.participant
        self._file = participant.recording(self._item)
        self._earlier = participant.saved_game(self._item)
        self.resumes = bool(self._earlier and self._earlier["actions"])
        self.asks = bool(trial.block.pauses)
        keys = {
            "study": session.study.design.name,
            "participant": participant.id,
            "simulated": participant.enrolment.simulated,
            "condition": trial.place.condition,
        }
        keys |= {"person": participant.folder.name} if trial.block.role in ("person", "opponent") else {}
        setup = session.study.stage.setup(trial.block)
        self.setup = replace(setup, seed=trial.seed, record=self._file, keys=keys, title=trial.title)

    def begin(self, match: "Match") -> None:
        """A game that was cut short goes on from its last step, so that nobody meets a task twice."""
        self._match, episode = match, match.episode
        mind = make_mind(self.setup.tom, self.setup.lm)
        self._examiner = Examiner(self._trial.block.pauses, episode, self.setup.viewer, mind)
        if self._earlier is None:
            return
        steps = self._earlier["actions"]
        times = self._earlier.get("reaction_times") or [[]] * len(steps)
        for tick in range(len(steps) + 1):
            for denial in self._earlier.get("denials", ()):
                if denial["tick"] == tick:
                    match.deny(episode.task.goals[denial["goal"]])
            if tick < len(steps):
                actions = {agent: episode.world.actions.index(name) for agent, name in enumerate(steps[tick])}
                match.step(
                    actions, {agent: time for agent, time in enumerate(times[tick]) if time is not None}
                )
        self._check_saved()
        # The new journal now holds all that the earlier ones did.
        with writing(self._file):
            for journal in journals(self._file).values():
                if not is_held(journal):
                    journal.unlink()
            self._file.unlink(missing_ok=True)

    def due(self) -> Callable[[], Question] | None:
        """The job of setting the question that is to be asked now, if there is one."""
        pause = self._examiner.due(self._session.answers)
        return None if pause is None else partial(self._examiner.question, *pause)

    def answer(self, question: Question, choice: int, seconds: float | None) -> None:
        self._session.save(question.answered(self._item, choice, seconds))

    def finish(self, **keys: Any) -> None:
        """The recording gets the `keys`. Where the disk is full this raises, and can be called again."""
        episode = self._match.episode
        self._match.end(**keys)
        self._check_saved()
        fold_in(self._file)
        outcome = {"steps": episode.tick, "success": bool(episode.success), "messages": episode.messages}
        self._session.save(Played.model_validate({"item": self._item, "goal": str(episode.goal), **outcome}))

    def _check_saved(self) -> None:
        if problem := self._match.saver.problem:
            raise InputError(problem)
