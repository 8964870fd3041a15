from dataclasses import replace

import numpy as np
import pytest

from otherminds.agents.lineup import Lineup
from otherminds.scenarios import load_scenario
from otherminds.sim.view import ASSISTANT
from otherminds.testing import check_mind
from otherminds.tom.asking import Asking
from tests.models import scripted


def repeating(prompt, text):
    """A model that expects the last choice again."""
    return 0 if prompt.rpartition("The person chose: ")[2].startswith(f"{text.rstrip('.')}\n") else -9


def watched(mind, scenario, steps, person=None, memory=None):
    episode = Lineup(load_scenario(scenario), person, "none").episode(0)
    briefing = episode.task.briefing(None)
    mind.reset(replace(briefing, memory=memory), np.random.default_rng(0))
    mind.observe(episode.view(None))
    for _ in range(steps):
        episode.step()
        mind.observe(episode.view(None))
    return episode


@pytest.mark.parametrize("scenario", ["construction/gather", "household/chores", "pantry"])
def test_it_keeps_the_contract_in_every_world(scenario, pantry):
    check_mind(
        Asking(scripted(logprob=repeating)), pantry if scenario == "pantry" else scenario, seeds=1, steps=12
    )


def test_the_model_is_shown_each_scene_with_the_choice_made_in_it_and_its_odds_are_the_estimate():
    lm = scripted(logprob=repeating)
    episode = watched(mind := Asking(lm), "construction/gather", 1)
    world, (action, *_) = episode.world, episode.history[0]
    assert np.argmax(mind.estimate().next_action) == action
    mind.estimate()
    assert lm.usage.calls == 1
    shown = f"{world.describe(episode.task.start)}\nThe person chose: {world.actions[action]}\n\nScene:\n"
    assert shown + world.describe(episode.state) in lm.backend.prompts[0]


def test_the_model_is_shown_only_the_room_that_the_observer_is_in():
    lm, episode = scripted(), Lineup(load_scenario("household/chores"), assistant="random").episode(0)
    mind = Asking(lm)
    mind.reset(episode.task.briefing(ASSISTANT), np.random.default_rng(0))
    mind.observe(episode.view(ASSISTANT))
    mind.estimate()
    scene = lm.backend.prompts[0].partition("Scene:\n")[2].partition("\nWhat does")[0]
    assert sum(not line.startswith(" ") for line in scene.splitlines()) == 1


@pytest.mark.parametrize(
    ("limits", "most"), [({"history": 6}, 6), ({"history": 0}, 0), ({"characters": 300}, 5)]
)
def test_the_prompt_does_not_grow_with_the_episode(limits, most):
    lm = scripted()
    watched(mind := Asking(lm, **limits), "construction/scripts", 40, "left_right")
    mind.estimate()
    assert most // 2 <= lm.backend.prompts[0].count("The person chose") <= most


def test_what_it_saw_is_shown_again_in_the_next_episode():
    lm = scripted()
    watched(mind := Asking(lm), "construction/scripts", 4, "left_right")
    watched(mind, "construction/scripts", 0, "left_right", mind.memory())
    mind.estimate()
    assert lm.backend.prompts[0].partition("Now for this occasion")[0].count("The person chose") == 4
