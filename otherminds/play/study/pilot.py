"""Simulated participants, who go through a study by the same steps as real ones."""

from collections.abc import Iterator

import numpy as np

from otherminds import plugins
from otherminds.play.match import HUMAN, Match
from otherminds.play.study.attempt import Attempt
from otherminds.play.study.participant import Answered
from otherminds.play.study.schedule import Page, Trial, schedule
from otherminds.play.study.session import Session
from otherminds.play.study.study import Study
from otherminds.sim.agent import Agent
from otherminds.sim.view import PERSON
from otherminds.tom.making import make_mind

_PEOPLE = ("rational", "noisy,epsilon=0.1", "myopic", "slow", "noisy,epsilon=0.2")
"""Five, so that a kind of person doesn't fall in step with the orders of two to four conditions."""


def pilot(study: Study, count: int) -> Iterator[str]:
    """Replace the last pilot with a new one. Yields each participant's ID as they finish."""
    assert study.simulated
    with study.folder.changing():
        study.folder.clear()
    for number in range(count):
        session = Session(study, study.enrol(f"simulated-{number + 1:03}"))
        try:
            _take_part(session, _PEOPLE[number % len(_PEOPLE)], np.random.default_rng(number))
        finally:
            session.close()
        yield session.participant.id


def unasked(study: Study) -> int:
    """How many questions the participants missed because a game ended first."""
    missed = 0
    for one in study.folder.participants():
        trials = (item for item in schedule(study.protocol, one.enrolment.plan) if isinstance(item, Trial))
        missed += sum(len(set(pause.after)) * pause.times for trial in trials for pause in trial.block.pauses)
        missed -= sum(isinstance(entry, Answered) for entry in one.entries)
    return missed


def _take_part(session: Session, person: str, rng: np.random.Generator) -> None:
    """They have no opinions, so they rate at random."""
    while (item := session.item) is not None:
        if isinstance(item, Page):
            session.read(None)
        elif isinstance(item, Trial):
            _play(Attempt(session, item), person, rng)
        else:
            session.rate(int(rng.integers(item.scale.points)) + 1, None)


def _play(attempt: Attempt, person: str, rng: np.random.Generator) -> None:
    """They answer with a draw from the ToM module's estimate."""
    match = Match(attempt.setup)
    attempt.begin(match)
    episode, players = match.episode, dict[int, Agent]()
    for seat in attempt.setup.seats:
        if seat == PERSON:
            players[seat] = plugins.make(plugins.PERSON, person)
        else:
            mind = make_mind(attempt.setup.tom, attempt.setup.lm)
            players[seat] = plugins.make(plugins.ASSISTANT, "helper", mind=mind)
        briefing = episode.task.briefing(seat, episode.goal if seat == PERSON else None)
        players[seat].reset(briefing, np.random.Generator(np.random.SFC64(rng.integers(2**63))))
    while not episode.over:
        while set_question := attempt.due():
            question = set_question()
            weights = np.add(question.model, 1e-12)
            attempt.answer(question, int(rng.choice(len(weights), p=weights / weights.sum())), None)
        match.step({seat: player.act(episode.view(seat)) for seat, player in players.items()}, {})
    stand_ins = {"person": person, "assistant": "helper"}
    attempt.finish(cast={part: stand_ins[part] if who == HUMAN else who for part, who in match.cast.items()})
