"""`with_tom`, against modules that are run by hand on the views of the same episodes."""

import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode, SyncVectorEnv

import otherminds
from otherminds.agents.lineup import Lineup
from otherminds.envs import with_tom
from otherminds.scenarios import load_scenario
from otherminds.sim.view import ASSISTANT
from otherminds.tom.bayes import Bayes
from tests.models import scripted

GATHER, CHORES, PANTRY = "construction/gather", "household/chores", "examples/pantry.py:Breakfast"
MODES = AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP


def legal_at_random(masks, rng):
    return np.argmax(masks * (1 + rng.random(masks.shape)), axis=-1)


def assert_close(got, expected):
    if isinstance(expected, dict):
        assert got.keys() == expected.keys()
        got, expected = [got[key] for key in expected], list(expected.values())
    if isinstance(expected, tuple | list) or getattr(expected, "dtype", None) == np.dtype(object):
        for pair in zip(got, expected, strict=True):
            assert_close(*pair)
    elif expected is None:
        assert got is None
    else:
        assert np.shape(got) == np.shape(expected)
        assert np.allclose(got, expected, rtol=1e-5, atol=1e-30)


class Spy:
    """Keeps all that it is shown."""

    shown = []  # noqa: RUF012

    def reset(self, briefing, rng):
        self.goals = len(briefing.goals)
        Spy.shown.append((briefing.agent, briefing.goal, rng.random()))

    def observe(self, view):
        Spy.shown.append(view)

    def estimate(self):
        return otherminds.Estimate(goals=np.ones(self.goals), next_action=None)


def test_the_observation_ends_with_the_estimate_of_the_module():
    env, plain = with_tom(otherminds.gym_env(GATHER)), otherminds.gym_env(GATHER)
    episode, mind = Lineup(load_scenario(GATHER), driven=(ASSISTANT,)).episode(3), Bayes()
    mind.reset(episode.task.briefing(ASSISTANT), np.random.default_rng(0))
    seen, usual = env.reset(seed=3)[0], plain.reset(seed=3)[0]
    for _ in range(20):
        mind.observe(episode.view(ASSISTANT))
        assert_close(seen, np.concatenate([usual, mind.estimate().goals, mind.estimate().next_action]))
        episode.step({ASSISTANT: 0})
        seen, usual = env.step(0)[0], plain.step(0)[0]
    assert seen[-22:-6].argmax() == env.labels()["goal"]


@pytest.mark.parametrize(
    ("scenario", "tom", "compiled", "form", "mode", "steps"),
    [
        (f"{GATHER},limit=70", "bayes", True, "flat", MODES[0], 150),
        (f"{GATHER},limit=20", "bayes,rationality=3,lapse=0.1,switch=0", True, "structured", MODES[1], 45),
        ("construction/pair", "bayes", True, "flat", MODES[1], 50),
        ("construction/blueprint,limit=25", "bayes", True, "flat", MODES[0], 30),
        (f"{GATHER},limit=9", "bayes,beliefs=false", False, "flat", MODES[1], 12),
        (f"{GATHER},limit=9", "ngram", False, "flat", MODES[0], 12),
        (f"{CHORES},limit=9", "bayes,particles=8", False, "flat", MODES[1], 12),
        (PANTRY, "bayes", False, "structured", MODES[0], 20),
    ],
)
def test_a_batch_has_the_estimates_of_single_environments(scenario, tom, compiled, form, mode, steps):
    people, rng = ["rational", "noisy", "fickle"], np.random.default_rng(0)
    batch = with_tom(
        otherminds.vector_env(scenario, 3, person=people, observation=form, autoreset_mode=mode), tom
    )
    singles = [
        with_tom(otherminds.gym_env(scenario, person=person, observation=form), tom) for person in people
    ]
    reference = SyncVectorEnv([lambda env=env: env for env in singles], autoreset_mode=mode)
    assert (batch.compiled, batch.observation_space) == (compiled, reference.observation_space)
    assert_close(result := batch.reset(seed=5), reference.reset(seed=5))
    for _ in range(steps):
        actions = legal_at_random(result[-1]["action_mask"], rng)
        assert_close(result := batch.step(actions), reference.step(actions))
        assert result[0] in batch.observation_space
    assert batch.labels()["seed"].max() >= 1_000_000


@pytest.mark.parametrize("mode", MODES)
def test_with_both_seats_driven_only_the_assistant_gets_the_estimate(mode):
    batch = with_tom(otherminds.vector_env(f"{GATHER},limit=8", 2, person=None, autoreset_mode=mode))
    single, rng = with_tom(otherminds.parallel_env(GATHER)), np.random.default_rng(0)
    batch.reset(seed=0), single.reset(seed=0)
    for actions in rng.integers(6, size=(8, 2, 2)):
        seen, *_, info = batch.step(actions)
        expected = single.step(dict(zip(single.agents, actions[0], strict=True)))[0]
        assert_close(info.get("final_obs", seen)[0], [expected["person"], expected["assistant"]])
        assert not expected["person"][-22:].any()
        assert expected["assistant"][-22:].sum() == pytest.approx(2)


def test_a_module_is_shown_the_assistants_views_and_no_goal():
    episode, rng = Lineup(load_scenario(CHORES), driven=(ASSISTANT,)).episode(1), np.random.default_rng(0)
    actions, views = [], [episode.view(ASSISTANT)]
    for _ in range(40):
        actions.append(legal_at_random(episode.world.legal(episode.state, ASSISTANT), rng))
        episode.step({ASSISTANT: actions[-1]})
        views.append(episode.view(ASSISTANT))
    assert any(view.action_of(0) is None for view in views[1:])
    for env, shape in ((otherminds.gym_env(CHORES), ()), (otherminds.vector_env(CHORES), (1,))):
        wrapped, Spy.shown = with_tom(env, Spy), []
        wrapped.reset(seed=1)
        for action in actions:
            wrapped.step(np.full(shape, action))
        assert Spy.shown[0][:2] == (ASSISTANT, None)
        assert Spy.shown[1:] == views


def test_threads_change_nothing():
    results = []
    for threads in (1, 2):
        envs = with_tom(otherminds.vector_env(f"{GATHER},limit=15", 256, threads=threads))
        envs.reset(seed=0)
        results.append(
            [envs.step(row)[0] for row in np.random.default_rng(0).integers(6, size=(20, 256))][-3:]
        )
    assert data_equivalence(*results, exact=True)


def test_wrapping_mid_episode_needs_a_reset():
    for env, action in ((otherminds.gym_env(GATHER), 0), (otherminds.vector_env(GATHER), np.zeros(1, int))):
        env.reset(seed=0)
        with pytest.raises(ResetNeeded):
            with_tom(env).step(action)


@pytest.mark.parametrize("make", [otherminds.gym_env, otherminds.vector_env])
def test_a_module_gets_its_language_model_in_the_environment_and_in_the_agent(make):
    task = load_scenario(GATHER).task(0)
    move = task.world.actions[np.flatnonzero(task.world.legal(task.start, 0))[-1]]
    lm = scripted(logprob=lambda prompt, text: 0 if text.startswith(move) else -20)
    env, given = with_tom(make(GATHER, observation="structured"), "llm", lm=lm), []
    assert env.action_names[env.reset(seed=0)[0]["tom_next_action"].argmax()] == move
    agent = otherminds.as_agent(lambda seen, mask: given.append(seen) or 0, env)
    Lineup(load_scenario(GATHER), assistant=agent).episode(0).step()
    assert env.action_names[given[0]["tom_next_action"].argmax()] == move
    with pytest.raises(otherminds.InputError, match="takes no language model"):
        with_tom(make(GATHER), "ngram", lm=lm)
