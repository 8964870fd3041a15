"""Training throughput beside Stable-Baselines3's PPO on the single environment, on one thread and in one run.

    python benchmarks/throughput.py [--updates 3] [--batch 4096]

Both train on `construction/gather` with shaped rewards, and have the same network, batch, minibatches and
epochs. Each first makes one update that isn't timed. Neither has a recurrent core, which that PPO lacks.
"""

import argparse
import os
import tempfile
from pathlib import Path
from time import perf_counter
from typing import Any

os.environ["NUMBA_NUM_THREADS"] = "1"

import torch
import yaml
from stable_baselines3 import PPO
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor

import otherminds
from otherminds.agents.learned.description import Architecture
from otherminds.agents.learned.network import Network
from otherminds.training.kinds import read_trainer
from otherminds.training.run import Means, open_run

SCENARIO, HORIZON, MINIBATCHES, TARGET = "construction/gather", 16, 8, 3
PERCEPTRON = {"glimpses": 0, "context": 64, "width": 64, "depth": 1}
CASES = (
    ("Default", {}, 2),
    ("Two layers of 64", PERCEPTRON, 2),
    ("Two layers of 64", PERCEPTRON, 10),
)


class Body(BaseFeaturesExtractor):
    """Our network up to its heads, which Stable-Baselines3 adds."""

    def __init__(self, space: Any, senses: Any, size: Architecture) -> None:
        super().__init__(space, size.width)
        self.network = Network(senses, 2, size)

    def forward(self, observations: torch.Tensor) -> torch.Tensor:
        network, count = self.network, len(observations)
        if not network.architecture.glimpses:  # Plain layers, with none of our overhead.
            return network.trunk[0](network.context(observations).relu()).relu()
        inputs = [torch.from_numpy(part)[None] for part in network.read(observations.numpy())]
        masks = torch.ones(1, count, network.senses.actions, dtype=torch.bool)
        out = network(inputs, masks, masks[..., 0], network.blank_memory(count))
        return out.features[0, :, -self.features_dim :]


def theirs(network: dict[str, int], epochs: int, batch: int, updates: int) -> float:
    env = otherminds.gym_env(SCENARIO, shaped=True)
    policy = {
        "features_extractor_class": Body,
        "features_extractor_kwargs": {"senses": env.senses, "size": Architecture(**network)},
        "net_arch": [],
    }
    sizes = {"n_steps": batch, "batch_size": batch // MINIBATCHES, "n_epochs": epochs}
    model = PPO("MlpPolicy", env, **sizes, policy_kwargs=policy, device="cpu", seed=0).learn(batch)
    began = perf_counter()
    model.learn(updates * batch, reset_num_timesteps=False)
    return updates * batch / (perf_counter() - began)


def ours(network: dict[str, int], epochs: int, batch: int, updates: int) -> float:
    """Only the steps that are learned from count, and not those that reset an episode."""
    settings = {"envs": batch // HORIZON, "horizon": HORIZON, "minibatches": MINIBATCHES, "epochs": epochs}
    keys = {"scenario": SCENARIO, "steps": (1 + updates) * batch, "network": network, "ppo": settings}
    times: list[float] = []
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "train.yaml")).write_text(yaml.safe_dump(keys), encoding="utf-8")
        trainer, means = read_trainer(file), Means("cpu", 1, show=lambda *_: times.append(perf_counter()))
        with open_run(Path(folder, "run"), trainer.identity, means) as run:
            trainer.train(run)
    length = run.rows[-1].get("episode/steps", HORIZON)
    return updates * batch * length / (length + 1) / (times[-1] - times[0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--updates", type=int, default=3)
    parser.add_argument("--batch", type=int, default=4096, help="a multiple of 128")
    options = parser.parse_args()
    torch.set_num_threads(1)
    print(f"| Network | Epochs | Ours | Stable-Baselines3 | Ratio | ≥ {TARGET}× |\n|" + "---|" * 6)
    for name, network, epochs in CASES:
        fast, slow = (train(network, epochs, options.batch, options.updates) for train in (ours, theirs))
        met = "yes" if fast >= TARGET * slow else "no"
        print(
            f"| {name} | {epochs} | {fast:,.0f} steps/s | {slow:,.0f} steps/s | {fast / slow:.1f}× | {met} |"
        )


if __name__ == "__main__":
    main()
