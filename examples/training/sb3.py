"""Train an assistant with Stable-Baselines3, and then run it like any other.

    pip install stable-baselines3 sb3-contrib
    python examples/training/sb3.py
    otherminds run construction/gather --assistant examples/training/sb3.py:assistant --episodes 20

With `--masked` it trains MaskablePPO, which `sb3.py:assistant,masked=true` then runs.
This shows the wiring. It is not tuned, and the default run is far too short to learn to help.
"""

import argparse
from functools import partial

from sb3_contrib import MaskablePPO
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env

import otherminds
from otherminds.envs import with_errands, with_tom


def make_env(**options):
    env = otherminds.gym_env("construction/gather", **options)
    return with_errands(with_tom(env, "bayes"))


def algorithm(masked):
    """MaskablePPO finds the masks by itself, through the environment's `action_masks()`."""
    return (MaskablePPO, "maskable_ppo.zip") if masked else (PPO, "ppo.zip")


def train(steps, masked):
    kind, file = algorithm(masked)
    envs = make_vec_env(partial(make_env, shaped=True), 8)
    # The seed goes to the environments too, and those below a million are kept for evaluation.
    model = kind("MlpPolicy", envs, n_steps=64, n_epochs=4, seed=1_000_000, device="cpu", verbose=1)
    model.learn(steps).save(file)


def assistant(masked: bool = False):
    kind, file = algorithm(masked)
    return otherminds.as_agent(kind.load(file, device="cpu"), make_env())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--steps", type=int, default=10_000)
    parser.add_argument("--masked", action="store_true", help="train MaskablePPO")
    train(**vars(parser.parse_args()))
