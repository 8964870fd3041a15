"""Small networks that read or clone people, and recordings to train them on."""

import json

import pytest
import yaml

from otherminds.agents.lineup import Lineup
from otherminds.files.checkpoint import write_checkpoint
from otherminds.scenarios import load_scenario
from otherminds.sim.recording import record
from otherminds.tom.neural.description import KIND, Description, Sizes

TINY = {"width": 16, "state": 8, "character": 4}


def untrained(folder, scenario="construction/gather", seed=0, change=lambda network: None):
    """Random weights, saved after `change` has had its way with them."""
    import torch

    from otherminds.tom.neural.network import Network
    from otherminds.training.neural.lessons import simulated
    from otherminds.training.tensors import weights_of

    layout = simulated(Lineup(load_scenario(scenario), None, "random").episode(0), 1).layout
    description = Description(layout=layout, network=Sizes(**TINY))
    torch.manual_seed(seed)
    network = Network(description).requires_grad_(False)
    change(network)
    write_checkpoint(folder, KIND, description, weights_of(network))
    return network


def trained(folder, out="out", show=lambda done, total: None, **keys):
    """The finished run. It draws no curve."""
    from otherminds.training.kinds import read_trainer
    from otherminds.training.run import Means, open_run

    (folder / "train.yaml").write_text(yaml.safe_dump(keys), encoding="utf-8")
    trainer = read_trainer(folder / "train.yaml")
    with open_run(folder / out, trainer.identity, Means("cpu", 1, show=show)) as run:
        trainer.train(run)
    return run


def whole_and_resumed(folder, **keys):
    """The same run twice, the second of them stopped after its first save, which must come at step 2."""

    def stop(done, total):
        if done > 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        trained(folder, "broken", stop, **keys)
    resumed = trained(folder, "broken", **keys)
    assert resumed.saved.step == 2
    return trained(folder, **keys), resumed


def lines(seeds, scenario="construction/gather", assistant="none", **changes):
    lineup = Lineup(load_scenario(scenario), None, assistant)
    return [record(lineup.episode(seed).run(), scenario=scenario, cast={}) | changes for seed in seeds]


def write(path, records):
    path.write_text("".join(f"{json.dumps(line)}\n" for line in records), encoding="utf-8")
