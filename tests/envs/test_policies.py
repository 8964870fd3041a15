"""`as_agent`: in an episode, a policy meets just what it met in the environment."""

import copy

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

import otherminds
from otherminds.agents.lineup import Lineup
from otherminds.envs import as_agent, with_errands, with_tom
from otherminds.scenarios import load_scenario

GATHER, CHORES, PANTRY = "construction/gather", "household/chores", "examples/pantry.py:Breakfast"


class Diarist:
    """A policy with a state, which notes all that it is given."""

    def reset(self):
        self.given, self._rng = [], np.random.default_rng(0)

    def __call__(self, observation, mask):
        self.given.append(copy.deepcopy((observation, mask)))
        return self._rng.choice(np.flatnonzero(mask))


def stay(observation, mask):
    return 0


@pytest.mark.parametrize(
    ("scenario", "form", "wrap"),
    [
        (f"{GATHER},limit=30", "flat", with_tom),
        ("construction/pair,limit=3", "pixels", with_tom),
        (f"{CHORES},limit=25", "structured", lambda env: with_tom(env, "bayes,particles=8")),
        (PANTRY, "flat", lambda env: env),
        (f"{GATHER},limit=30", "flat", lambda env: with_tom(with_errands(env))),
        (f"{CHORES},limit=40", "flat", with_errands),
        (PANTRY, "flat", lambda env: with_errands(with_tom(env))),
    ],
)
def test_both_seats_get_what_the_environment_gives(scenario, form, wrap):
    env = wrap(otherminds.parallel_env(scenario, observation=form))
    trained = {name: Diarist() for name in env.possible_agents}
    for policy in trained.values():
        policy.reset()
    seen, infos = env.reset(seed=4)
    while env.agents:
        actions = {name: trained[name](seen[name], infos[name]["action_mask"]) for name in env.agents}
        seen, *_, infos = env.step(actions)
    person, assistant = Diarist(), Diarist()
    lineup = Lineup(load_scenario(scenario), as_agent(person, env), as_agent(assistant, env))
    lineup.episode(0).step()
    lineup.episode(4).run()
    assert data_equivalence(person.given, trained["person"].given, exact=True)
    assert data_equivalence(assistant.given, trained["assistant"].given, exact=True)


def test_a_person_can_be_left_alone_and_sees_no_assistant():
    env, person = otherminds.parallel_env(GATHER, observation="structured"), Diarist()
    expected = env.reset(seed=0)[0]["person"]
    expected["grid"][-1] = 0
    Lineup(load_scenario(GATHER, limit=5), as_agent(person, env), "none").episode(0).run()
    assert data_equivalence(person.given[0][0], expected, exact=True)
    assert person.given[1][0]["last_action"].sum(axis=1).tolist() == [1, 0]


def test_probabilities_are_drawn_from_among_the_legal_actions_by_the_seed():
    agent = as_agent(lambda observation, mask: np.ones(6), otherminds.vector_env(GATHER))
    lineup = Lineup(load_scenario(GATHER, limit=40), assistant=agent)
    episode = lineup.episode(0)
    while not episode.over:
        legal = episode.world.legal(episode.state, 1)
        episode.step()
        assert legal[episode.history[-1][1]]
    assert len({actions[1] for actions in episode.history}) >= 4
    assert lineup.episode(0).run().history == episode.history


@pytest.mark.parametrize("reply", [6, -1, 1.0, None, "up", [0.5, 0.5], [-1.0] * 6, [np.nan] * 6])
def test_a_reply_that_is_no_action_is_refused(reply):
    agent = as_agent(lambda observation, mask: reply, otherminds.gym_env(GATHER))
    with pytest.raises(otherminds.InputError, match="Return an action from 0 to 5"):
        Lineup(load_scenario(GATHER), assistant=agent).episode(0).step()


@pytest.mark.parametrize(
    ("scenario", "why"),
    [
        (CHORES, "world was construction in training, but is household"),
        ("construction/pair", "candidate goals was 16 in training, but is 28"),
        (f"{GATHER},size=14", r"'grid' was \(8, 12, 12\) in training, but is \(8, 14, 14\)"),
    ],
)
def test_a_policy_that_does_not_fit_says_why(scenario, why):
    with pytest.raises(otherminds.InputError, match=why):
        Lineup(load_scenario(scenario), assistant=as_agent(stay, otherminds.gym_env(GATHER))).episode(
            0
        ).step()


def test_other_libraries_wrappers_are_looked_through_unless_they_change_what_a_policy_gets():
    env = gymnasium.wrappers.RecordEpisodeStatistics(with_tom(otherminds.gym_env(GATHER)))
    assert as_agent(stay, env).senses.tom == "bayes"
    with pytest.raises(otherminds.InputError, match="NormalizeObservation changes observations"):
        as_agent(stay, gymnasium.wrappers.NormalizeObservation(env))
    with pytest.raises(otherminds.InputError, match="no environment of otherminds"):
        as_agent(stay, gymnasium.make("CartPole-v1"))
