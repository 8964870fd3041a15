"""PPO on tiny problems whose answers are known."""

import numpy as np
import pytest
from gymnasium.spaces import MultiDiscrete

torch = pytest.importorskip("torch")

from otherminds.agents.learned.description import Architecture  # noqa: E402
from otherminds.agents.learned.network import Network  # noqa: E402
from otherminds.agents.learned.senses import Senses  # noqa: E402
from otherminds.tom.torch_threads import torch_threads  # noqa: E402
from otherminds.training.policy.design import Settings  # noqa: E402
from otherminds.training.policy.ppo import Learner  # noqa: E402
from otherminds.training.policy.rollouts import Collector, sample  # noqa: E402
from otherminds.training.policy.targets import TargetReader  # noqa: E402

COUNT, SENSES = 64, Senses("toy", {"cue": (2,)}, goals=0, moves=3)


class Toy:
    """Episodes of `length` steps that reset on the step after their end. A cue shows at the start only."""

    action_space = MultiDiscrete([3] * COUNT)

    def __init__(self, pay, length=1, mask=(1, 1, 1), truncates=False):
        self.pay, self.length, self.truncates, self.unwrapped = pay, length, truncates, self
        self.info = {"action_mask": np.tile(mask, (COUNT, 1))}

    def reset(self, seed):
        self.rng, self.tick = np.random.default_rng(seed), self.length
        return self.step(None)[0], self.info

    def step(self, actions):
        seen, rewards, never = (
            np.zeros((COUNT, SENSES.size), np.float32),
            np.zeros(COUNT),
            np.zeros(COUNT, bool),
        )
        self.tick = (self.tick + 1) % (self.length + 1)
        if self.tick == 0:
            self.cues = self.rng.integers(2, size=COUNT)
            seen[np.arange(COUNT), self.cues] = 1
        if self.tick == self.length:
            rewards = self.pay(self, actions).astype(float)
        ended = never | (self.tick == self.length)
        return seen, rewards, *((never, ended) if self.truncates else (ended, never)), self.info


def trained(toy, updates, memory=0, **settings):
    """A rollout of the trained policy, from the start of episodes."""
    torch.manual_seed(0)
    rng, network = (
        np.random.default_rng(0),
        Network(SENSES, 2, Architecture(context=16, width=16, depth=1, memory=memory)),
    )
    learner = Learner(network, {}, Settings(envs=COUNT, minibatches=1, learning_rate=0.02, **settings))
    collector = Collector(toy, network, TargetReader(toy, ()))
    collector.restart([0] * COUNT)
    with torch_threads(1):
        for update in range(updates):
            learner.update(collector.collect(rng.random((9, COUNT)))[0], 1 - update / updates, rng)
        collector.restart([1] * COUNT)
        return collector.collect(rng.random((20, COUNT)))[0]


@pytest.mark.parametrize(("mask", "best"), [((1, 1, 1), 2), ((1, 1, 0), 0)])
def test_it_finds_the_best_arm_of_a_bandit_among_those_allowed(mask, best):
    chances = np.array([0.5, 0.2, 0.8])
    rollout = trained(Toy(lambda toy, arms: toy.rng.random(COUNT) < chances[arms], mask=mask), 25)
    assert np.take(mask, rollout.actions).all()
    assert np.mean(rollout.actions[rollout.live] == best) > 0.95
    assert rollout.values[0].mean() == pytest.approx(chances[best], abs=0.06)


@pytest.mark.parametrize(("memory", "least", "most"), [(8, 0.95, 1), (0, 0.4, 0.6)])
def test_only_a_recurrent_core_recalls_a_cue_from_three_steps_before(memory, least, most):
    rollout = trained(Toy(lambda toy, guesses: guesses == toy.cues, length=4), 50, memory)
    assert least <= rollout.rewards[rollout.terminated].mean() <= most


def test_a_truncated_episode_is_worth_its_last_observation_too_and_a_terminated_one_is_not():
    class Still(Toy):
        def step(self, actions):
            seen, *rest = super().step(actions)
            return np.ones_like(seen), *rest

    for truncates, worth in ((False, 1), (True, 1 / (1 - 0.5))):
        rollout = trained(Still(lambda toy, actions: actions >= 0, truncates=truncates), 50, gamma=0.5)
        assert rollout.values[0].mean() == pytest.approx(worth, abs=0.05)


def test_no_draw_takes_an_action_that_has_no_chance():
    log_probabilities = np.tile(np.float32([-1e9, np.log(0.25), np.log(0.75), -1e9]), (4, 1))
    assert sample(log_probabilities, np.array([0, 0.24, 0.26, 1 - 1e-16])).tolist() == [1, 1, 2, 2]
