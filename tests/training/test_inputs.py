"""What trained models read. A checkpoint means nothing once that changes, so each has a version."""

import hashlib
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

import otherminds
from otherminds.agents.learned.legend import INPUTS, Legend
from otherminds.agents.learned.maps import first_map, read_map
from otherminds.agents.lineup import Lineup
from otherminds.experiments.weak_to_strong.decisions import decisions
from otherminds.scenarios import load_scenario
from otherminds.sim.cues.worlds import lookout_of
from otherminds.sim.narrators import narrator_of
from otherminds.tom.bayes import prompts

GATHER, CHORES = "construction/gather", "household/chores"
ADVICE = "If the numbers mean something new, raise the version, and honour or migrate older checkpoints."


def digest(parts):
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:8]


def rounded(array):
    return np.rint(np.asarray(array, float) * 997).astype(int).tolist()


@pytest.mark.parametrize(("scenario", "expected"), [(GATHER, (1, "01c26b33")), (CHORES, (1, "33ad2ac1"))])
def test_a_policys_inputs_are_those_of_their_version(scenario, expected):
    env = otherminds.gym_env(scenario)
    seen = np.array([env.reset(seed=0)[0], *(env.step(0)[0] for _ in range(12))])
    layout = first_map(env.senses.shapes.values(), 2)
    read = read_map(layout, seen, np.ones(len(seen), np.int64), 32) if layout else ()
    assert (INPUTS, digest([rounded(part) for part in (seen, *read)])) == expected, ADVICE


@pytest.mark.parametrize(
    ("scenario", "expected"),
    [(GATHER, ("construction 1", "20d7c6a0")), (CHORES, ("household 1", "2f3cdfa7"))],
)
def test_cues_are_those_of_their_version(scenario, expected):
    episode = Lineup(load_scenario(scenario), driven=(1,)).episode(0)
    lookout, seen = lookout_of(episode.world, episode.task.briefing(1)), []
    for _ in range(12):
        seen += map(rounded, lookout.read(episode.view(1))[:4])
        episode.step({1: 0})
    assert (lookout.name, digest(seen)) == expected, ADVICE


@pytest.mark.parametrize(("scenario", "expected"), [(GATHER, (1, "d05e69ec")), (CHORES, (1, "1f316d9e"))])
def test_prompts_are_those_of_their_version(scenario, expected):
    episode = Lineup(load_scenario(scenario), assistant="none").episode(0)
    narrator = narrator_of(episode.world, 0)
    choices = [narrator(belief, goal) for belief, goal, _ in islice(decisions(episode), 8)]
    words = [(prompts.prompt_for(choice), prompts.continuations(choice)) for choice in choices]
    assert (prompts.VERSION, digest(words)) == expected, ADVICE


def test_goals_that_differ_from_task_to_task_are_not_held_against_a_policy():
    class Shuffled:
        def task(self, seed):
            task = load_scenario(GATHER).task(seed)
            return replace(task, goals=task.goals[:: 1 if seed % 2 else -1])

    legend, task = Legend.of(Shuffled(), errands=True), Shuffled().task(0)
    assert (legend.goals, legend.errands, legend.actions[1]) == (None, None, "right")
    legend.admit(task.world, task.goals)
