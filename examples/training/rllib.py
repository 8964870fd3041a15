"""Train both roles with RLlib's multi-agent API, and then run either like any other agent.

    pip install 'ray[rllib]' torch
    python examples/training/rllib.py
    otherminds run construction/gather --assistant examples/training/rllib.py:assistant --episodes 20

`--person examples/training/rllib.py:person` runs the other. Neither needs Ray to be running.
This shows the wiring. It is not tuned, and the default run is far too short to learn to help.
"""

import argparse
from pathlib import Path

import torch
from ray.rllib.algorithms.ppo import PPOConfig
from ray.rllib.core import Columns
from ray.rllib.core.rl_module import RLModule
from ray.rllib.env.wrappers.pettingzoo_env import ParallelPettingZooEnv

import otherminds

SEATS = ("person", "assistant")
FOLDER = Path("rllib_policies")


def make_env(**options):
    env = otherminds.parallel_env("construction/gather", **options)
    return otherminds.with_errands(otherminds.with_tom(env, "bayes"))


class Gather(ParallelPettingZooEnv):
    def __init__(self, config):
        super().__init__(make_env(shaped=True))


def train(steps):
    config = (
        PPOConfig()
        .environment(Gather)
        .multi_agent(policies=set(SEATS), policy_mapping_fn=lambda agent, episode, **_: agent)
        .env_runners(num_env_runners=0)
        .training(train_batch_size_per_learner=min(steps, 2048), num_epochs=4, lr=3e-4)
        .debugging(seed=1_000_000)  # It goes to the environment too. Lower seeds are kept for evaluation.
    )
    # In place of ray.init(), this starts a Ray that listens on loopback and contacts no other host.
    with otherminds.local_ray(cpus=1):
        algorithm, taken = config.build_algo(), 0
        while taken < steps:
            result = algorithm.train()["env_runners"]
            taken = result["num_env_steps_sampled_lifetime"]
            print(f"{taken:,.0f} steps; an episode takes {result.get('episode_len_mean', float('nan')):.1f}")
        for seat in SEATS:
            algorithm.get_module(seat).save_to_path((FOLDER / seat).resolve())
        algorithm.stop()


def load(seat):
    module = RLModule.from_checkpoint((FOLDER / seat).resolve())

    def policy(observation, mask):
        """Given probabilities, the agent draws a legal action by the episode's seed."""
        outputs = module.forward_inference({Columns.OBS: torch.from_numpy(observation)[None]})
        return outputs[Columns.ACTION_DIST_INPUTS][0].detach().softmax(0).numpy()

    return otherminds.as_agent(policy, make_env())


def assistant():
    return load("assistant")


def person():
    return load("person")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--steps", type=int, default=10_000)
    train(parser.parse_args().steps)
