"""The search, on spaces small enough to follow by hand."""

from dataclasses import replace

import numpy as np

from otherminds.tom.auto.concluding import Verdict, conclude
from otherminds.tom.auto.discovery import discover
from otherminds.tom.auto.models import BELIEF, GOAL, OBSERVATION, STATE, AgentModel, Variable

MOOD = Variable("mood", "P(m | b)", (BELIEF,))
"""One that the library doesn't have."""


class Table:
    """The chance of the first choice is given by a function of the model."""

    evaluations = 0

    def __init__(self, chance):
        self.chance = chance

    def smallest(self):
        return AgentModel().adding(STATE)

    def complete(self, window=None):
        return AgentModel(window=3).adding(GOAL, MOOD)

    def additions(self, model):
        return [model.adding(variable) for variable in (GOAL, MOOD) if variable not in model]

    def earlier(self, model):
        return replace(model, window=model.window + 1) if model.window < 3 else None

    def fit(self, model):
        return Verdict(np.array([self.chance(model), 1 - self.chance(model)]))

    def explain(self, model, verdict):
        return [], []


def test_a_variable_brings_its_ancestors():
    assert AgentModel().adding(MOOD).variables == {STATE, OBSERVATION, BELIEF, MOOD}


def test_it_looks_further_back_until_a_variable_helps_and_stops_once_it_is_sure():
    space = Table(lambda model: 0.99 if MOOD in model and model.window >= 2 else 0.5)
    path = [(MOOD in model, GOAL in model, model.window) for model, _ in discover(space, space.smallest())]
    assert path == [(False, False, 1), (False, False, 2), (True, False, 2)]


def test_a_variable_must_earn_its_cost():
    space = Table(lambda model: 0.55 if GOAL in model else 0.5)  # That is 0.005 nats, against a cost of 0.02.
    assert GOAL not in discover(space, space.smallest())[-1].model


def test_if_no_model_is_sure_the_complete_one_answers():
    found = conclude(Table(lambda model: 0.4 if MOOD in model else 0.9), ["first", "second"])
    assert found.answer == "second" and "mood P(m | b)" in found.explanation.model
