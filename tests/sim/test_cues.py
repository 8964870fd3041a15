"""What each world's lookout says, on tasks small enough to work out on paper."""

import numpy as np
import pytest

from otherminds.agents.lineup import Lineup
from otherminds.scenarios import load_scenario
from otherminds.sim.construction.goals import Pair, Visit, Zone
from otherminds.sim.construction.rules import INTERACT, LEFT, RIGHT
from otherminds.sim.cues.lookout import ACCOUNTS, AS_SHOWN, IGNORANT, INFORMED
from otherminds.sim.cues.worlds import lookout_of
from otherminds.sim.episode import Episode
from otherminds.sim.view import ASSISTANT, PERSON
from tests.grids import gather, task

BLOCK, PLACE = 1, 17
"""The columns of Construction's distances to the nearest wanted block and place, in twelfths."""


def last_cues(episode, steps, observer=None):
    lookout = lookout_of(episode.world, episode.task.briefing(observer))
    cues = lookout.read(episode.view(observer))
    for step in steps:
        episode.step(step)
        cues = lookout.read(episode.view(observer))
    return cues


def walked(rows, goals, *actions):
    return last_cues(Episode(task(rows, *goals), 0, {}), [{PERSON: action} for action in actions])


def test_distances_are_to_what_each_goal_names_and_ignore_walls():
    goals = gather("green", 1, 0, 0), gather("blue", 1, 6, 0)
    cues = walked([".g#0..b", "......."], goals)
    assert 12 * cues.goals[0, [BLOCK, PLACE]] == pytest.approx([2, 3])
    assert cues.goals[1, BLOCK] == 2  # The one blue block is in its place, so none is wanted.


def test_a_pair_s_place_is_beside_the_other_colour_and_a_visit_s_is_its_zone():
    cues = walked(["0g...b"], (Pair("green", "blue"), Visit(Zone("door", 3, 0, 1, 1))), RIGHT, INTERACT)
    assert 12 * cues.goals[:, PLACE] == pytest.approx([3, 2])


def test_mirrored_goals_have_the_same_cues_and_mirrored_roles():
    goals = gather("green", 1, 0, 0), gather("blue", 1, 6, 0)
    right, left = (walked([".g.0.b."], goals, move) for move in (RIGHT, LEFT))
    assert np.array_equal(right.goals, left.goals[::-1])
    assert not np.array_equal(*right.goals)
    assert right.roles[1, RIGHT] == left.roles[0, LEFT] != right.roles[0, RIGHT]


@pytest.mark.parametrize("witnessed", [False, True])
def test_one_who_missed_the_move_is_accounted_for_by_what_they_were_shown(witnessed):
    episode = Lineup(load_scenario("household/moved", witnessed=witnessed), None, "random").episode(1)
    accounts = last_cues(episode, [{}] * len(episode.task.opening), ASSISTANT).accounts
    solver, belief = episode.world.solver, episode.view(PERSON).percept
    [fitting] = accounts.fitting(0, episode.state, belief)
    assert (fitting[IGNORANT], fitting[INFORMED], fitting[AS_SHOWN]) == (False, witnessed, True)

    state, supposed = accounts.situation(0, np.array([AS_SHOWN]), np.random.default_rng(0))
    assert solver.whereabouts(supposed, "keys") == solver.whereabouts(belief, "keys")
    assert episode.world.perceive(state, ASSISTANT) == episode.view(ASSISTANT).percept


def test_in_a_plain_world_the_accounts_range_from_knowing_nothing_to_everything(pantry):
    episode = Lineup(load_scenario(pantry), None, "random").episode(0)
    accounts, solver = last_cues(episode, [], ASSISTANT).accounts, episode.world.solver
    beliefs = [accounts.situation(0, np.array([a]), np.random.default_rng(0))[1] for a in range(ACCOUNTS)]
    assert [len(solver.possibilities(belief)) for belief in beliefs] == [8, 1, 8]  # Two places for 3 things.
