"""The ways to answer: asking a model, and inverse planning with a model's policy or the exact one."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from otherminds.experiments.weak_to_strong.prompts import LETTERS, direct_prompt
from otherminds.experiments.weak_to_strong.questions import KINDS, Account, Case
from otherminds.lm import LanguageModel
from otherminds.sim.choices import Choice
from otherminds.sim.jit import Array
from otherminds.sim.narrators import narrator_of
from otherminds.sim.view import PERSON
from otherminds.tom.bayes.stand_in import MODELS_OWN, StandIn
from otherminds.tom.person_model import PersonModel

_AT_ONCE = 16
"""Choices whose logits fit in one batch, which is as many as the steered model's parts can recall."""


class Marks(NamedTuple):
    """Of one method on one case."""

    correct: Array
    """Kinds × lengths. A tie earns a half."""
    log_likelihood: float | None
    """Of the mean action, given the true goal and belief."""


def marks(case: Case, models: Mapping[str, LanguageModel], lengths: Sequence[int]) -> dict[str, Marks]:
    """`models` may have "small", "tuned", "large" and "steered"."""
    briefing, narrator = case.task.briefing(None), narrator_of(case.task.world, PERSON)
    accounts = [case.truth, *(q.accounts[1 - q.answer] for q in case.questions.values())]
    choices = [[narrator(belief, goal) for belief, goal, _ in account.decisions] for account in accounts]
    stand_ins = {name: StandIn(briefing, model) for name, model in models.items()}
    _ask_ahead([choice for each in choices for choice in each], stand_ins)

    found = {"chance": Marks(np.full((len(KINDS), len(lengths)), 0.5), _by_chance(choices[0]))}
    if "large" in models:
        found["direct"] = Marks(_asked(case, models["large"], lengths), None)
    for name, stand_in in stand_ins.items():
        person = PersonModel(briefing, (MODELS_OWN,))
        found[name] = _inverted(person, case, list(map(stand_in.costs, choices)), lengths)
    exact = [_exact_costs(case, account) for account in accounts]
    return found | {"exact": _inverted(PersonModel(briefing), case, exact, lengths)}


def _ask_ahead(choices: Sequence[Choice], stand_ins: Mapping[str, StandIn]) -> None:
    """The steered model goes first with each batch, and the other three then reuse its logits."""
    distinct = list(dict.fromkeys(choices))
    for start in range(0, len(distinct), _AT_ONCE):
        for name in sorted(stand_ins, key=lambda name: name != "steered"):
            stand_ins[name].costs(distinct[start : start + _AT_ONCE])


def _exact_costs(case: Case, account: Account) -> Array:
    costs = case.task.world.solver.costs_toward([account.decisions[0].goal], PERSON)
    return np.concatenate([costs(decision.belief) for decision in account.decisions])


def _inverted(person: PersonModel, case: Case, costs: Sequence[Array], lengths: Sequence[int]) -> Marks:
    """Bayes' rule over two accounts, for each question. `costs` has the true account's first."""
    actions = [decision.action for decision in case.truth.decisions]
    log_prior = np.logaddexp.reduce(person.log_prior, axis=0)
    chances = np.array([person.chances(each)[actions, range(len(actions))] for each in costs])
    truth, *foils = np.logaddexp.reduce(log_prior + np.log(chances).cumsum(axis=1), axis=2)
    return Marks(_credit((truth - foils)[:, np.array(lengths) - 1]), truth[-1] / len(actions))


def _asked(case: Case, model: LanguageModel, lengths: Sequence[int]) -> Array:
    """Small models favour a letter. So the answer is the way that the actions move the model's odds."""
    asked = [(direct_prompt(case, kind, length), LETTERS) for kind in KINDS for length in (0, *lengths)]
    odds = np.array([b.sum() - a.sum() for a, b in model.score_all(asked)]).reshape(len(KINDS), -1)
    toward_truth = np.array([[1 if case.questions[kind].answer else -1] for kind in KINDS])
    return _credit(toward_truth * (odds[:, 1:] - odds[:, :1]))


def _by_chance(choices: Sequence[Choice]) -> float:
    return -float(np.mean(np.log([len(choice.options) for choice in choices])))


def _credit(log_odds: Array) -> Array:
    return (np.sign(log_odds.round(9)) + 1) / 2
