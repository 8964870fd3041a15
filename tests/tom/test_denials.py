"""Corrections, from the episode to the estimate."""

import numpy as np
import pytest

from otherminds import Estimate, InputError
from otherminds.agents.lineup import Lineup
from otherminds.scenarios import load_scenario
from otherminds.sim.episode import Episode
from otherminds.tom.bayes import Bayes
from otherminds.tom.watcher import Watcher
from tests.grids import gather, task
from tests.tom.test_watcher import LEFT, RIGHT, STAY, Says

WEST, EAST, FAR_EAST = gather("green", 1, 0, 0), gather("blue", 1, 14, 0), gather("red", 1, 15, 0)
CORRIDOR = task(["..g.....0.b.r..."], WEST, EAST, FAR_EAST)


def following(mind, problem=CORRIDOR, observer=None):
    episode, watcher = Episode(problem, 0, {}), Watcher(mind)
    watcher.reset(problem.briefing(observer), np.random.default_rng(0))
    return episode, watcher


def walk(episode, watcher, *actions):
    for action in actions:
        episode.step({0: action})
        watcher.observe(episode.view(None))


def test_a_denial_costs_no_step_and_is_in_one_ticks_views():
    episode = Episode(CORRIDOR, 0, {})
    episode.step({0: STAY})
    episode.deny(EAST)
    episode.deny(EAST)
    assert (episode.tick, episode.denials, episode.view(None).denied) == (1, [(1, EAST)], (EAST,))
    episode.step({0: STAY})
    assert (episode.denials, episode.view(None).denied) == ([(1, EAST)], ())
    with pytest.raises(InputError, match="candidate goals"):
        episode.deny("world peace")


@pytest.mark.parametrize("scenario", ["construction/gather", "household/chores", "pantry"])
def test_bayes_shares_a_denied_goals_probability_among_the_rest(scenario, pantry):
    problem = load_scenario(pantry if scenario == "pantry" else scenario).task(0)
    episode, watcher = following(Bayes(), problem, 1)
    episode.deny(problem.goals[0])
    watcher.observe(episode.view(1))
    prior = problem.briefing(1).prior
    assert watcher.mind.estimate().goals == pytest.approx([0, *prior[1:] / prior[1:].sum()])


def test_a_denied_goal_comes_back_if_the_person_then_heads_for_it():
    episode, watcher = following(Bayes())
    episode.deny(WEST)
    watcher.observe(episode.view(None))
    walk(episode, watcher, RIGHT)
    assert watcher.estimate().goals[0] < 0.01
    walk(episode, watcher, *[LEFT] * 6)
    assert watcher.estimate().goals[0] > 0.9


def test_a_denial_outweighs_any_certainty():
    episode, watcher = following(Bayes(switch=0))
    watcher.observe(episode.view(None))
    walk(episode, watcher, *[LEFT] * 5)
    watcher.deny(WEST)
    assert watcher.estimate().goals[0] == 0
    assert watcher.estimate().next_action.argmax() == RIGHT
    walk(episode, watcher, STAY)
    assert watcher.mind.estimate().goals[0] < 1e-9


def test_showing_a_denial_early_changes_nothing_that_the_helper_does():
    def history(shown):
        lineup = Lineup(load_scenario("construction/pair"))
        episode = lineup.episode(0)
        episode.step()
        wrong = next(goal for goal in episode.task.goals if goal != episode.goal)
        episode.deny(wrong)
        if shown:
            lineup.assistant.watcher.deny(wrong)
        episode.step()
        assert lineup.assistant.decision.estimate.goals[episode.task.goals.index(wrong)] < 1e-9
        return episode.run().history

    assert history(shown=True) == history(shown=False)


@pytest.mark.parametrize(
    ("answer", "expected"),
    [(Estimate(goals=[6, 3, 1]), [0, 0.75, 0.25]), (Estimate(goals=[1, 0, 0]), [0, 0.5, 0.5])],
    ids=["has other guesses", "has none"],
)
def test_a_module_that_knows_nothing_of_denials_is_corrected_for_good(answer, expected):
    episode, watcher = following(Says(answer))
    episode.deny(WEST)
    watcher.observe(episode.view(None))
    walk(episode, watcher, LEFT, LEFT)
    assert watcher.estimate().goals == pytest.approx(expected)
    assert watcher.estimate().best(1)[0][0].goal == EAST


@pytest.mark.parametrize("mind", [Bayes(), Says(Estimate(goals=[1, 1, 1]))], ids=["bayes", "plug-in"])
def test_denying_every_goal_still_leaves_a_distribution(mind):
    episode, watcher = following(mind)
    for goal in CORRIDOR.goals:
        episode.deny(goal)
    watcher.observe(episode.view(None))
    assert watcher.estimate().goals.sum() == pytest.approx(1)
