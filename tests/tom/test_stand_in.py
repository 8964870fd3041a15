"""`bayes,policy=lm`, with models whose odds are known."""

import math
from collections import Counter

import numpy as np
import pytest

from otherminds.agents.lineup import Lineup
from otherminds.errors import InputError
from otherminds.scenarios import load_scenario
from otherminds.sim.choices import Choice
from otherminds.testing import check_mind
from otherminds.tom.bayes import Bayes
from otherminds.tom.bayes.batched import plain_model
from otherminds.tom.bayes.grouping import thinned
from otherminds.tom.bayes.prompts import continuations
from otherminds.tom.bayes.stand_in import StandIn
from tests.grids import gather, task
from tests.homes import played
from tests.models import scripted
from tests.tom.test_bayes import corridor, watched
from tests.tom.test_particles import GOALS, exact_posteriors, task_with


def echoing():
    """It favours, by e², opening, and any action whose last word is in the goal or the belief."""

    def logprob(prompt, text):
        lines = [line for line in prompt.splitlines() if line.startswith(("Goal", "Belief"))]
        return -1 if text.split()[-1] in " ".join(["open", *lines]) else -3

    return scripted(logprob=logprob)


def test_one_step_down_a_corridor_on_paper():
    # Each goal's belief names one of three options, which then has e² times the odds of the others.
    toward, away = (0.94 * odds / (math.exp(2) + 2) + 0.01 for odds in (math.exp(2), 1))
    estimate = watched(Bayes(lapse=0.06, switch=0, policy="lm", lm=echoing()), corridor(), [[2]])
    assert estimate.goals.tolist() == pytest.approx([toward / (toward + away), away / (toward + away)])


def test_a_model_with_no_opinion_leaves_the_prior():
    mind = Bayes(policy="lm", lm=scripted(logprob=lambda prompt, text: -1))
    estimate = watched(mind, corridor(), [[2], [2], [5]])
    assert estimate.goals.tolist() == pytest.approx([0.5, 0.5])


def test_grouped_particles_agree_with_enumeration():
    problem = task_with("cupboard", ["mug"])
    steps = ["navigate cupboard, explore kitchen", "open, explore kitchen", "pick mug"]
    views = [played(problem, *steps[:tick]).view(1) for tick in range(len(steps) + 1)]
    mind = Bayes(lapse=1e-5, switch=0, particles=24_000, policy="lm", calls=1000, lm=echoing())
    mind.reset(problem.briefing(1), np.random.default_rng(0))
    for view in views:
        mind.observe(view)
    *_, exact = exact_posteriors(views, StandIn(problem.briefing(1), echoing()).costs_toward_all)
    assert np.abs(mind.estimate().goals - exact).sum() / 2 <= 0.04
    assert np.abs(exact - 1 / len(GOALS)).sum() / 2 > 0.2


def test_a_tick_costs_a_call_for_each_goal_and_only_so_many_more():
    episode, model = Lineup(load_scenario("household/chores"), assistant="random").episode(0), echoing()
    mind, counts = Bayes(particles=576, policy="lm", calls=10, lm=model), []
    mind.reset(episode.task.briefing(1), np.random.default_rng(0))
    for _ in range(8):
        mind.observe(episode.view(1))
        counts.append(model.usage.calls)
        episode.step()
    assert 36 <= np.diff(counts).max() <= 36 + 10


def test_thinning_keeps_each_goals_weight_and_each_particles_on_average():
    goals, weights = np.array([0, 0, 0, 0, 0, 1, 1]), np.array([0.3, 0.05, 0.1, 0.15, 0.1, 0.2, 0.1])
    choices = dict(zip([0, 1, 2, 3, 5, 6], "aabcde", strict=True))  # Particle 4 is in the middle of a walk.
    rng, outcomes = np.random.default_rng(0), []
    for _ in range(1500):
        asked, after = thinned(choices, goals, weights, 2, rng)
        assert Counter(choice in "abc" for choice in set(asked.values())) == {True: 2, False: 1}
        assert set(np.flatnonzero(after)) == {*asked, 4}
        outcomes.append(after)
    assert np.allclose(np.array(outcomes) @ (goals == 0), 0.7)
    assert np.mean(outcomes, axis=0) == pytest.approx(weights, abs=0.012)


@pytest.mark.parametrize(
    "scenario", ["construction/pair", "household/moved", "household/snack", "household/rival,rooms=3", None]
)
def test_it_keeps_the_contract_in_every_world(scenario, pantry):
    check_mind(
        Bayes(branches=8, particles=8, policy="lm", lm=echoing()), scenario or pantry, seeds=1, steps=3
    )


def test_an_option_that_begins_another_is_closed_off():
    choice = Choice((), ("take mug", "take mug 2", "wait"), (1, 2, 0))
    assert continuations(choice) == [" take mug.", " take mug 2", " wait"]


def test_the_batched_kernel_never_stands_in_for_the_model():
    assert plain_model(Bayes(policy="lm", lm=echoing()), corridor().briefing(None)) is None


def test_it_refuses_what_it_cannot_work_with():
    with pytest.raises(InputError, match="policy=lm needs a language model"):
        Bayes(policy="lm")
    with pytest.raises(InputError, match="needs the log-probabilities"):
        Bayes(policy="lm", lm=scripted(logprobs="none"))
    crowded = task(["0g"], *(gather("green", count, 0, 0) for count in range(1001)))
    with pytest.raises(InputError, match="at most 1,000"):
        Bayes(policy="lm", lm=echoing()).reset(crowded.briefing(None), np.random.default_rng(0))
