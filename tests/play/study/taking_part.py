"""Participants who go through a study without a window."""

import csv

from otherminds.play.match import Match
from otherminds.play.study.attempt import Attempt
from otherminds.play.study.schedule import Page, Trial
from otherminds.play.study.session import Session


def take_part(study, participant, rating=4, items=None, **enrolment):
    """They stand still for half a second each step, and always give the first answer."""
    session = Session(study, study.returning(participant) or study.enrol(participant, **enrolment))
    while (item := session.item) is not None and session.index != items:
        if isinstance(item, Page):
            session.read(1.0)
        elif isinstance(item, Trial):
            attempt = Attempt(session, item)
            attempt.begin(match := Match(attempt.setup))
            while not match.episode.over:
                while set_question := attempt.due():
                    attempt.answer(set_question(), 0, 2.0)
                match.step(dict.fromkeys(attempt.setup.seats, 0), dict.fromkeys(attempt.setup.seats, 0.5))
            attempt.finish()
        else:
            session.rate(rating, 3.0)
    session.close()
    return session.participant


def edit(path, old, new):
    assert old in path.read_text(encoding="utf-8")
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")


def rows(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
