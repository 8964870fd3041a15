"""`auto` starts small, and grows only when it is surprised."""

import numpy as np
import pytest

from otherminds.agents.lineup import Lineup
from otherminds.scenarios import load_scenario
from otherminds.testing import check_mind
from otherminds.tom.auto import Auto
from otherminds.tom.auto.models import BELIEF, CHANGE_OF_GOAL, RATIONALITY
from otherminds.tom.bayes import Bayes
from otherminds.tom.watcher import Watcher


def followed(mind, person, seed, steps=100):
    episode = Lineup(load_scenario("construction/gather"), person, "none").episode(seed)
    watcher = Watcher(mind)
    watcher.reset(episode.task.briefing(None), np.random.default_rng(0))
    watcher.observe(episode.view(None))
    while not episode.over and episode.tick < steps:
        episode.step()
        watcher.observe(episode.view(None))
    return watcher


@pytest.mark.parametrize(("scenario", "steps"), [("construction/gather", 40), ("household/moved", 14)])
def test_it_keeps_the_contract(scenario, steps):
    check_mind(Auto(window=8), scenario, seeds=1, steps=steps)


def test_a_person_who_does_as_expected_leaves_the_model_at_its_smallest():
    ours, smallest = (
        followed(mind, "rational", 0, 12) for mind in (Auto(), Bayes(2, switch=0, beliefs=False))
    )
    assert ours.mind.growth == []
    assert ours.estimate().goals == pytest.approx(smallest.estimate().goals)


@pytest.mark.parametrize(
    ("person", "variable"), [("noisy,epsilon=0.5", RATIONALITY), ("fickle", CHANGE_OF_GOAL)]
)
def test_a_surprising_person_adds_the_variable_that_explains_them(person, variable):
    minds = [followed(Auto(), person, seed).mind for seed in range(4)]
    assert sum(variable in mind.model for mind in minds) >= 2
    assert all(growth.surprise.startswith("they chose") for mind in minds for growth in mind.growth)


@pytest.mark.parametrize("witnessed", [False, True])
def test_belief_is_added_only_if_the_person_missed_the_move(witnessed):
    lineup = Lineup(load_scenario(f"household/moved,witnessed={witnessed}"), tom=Auto())
    episode = lineup.episode(1)
    while episode.tick <= len(episode.task.opening):
        episode.step()
    assert (BELIEF in lineup.mind.model) == (not witnessed)
    [(best, _)] = lineup.assistant.decision.estimate.best(1)
    supposed = next(iter(episode.world.solver.whereabouts(best.belief, "keys")))
    assert (supposed == lineup.mind.estimate().perspectives.thinks("keys")) == witnessed


def test_its_memory_of_goals_serves_bayes_too():
    watcher = followed(Auto(), "rational", 0)
    memory = watcher.mind.memory()
    assert max(memory["goals"], key=memory["goals"].get) == str(watcher.estimate().best(1)[0][0].goal)
    assert memory["rationality"] == {}
