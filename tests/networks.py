"""Checkpoints for `neural`, made quickly."""

import yaml

from otherminds.agents.lineup import Lineup
from otherminds.files.checkpoint import write_checkpoint
from otherminds.scenarios import load_scenario
from otherminds.tom.neural.description import KIND, Description, Sizes
from otherminds.training.neural.lessons import simulated

MEDDLER = "otherminds.agents.meddler:Meddler"
TINY = {"width": 16, "state": 8, "character": 4}


def untrained(folder, scenario="construction/gather", seed=0, change=lambda network: None):
    """Random weights, saved after `change` has had its way with them."""
    import torch

    from otherminds.tom.neural.network import Network
    from otherminds.training.tensors import weights_of

    layout = simulated(Lineup(load_scenario(scenario), None, "random").episode(0), 1).layout
    description = Description(layout=layout, network=Sizes(**TINY))
    torch.manual_seed(seed)
    network = Network(description).requires_grad_(False)
    change(network)
    write_checkpoint(folder, KIND, description, weights_of(network))
    return network


def trained(folder, show=lambda done, total: None, **keys):
    """The finished run, in the folder's `out`. It draws no curve."""
    from otherminds.training.kinds import read_trainer
    from otherminds.training.run import Means, open_run

    (folder / "train.yaml").write_text(yaml.safe_dump(keys))
    trainer = read_trainer(folder / "train.yaml")
    with open_run(folder / "out", trainer.identity, Means("cpu", 1, show=show)) as run:
        trainer.train(run)
    return run
