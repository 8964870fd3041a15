"""`ngram` and `cloning` copy what they have seen, remember it, and can be frozen."""

import json
import subprocess
import sys

import numpy as np
import pytest

from otherminds import plugins
from otherminds.agents.lineup import Lineup
from otherminds.errors import InputError
from otherminds.scenarios import load_scenario
from otherminds.sim.construction.rules import ACTIONS
from otherminds.sim.episode import Episode
from otherminds.tom.watcher import Watcher
from tests.grids import gather, task

both = pytest.mark.parametrize("tom", ["ngram", "cloning"])
PACING = "right right left left " * 5


def watched(tom, rows, moves, memory=None, freeze_at=None):
    episode = Episode(task(rows, gather("red", 1, 0, 0)), 0, {})
    watcher = Watcher(plugins.make(plugins.MIND, tom))
    watcher.reset(episode.task.briefing(None, memory=memory), np.random.default_rng(0))
    watcher.observe(episode.view(None))
    for tick, move in enumerate(moves.split()):
        if tick == freeze_at:
            watcher.mind.freeze()
        episode.step({0: ACTIONS.index(move)})
        watcher.observe(episode.view(None))
    return watcher


def rollout(watcher, steps):
    return " ".join(ACTIONS[action] for action in watcher.rollout(steps, np.random.default_rng(0)))


@both
def test_it_goes_on_as_the_person_did(tom):
    assert rollout(watched(tom, ["0.."], PACING), 6) == "right right left left right right"


@both
def test_what_it_learnt_carries_to_another_map_through_json(tom):
    memory = json.loads(json.dumps(watched(tom, ["0.."], PACING).mind.memory()))
    assert rollout(watched(tom, ["####", "0..#"], "", memory), 4) == "right right left left"


@both
def test_frozen_it_learns_no_more(tom):
    moves = PACING + "interact " * 12
    frozen, learning = (watched(tom, ["0.."], moves, freeze_at=tick) for tick in (20, None))
    interact = ACTIONS.index("interact")
    assert frozen.estimate().next_action[interact] < 0.1 < 0.5 < learning.estimate().next_action[interact]
    assert frozen.mind.memory() == watched(tom, ["0.."], PACING).mind.memory()


def test_ngram_prefers_what_was_done_last_but_outlasts_one_slip():
    assert rollout(watched("ngram", ["0."], "right left stay right left right left stay"), 1) == "right"
    assert rollout(watched("ngram,fading=0", ["0"], "stay " * 9 + "interact " * 5), 1) == "interact"
    assert rollout(watched("ngram", ["0.."], PACING + "up " + PACING[:21]), 4) == "right right left left"


@both
def test_memory_is_bounded(tom):
    first = watched(f"{tom},capacity=6", ["0.."], PACING).mind.memory()
    second = watched(f"{tom},capacity=6", ["0.."], "right right left left", first).mind.memory()
    assert [len(episode["choices"]) for episode in second["episodes"]] == [2, 4]


@both
@pytest.mark.parametrize(
    ("memory", "message"),
    [
        ({"version": 2}, "version 2"),
        ({"version": 1, "episodes": 3}, "damaged"),
        ({"version": 1, "episodes": [{"actions": [], "choices": [["up", False, "z", ""]]}]}, "damaged"),
    ],
)
def test_a_bad_memory_is_refused(tom, memory, message):
    with pytest.raises(InputError, match=message):
        watched(tom, ["0.."], "", memory)


def test_in_a_house_it_notes_only_choices():
    episode = Lineup(load_scenario("household/chores"), "rational,rationality=100", "none").episode(0)
    mind, chosen = plugins.make(plugins.MIND, "ngram"), []
    mind.reset(episode.task.briefing(None), np.random.default_rng(0))
    mind.observe(episode.view(None))
    while not episode.over:
        free = episode.world.busy(episode.state, 0) is None
        episode.step()
        mind.observe(episode.view(None))
        chosen += [episode.world.actions[episode.history[-1][0]]] * free
    assert [action for action, *_ in mind.memory()["episodes"][0]["choices"]] == chosen
    assert len(chosen) < episode.tick


def test_without_torch_cloning_gives_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(InputError, match="extra 'learn'"):
        plugins.make(plugins.MIND, "cloning")


def test_torch_is_loaded_only_when_it_is_used():
    code = "import sys, otherminds, otherminds.tom.imitation; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
