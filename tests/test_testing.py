"""The contract checks pass what is sound, and catch what isn't."""

import random
from dataclasses import replace

import numpy as np
import pytest

from otherminds import Estimate, Task, World, load_scenario, plugins
from otherminds.testing import check_agent, check_mind, check_scenario, check_world
from tests.grids import Fixed, gather, task
from tests.models import scripted

PAIR = "construction/pair"
ONE_FOR_EACH_WORLD = ("construction/gather", "household/moved", "examples/pantry.py:Breakfast")


def steps_to_watch(mind, scenario):
    """Each module watches a whole episode in each world, and each scenario is watched to its end."""
    if mind == "llm":
        return 6
    to_the_end = mind == ("programs" if scenario.endswith(("routine", "scripts")) else "bayes")
    return 200 if to_the_end or scenario in ONE_FOR_EACH_WORLD else 10


@pytest.mark.parametrize(
    "scenario", [*plugins.SCENARIO.built_in, "examples/workshop.yaml", "examples/pantry.py:Breakfast"]
)
def test_every_scenario_keeps_the_contract_with_every_mind(scenario, root, monkeypatch):
    monkeypatch.chdir(root)
    made = load_scenario(scenario)
    if scenario != "construction/scripts":  # It has nothing to achieve.
        check_scenario(made)
    check_world(made)
    for mind in [*plugins.MIND.built_in, "examples/tally.py:Tally"]:
        if mind == "neural":  # It needs a network for each world, and its own tests make them.
            continue
        spec = mind + ",budget=2000" * (mind in ("programs", "mixture"))
        check_mind(spec, made, seeds=1, steps=steps_to_watch(mind, scenario), lm=scripted())


@pytest.mark.parametrize(
    ("role", "name"),
    [
        *(("person", name) for name in plugins.PERSON.built_in),
        *(("assistant", name) for name in plugins.ASSISTANT.built_in),
    ],
)
def test_every_agent_keeps_the_contract(role, name):
    check_agent(name, "construction/routine" if name == "habit" else PAIR, role=role)


class Careless:
    """Keeps state across episodes, and draws from a generator of its own."""

    seen = 0

    def reset(self, briefing, rng):
        self.goals = len(briefing.goals)

    def observe(self, view):
        self.seen += 1

    def estimate(self):
        return Estimate(goals=np.arange(self.goals) + self.seen)

    def act(self, view):
        return random.randrange(6)


def test_state_that_survives_a_reset_is_caught():
    with pytest.raises(AssertionError, match="Start afresh"):
        check_mind(Careless, PAIR)


@pytest.mark.parametrize("memory", [None, {"goals": []}, {"version": 1, "goals": np.ones(2)}])
def test_a_memory_that_cannot_be_stored_is_caught(memory):
    class Hoarder(Careless):
        def observe(self, view):
            self.seen = 1

        def memory(self):
            return memory

    with pytest.raises(AssertionError, match="`memory` must give"):
        check_mind(Hoarder, PAIR, steps=1)


def test_a_private_generator_is_caught():
    with pytest.raises(AssertionError, match="One seed gave two episodes"):
        check_agent(Careless, PAIR)


def test_a_task_that_cannot_be_done_is_caught():
    with pytest.raises(AssertionError, match="didn't finish"):
        check_scenario(Fixed(replace(task(["0g..1."], gather("green", 1, 5, 0)), limit=2)))


def test_a_mask_that_gives_away_the_state_is_caught():
    class Leaky(World):
        actions, starts = ("wait", "push"), (0,)

        def step(self, state, actions, rng):
            return 1 - state

        def achieved(self, state, goal):
            return False

        def perceive(self, state, agent):
            return None

        def legal(self, state, agent):
            return [True, state == 1]

    with pytest.raises(AssertionError, match="can't perceive"):
        check_world(Fixed(Task(Leaky(), 0, ("out",), "out", 5)))
