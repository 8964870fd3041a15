"""Train an assistant with Stable-Baselines3, and then run it like any other.

    pip install stable-baselines3 sb3-contrib
    python examples/training/sb3.py
    otherminds run construction/gather --assistant examples/training/sb3.py:assistant --episodes 20

With `--masked` it trains MaskablePPO, which `sb3.py:assistant,masked=true` then runs.
It learns which errand suits the estimate of `bayes`, and is paid for its own progress.
"""

import argparse

import numpy as np
from sb3_contrib import MaskablePPO
from stable_baselines3 import PPO
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from stable_baselines3.common.vec_env import VecEnv, VecMonitor

import otherminds

SCENARIO = "construction/gather"


def wrapped(env):
    return otherminds.with_errands(otherminds.with_tom(env, "bayes"))


class Batch(VecEnv):
    """`vector_env` in the form that Stable-Baselines3 takes. It would take `gym_env` as it is, but slowly."""

    def __init__(self, count):
        envs = otherminds.vector_env(SCENARIO, count, autoreset_mode="SameStep")
        self.envs = otherminds.with_credit(wrapped(envs))
        super().__init__(count, self.envs.single_observation_space, self.envs.single_action_space)

    def reset(self):
        observations, self.info = self.envs.reset(seed=self._seeds)
        return observations

    def step_async(self, actions):
        self.actions = actions

    def step_wait(self):
        observations, rewards, terminated, truncated, self.info = self.envs.step(self.actions)
        infos = [{"TimeLimit.truncated": cut} for cut in truncated]
        for env in np.flatnonzero(terminated | truncated):
            infos[env]["terminal_observation"] = self.info["final_obs"][env]
        return observations, rewards, terminated | truncated, infos

    def env_method(self, name, indices=None):
        return {"action_masks": self.info["action_mask"]}[name]

    def get_attr(self, name, indices=None):
        return [None] * self.num_envs

    def env_is_wrapped(self, wrapper):
        return [False] * self.num_envs

    set_attr = close = lambda *_: None


class Estimate(BaseFeaturesExtractor):
    """The observation ends with the chances of 16 goals and 6 next actions. The policy reads the goals'."""

    def __init__(self, space):
        super().__init__(space, 16)

    def forward(self, observations):
        return 4 * observations[:, -22:-6]


def algorithm(masked):
    return (MaskablePPO, "maskable_ppo.zip") if masked else (PPO, "ppo.zip")


def train(steps, masked):
    kind, file = algorithm(masked)
    network = {"features_extractor_class": Estimate, "net_arch": {"pi": [], "vf": [32]}}
    settings = {"n_steps": 16, "batch_size": 512, "n_epochs": 2, "learning_rate": 0.02, "gamma": 0.5}
    # The seed goes to the environments too, and those below a million are kept for evaluation.
    settings |= {"seed": 1_000_000, "device": "cpu", "verbose": 1}
    model = kind("MlpPolicy", VecMonitor(Batch(128)), policy_kwargs=network, **settings)
    model.learn(steps).save(file)


def assistant(masked: bool = False):
    kind, file = algorithm(masked)
    return otherminds.as_agent(kind.load(file, device="cpu"), wrapped(otherminds.gym_env(SCENARIO)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--steps", type=int, default=60_000)
    parser.add_argument("--masked", action="store_true", help="train MaskablePPO")
    train(**vars(parser.parse_args()))
