from dataclasses import dataclass, replace

import numpy as np
import pytest

from otherminds import Estimate, InputError, load_scenario
from otherminds.sim.agent import Idle
from otherminds.tom.bayes import Bayes
from otherminds.tom.watcher import Watcher
from tests.grids import gather, task

PROBLEM = task(["..g.0.b.."], gather("green", 1, 0, 0), gather("blue", 1, 8, 0))
STAY, RIGHT, LEFT, INTERACT = 0, 1, 2, 5


@dataclass
class Says:
    answer: object

    def reset(self, briefing, rng):
        pass

    def observe(self, view):
        pass

    def estimate(self):
        return self.answer


def watching(mind):
    watcher = Watcher(mind)
    watcher.reset(PROBLEM.briefing(None), np.random.default_rng(0))
    watcher.observe(PROBLEM.world.view(PROBLEM.start, None))
    return watcher


def test_goals_alone_give_hypotheses_and_a_next_action():
    estimate = watching(Says(Estimate(goals=[1, 9]))).estimate()
    assert [(hypothesis.goal, p) for hypothesis, p in estimate.best(2)] == [
        (PROBLEM.goals[1], 0.9),
        (PROBLEM.goals[0], 0.1),
    ]
    assert estimate.next_action.argmax() == RIGHT
    assert estimate.next_action.sum() == pytest.approx(1)


def test_a_next_action_alone_gives_the_goals_that_agree_with_it():
    estimate = watching(Says(Estimate(next_action=np.eye(6)[LEFT]))).estimate()
    assert estimate.goals[0] > 0.9
    assert estimate.next_action[LEFT] == 1


def test_a_next_action_that_no_goal_explains_leaves_the_prior(pantry):
    world = load_scenario(pantry).world
    problem = replace(load_scenario(pantry).task(0), start=world.starts[0])
    state, watcher = problem.start, Watcher(Says(Estimate(next_action=np.eye(6)[0])))
    watcher.reset(problem.briefing(None), np.random.default_rng(0))
    watcher.observe(world.view(state, None))
    for tick, name in enumerate(["left", "left", "take tea"], 1):  # The last takes two ticks.
        actions = world.actions.index(name), 0
        events, state = world.events(state, actions), world.step(state, actions, None)
        watcher.observe(world.view(state, None, tick, events))
    assert watcher.estimate().goals.tolist() == pytest.approx([1 / 3] * 3)


def test_hypotheses_alone_vote_on_the_next_action():
    class Rests:
        description, goal, belief = "rests", None, None

        def sample(self, rng):
            return PROBLEM.start, Idle()

    estimate = watching(Says(Estimate(hypotheses=[Rests()]))).estimate()
    assert estimate.next_action.tolist() == [1, 0, 0, 0, 0, 0]
    assert estimate.goals.tolist() == [0, 0]


def test_a_rollout_keeps_to_one_story_and_leaves_the_module_as_it_was():
    watcher = watching(Bayes())
    assert watcher.rollout(6, np.random.default_rng(0)) == [RIGHT, RIGHT, INTERACT] * 2
    assert watcher.estimate().goals.tolist() == pytest.approx([0.5, 0.5])


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ([0.5, 0.5], "returned list"),
        (Estimate(), "is empty"),
        (Estimate(goals=[1]), "Give 2 numbers"),
        (Estimate(goals=[-1, -2]), "not logs"),
        (Estimate(goals=[np.nan, 1]), "not finite"),
        (Estimate(goals={"a": 1}), "has a dict"),
        (Estimate(hypotheses=["wants green"]), "has a str as a hypothesis"),
    ],
)
def test_a_bad_estimate_names_the_module_and_the_fix(answer, words):
    with pytest.raises(InputError, match=f"Says at tick 0 .*{words}"):
        watching(Says(answer)).estimate()
