"""The contract checks pass what is sound, and catch what isn't."""

import random
from dataclasses import replace

import numpy as np
import pytest

from otherminds import Estimate, Task, World, plugins
from otherminds.testing import check_agent, check_mind, check_scenario, check_world
from tests.grids import Fixed, gather, task
from tests.models import scripted

PAIR = "construction/pair"


@pytest.mark.parametrize(
    "scenario", [*plugins.SCENARIO.built_in, "examples/workshop.yaml", "examples/pantry.py:Breakfast"]
)
def test_every_scenario_keeps_the_contract_with_every_mind(scenario, root, monkeypatch):
    monkeypatch.chdir(root)
    if scenario != "construction/scripts":  # It has nothing to achieve.
        check_scenario(scenario)
    check_world(scenario)
    for mind in [*plugins.MIND.built_in, "examples/tally.py:Tally"]:
        if mind == "neural":  # It needs a network for each world, and its own tests make them.
            continue
        spec = mind + ",budget=2000" * (mind in ("programs", "mixture"))
        check_mind(spec, scenario, seeds=1, steps=6 if mind == "llm" else 200, lm=scripted())


@pytest.mark.parametrize(
    ("role", "name"),
    [
        *(("person", name) for name in plugins.PERSON.built_in),
        *(("assistant", name) for name in plugins.ASSISTANT.built_in),
    ],
)
def test_every_agent_keeps_the_contract(role, name):
    check_agent(name, "construction/routine" if name == "habit" else PAIR, role)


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
