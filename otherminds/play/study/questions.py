"""The pauses of a game: when one is due, what it offers, and what the ToM module would answer."""

import random
from collections.abc import Sequence
from math import isclose
from typing import NamedTuple

import numpy as np

from otherminds.play.study.design import Pause
from otherminds.play.study.participant import Answered
from otherminds.sim.agent import duplicate
from otherminds.sim.episode import Episode
from otherminds.sim.streams import CHANCE, stream
from otherminds.sim.view import PERSON
from otherminds.tom.mind import Estimate, Mind
from otherminds.tom.watcher import Watcher

WORDING = {"goal": "What is their goal?", "next": "What will they do next?"}


class Question(NamedTuple):
    pause: int
    after: int
    step: int
    ask: str
    choices: list[str]
    truth: str
    model: list[float]
    """The ToM module's probability of each choice, from the participant's own view."""

    def answered(self, item: int, choice: int, seconds: float | None) -> Answered:
        asked = self._asdict()
        chances = zip(self.choices, asked.pop("model"), strict=True)
        likeliest = [words for words, chance in chances if isclose(chance, max(self.model))]
        answer = self.choices[choice]
        return Answered(item=item, answer=answer, model_answers=likeliest, seconds=seconds, **asked)


class Examiner:
    """Sets the questions of one episode, for a participant who sees what `seat` does."""

    def __init__(self, pauses: Sequence[Pause], episode: Episode, seat: int | None, mind: Mind) -> None:
        self._pauses, self._episode, self._seat, self._watcher = pauses, episode, seat, Watcher(mind)
        self._state, self._chance, self._seen = episode.task.start, stream(episode.seed, CHANCE), -1

    def due(self, answers: Sequence[Answered]) -> tuple[int, int] | None:
        """A pause's number and its `after`. It is quick, where `question` may not be.

        A question waits until the person is about to choose, so none is about a walk that is under way.
        """
        episode = self._episode
        if episode.over or episode.tick < len(episode.task.opening):
            return None
        if episode.world.busy(episode.state, PERSON) is not None:
            return None
        just_asked = {answer.ask for answer in answers if answer.step == episode.tick}
        for number, pause in enumerate(self._pauses):
            for after in sorted(set(pause.after)):
                asked = sum((answer.pause, answer.after) == (number, after) for answer in answers)
                if after <= episode.tick and asked < pause.times and pause.ask not in just_asked:
                    return number, after
        return None

    def question(self, number: int, after: int) -> Question:
        episode, pause, estimate = self._episode, self._pauses[number], self._estimate()
        world, task = episode.world, episode.task
        if pause.ask == "goal":
            goals = list(dict.fromkeys([*task.goals, episode.goal]))
            names, truth = [str(goal) for goal in goals], goals.index(episode.goal)
            chances = np.append(np.asarray(estimate.goals), 0)
            possible = np.flatnonzero(task.briefing(None).prior).tolist()
            # The same choices all through a game: were they drawn anew, only the truth would recur.
            rng = random.Random(f"{episode.seed} goal")
        else:
            # A copy has the person's own random stream, so it does just what they are about to.
            truth = int(duplicate(episode.agents[PERSON]).act(episode.view(PERSON)))
            names, chances = list(world.actions), np.asarray(estimate.next_action)
            legal = np.flatnonzero(world.legal(episode.state, PERSON)).tolist()
            possible = list(range(len(names))) if len(names) <= pause.choices else legal
            rng = random.Random(f"{episode.seed} next {episode.tick}")
        foils = sorted((i for i in possible if i != truth), key=lambda _: rng.random())[: pause.choices - 1]
        offered = sorted([truth, *foils])
        choices, model = [names[i] for i in offered], chances[offered].tolist()
        return Question(number, after, episode.tick, pause.ask, choices, names[truth], model)

    def _estimate(self) -> Estimate:
        episode, world = self._episode, self._episode.world
        if self._seen < 0:
            self._watcher.reset(episode.task.briefing(self._seat), np.random.default_rng(0))
            self._body = episode.body and episode.body.echo()
            if self._body:
                self._state = self._body.begin(self._state)
            self._watcher.observe(world.view(self._state, self._seat))
            self._seen = 0
        for actions in episode.history[self._seen :]:
            events = world.events(self._state, actions)
            state, body = self._state, self._body
            self._state = body.step(state, actions) if body else world.step(state, actions, self._chance)
            self._seen += 1
            self._watcher.observe(world.view(self._state, self._seat, self._seen, events))
        return self._watcher.estimate()
