from typing import NamedTuple

import numpy as np
import pytest

from otherminds import InputError, Task, World
from otherminds.agents.lineup import Lineup
from otherminds.scenarios import load_scenario
from tests.grids import Fixed


class Ice(World):
    """A line of five. A step to the right slips half the time."""

    actions = ("stay", "left", "right")
    starts = (2,)

    def step(self, state, actions, rng):
        move = (0, -1, 1)[actions[0]] * (actions[0] != 2 or rng.random() < 0.5)
        return min(4, max(0, state + move))

    def achieved(self, state, goal):
        return state == {"west": 0, "east": 4}[goal]


def test_costs_are_expected_steps():
    solver = Ice().solver
    costs = solver.costs_toward(["west", "east"], 0)(solver.believe(None, solver.world.view(2, 0)))
    assert costs[0].tolist() == pytest.approx([3, 2, 3.5], abs=0.15)
    assert costs[1].tolist() == pytest.approx([5, 7, 4], abs=1)


def test_a_world_of_rules_and_goals_alone_runs_bayes_and_the_helper():
    scenario = Fixed(Task(Ice(), 2, ("west", "east"), "east", limit=40))
    lineup = Lineup(scenario, assistant="helper,budget=100")
    assert lineup.episode(0).run().success
    assert lineup.assistant.decision.estimate.best(1)[0][0].goal == "east"


def test_a_person_believes_only_what_they_have_seen(pantry):
    world = load_scenario(pantry).world
    state = next(start for start in world.starts if start.things == ("pantry", "cellar", "cellar"))
    belief = world.solver.believe(None, world.view(state, 0))
    assert [p for _, p in world.solver.possibilities(belief)] == pytest.approx([1 / 8] * 8)
    for tick in (1, 2):
        events, state = world.events(state, (1, 0)), world.step(state, (1, 0), None)
        belief = world.solver.believe(belief, world.view(state, 0, tick, events))
    assert {possible.things for possible, _ in world.solver.possibilities(belief)} == {state.things}


@pytest.mark.parametrize("person", ["rational", "noisy", "myopic", "slow", "fickle"])
def test_every_kind_of_person_searches_the_pantry(pantry, person):
    lineup = Lineup(load_scenario(pantry), person, "none")
    assert np.mean([lineup.episode(seed).run().success for seed in range(20)]) >= 0.9


def test_the_helper_helps_in_the_pantry(pantry):
    scenario = load_scenario(pantry)
    alone, helped = (
        sum(Lineup(scenario, assistant=name).episode(seed).run().tick for seed in range(4))
        for name in ("none", "helper,budget=500")
    )
    assert helped < 0.9 * alone


def test_a_goal_that_the_rules_cannot_read_says_so():
    with pytest.raises(InputError, match="achieved fails on the goal 'north', with KeyError"):
        Ice().solver.costs_toward(["north"], 0)


def test_a_world_too_large_to_search_says_so(monkeypatch):
    class Count(NamedTuple):
        value: int

    class Endless(Ice):
        starts = (Count(0),)

        def step(self, state, actions, rng):
            return Count(state.value + 1)

    monkeypatch.setattr("otherminds.sim.search.graph.MOST_TICKS", 1000)
    with pytest.raises(InputError, match="too many to search"):
        _ = Endless().solver
