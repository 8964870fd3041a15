import json

import numpy as np
import pytest

from otherminds.experiments import food_trucks
from otherminds.experiments.workers.pool import Pool
from otherminds.scenarios.household.trucks import AT_B, TRUCKS, Town
from otherminds.sim.episode import Episode
from otherminds.tom.bayes import Bayes


def test_the_quoted_means_are_the_published_ones(outside_data):
    published = json.loads((outside_data / "food-trucks.json").read_text(encoding="utf-8"))["trials"]
    endings = {"straight to A": "straight to A", "looks, and stops": "stops there"}
    for trial, theirs in zip(food_trucks.TRIALS, published, strict=True):
        assert (trial.number, trial.at_b) == (theirs["trial"], theirs["at_b"] or "none")
        assert theirs["path"].endswith(endings.get(trial.path, trial.path[-1]))
        assert dict(zip(TRUCKS, trial.desires, strict=True)) == theirs["desire"]
        assert dict(zip(AT_B, trial.beliefs, strict=True)) == theirs["initial_belief"]


def test_the_model_correlates_with_people():
    fit = food_trucks.fit(Pool(workers=0), lambda done, total: None)
    assert fit.r.min() >= 0.9
    assert (fit.held_out <= fit.r + 0.01).all()


@pytest.mark.parametrize(
    ("path", "ticks"),
    [
        ("straight to A", 7 + 1),
        ("looks, and stops", 10),
        ("looks, then B", 23 + 1),
        ("looks, then A", 10 + 1 + 3 + 2 + 1),
    ],
)
def test_the_map_has_the_distances_that_it_states(path, ticks):
    assert len(Town(8).walk("lebanese", "none", path)[1]) == ticks


def test_the_enumeration_is_what_bayes_infers_when_it_watches():
    town, trial = Town(8), food_trucks.TRIALS[0]
    task, actions = town.walk(trial.at_b, "mexican", trial.path)
    episode, mind = Episode(task, 0, {}), Bayes(food_trucks.RATIONALITIES[3], switch=0)
    mind.reset(task.briefing(None), np.random.default_rng(0))
    mind.observe(episode.view(None))
    for joint in actions:
        episode.step(dict(enumerate(joint)))
        mind.observe(episode.view(None))
    exact = food_trucks.likelihoods(town, trial, "mexican")[:, 3]
    assert mind.estimate().goals == pytest.approx(exact / exact.sum())
