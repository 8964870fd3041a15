"""The benchmark's questions, and its marking of models whose odds are known."""

import re
from itertools import islice

import numpy as np
import pytest

from otherminds.agents.lineup import Lineup
from otherminds.experiments.weak_to_strong import methods, questions, results
from otherminds.experiments.weak_to_strong.methods import Marks
from otherminds.experiments.weak_to_strong.prompts import direct_prompt
from otherminds.scenarios import load_scenario
from otherminds.sim.episode import Episode
from otherminds.sim.household.dynamics.scene import TRUTH, WHERE
from tests.models import scripted

LENGTHS = [2, 8]


@pytest.fixture(scope="module")
def cases():
    lineup = Lineup(load_scenario("household/chores"), assistant="none")
    return list(islice(questions.cases(lineup, 0, 8), 80))


def accuracy(cases, method, **models):
    return np.mean([methods.marks(case, models, LENGTHS)[method].correct for case in cases], axis=0)


def test_the_answers_are_the_persons_own_goal_and_belief(cases):
    for case in cases:
        world, (goals, beliefs) = case.task.world, case.questions.values()
        wanted = [account.decisions[0].goal for account in goals.accounts]
        assert wanted[goals.answer] == Episode(case.task, case.seed, {}).goal != wanted[1 - goals.answer]
        held, unheld = beliefs.accounts[beliefs.answer], beliefs.accounts[1 - beliefs.answer]
        assert held is case.truth and held.recollection.place != unheld.recollection.place
        for account in (held, unheld):
            [place] = world.solver.whereabouts(account.decisions[0].belief, account.recollection.thing)
            assert f" the {place} in the " in account.recollection.place
        assert [d.action for d in unheld.decisions] == [d.action for d in held.decisions]


def test_neither_the_order_nor_the_things_true_place_tells_the_answer(cases):
    def is_true(start):
        known = start.array[0, WHERE] >= 0
        return (start.array[0, WHERE] == start.array[TRUTH, WHERE])[known].all()

    tells = [[*(q.answer for q in c.questions.values()), is_true(c.truth.recollection.start)] for c in cases]
    assert np.mean(tells, axis=0) == pytest.approx([0.5] * 3, abs=0.18)  # 3 standard errors, and a bit.


def test_the_exact_planner_gets_nearly_all_of_them_in_the_end(cases):
    early, late = accuracy(cases, "exact").T
    assert (late > 0.93).all() and (early < late).all()


def test_a_model_that_ignores_the_prompt_ties_and_fits_by_chance(cases):
    marks = methods.marks(cases[0], {"large": scripted(logprob=lambda prompt, text: -1)}, LENGTHS)
    assert (marks["large"].correct == 0.5).all() and (marks["direct"].correct == 0.5).all()
    assert marks["large"].log_likelihood == pytest.approx(marks["chance"].log_likelihood + np.log(0.98), 0.01)


def test_planning_with_a_model_that_heads_for_what_is_named_beats_chance(cases):
    def logprob(prompt, text):
        return -1 if text.split()[-1] in prompt.partition("State")[0] else -4

    assert (accuracy(cases[:30], "small", small=scripted(logprob=logprob))[:, -1] > 0.7).all()


def test_a_model_that_is_asked_is_marked_by_its_evidence_and_not_its_favourite_letter(cases):
    def logprob(prompt, text):
        taken, option = re.findall(r"take (\w+)", prompt), re.search(f"\n{text.strip()}\\. .*", prompt)
        return (text == " A") * 50 + sum(thing in option[0] for thing in taken) if option else -1

    assert accuracy(cases[:30], "direct", large=scripted(logprob=logprob))[0, -1] > 0.8


def test_a_direct_question_shows_only_so_many_actions(cases):
    short, long = (direct_prompt(cases[0], "goal", length)[1].content for length in (2, 8))
    assert long.startswith(short) and long.removeprefix(short).count(", ") == 6


def test_more_questions_about_the_same_episodes_do_not_narrow_an_interval():
    def overall(lengths):
        marks = [{"exact": Marks(np.full((2, len(lengths)), i % 3 > 0, float), -1.0)} for i in range(30)]
        return next(row.figure for row in results.rows(marks, lengths) if row.measure == "both")

    assert overall([1]) == overall([1, 2, 3, 4])
    assert overall([1]).low < 0.55
