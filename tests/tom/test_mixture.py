"""`mixture` leans to whichever of its modules predicts the person."""

import json

import numpy as np
import pytest

from otherminds.agents.lineup import Lineup
from otherminds.errors import InputError
from otherminds.scenarios import load_scenario
from otherminds.tom.bayes import Bayes
from otherminds.tom.mixture import Mixture
from otherminds.tom.watcher import Watcher
from tests.routines import foreseen, watched

TOM = "mixture,budget=100000"


def followed(mind, scenario, steps):
    episode = Lineup(load_scenario(scenario), assistant="none").episode(0)
    watcher = Watcher(mind)
    watcher.reset(episode.task.briefing(None), np.random.default_rng(0))
    watcher.observe(episode.view(None))
    while episode.tick < steps:
        episode.step()
        watcher.observe(episode.view(None))
    return watcher


def test_a_planner_is_read_by_bayes():
    mixed, plain = (followed(mind, "construction/gather", 12) for mind in (Mixture(budget=100_000), Bayes()))
    assert mixed.mind.weights[0] > 0.9
    assert mixed.estimate().best(1)[0][0].description == plain.estimate().best(1)[0][0].description


def test_a_creature_of_habit_is_read_by_programs_and_remembered_as_one():
    watcher = watched(["0...."], "RRRRLLLL" * 3, TOM)
    assert watcher.estimate().best(1)[0][0].description.startswith("repeats")
    memory = json.loads(json.dumps(watcher.mind.memory()))
    assert memory["habit"] > 0.9 and memory["goals"]
    assert foreseen(watched(["0.."], "", TOM, memory), 6) == "RRLLRR"
    with pytest.raises(InputError, match="isn't a chance"):
        watched(["0.."], "", TOM, memory | {"habit": 7})


def test_the_weights_follow_bayes_rule():
    before, after = (watched(["0...."], moves, f"{TOM},switch=1e-12").mind for moves in ("RR", "RRR"))
    odds = before.weights * [part.next_action[1] / np.sum(part.next_action) for part in before._parts]
    assert after.weights == pytest.approx(odds / odds.sum())
