"""Where torch computes, and a network and its optimiser as plain arrays."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch

from otherminds.errors import InputError
from otherminds.files.checkpoint import Arrays
from otherminds.tom.torch_threads import torch_threads
from otherminds.training.run import Means


def pick_device(name: str = "auto") -> str:
    """A GPU where there is one, unless another device is named."""
    gpus, name = torch.cuda.device_count(), name.strip().lower()
    if name == "auto":
        return "cuda" if gpus else "cpu"
    if not (found := re.fullmatch(r"cpu|mps|cuda(?::(\d+))?", name)):
        raise InputError(f"Unknown device {name!r}. Choose from: auto, cpu, cuda, cuda:N, mps.")
    if name != "cpu" and not (
        torch.backends.mps.is_available() if name == "mps" else int(found[1] or 0) < gpus
    ):
        raise InputError(f"Torch finds no {name} here. Use --device cpu.")
    return name


@contextmanager
def computing(means: Means) -> Iterator[str]:
    """The device. The number of threads and torch's own generator are put back afterwards."""
    device = pick_device(means.device)
    with torch_threads(means.threads), torch.random.fork_rng(devices=[]):
        yield device


def weights_of(network: Any) -> Arrays:
    return {name: tensor.detach().cpu().numpy().copy() for name, tensor in network.state_dict().items()}


def snapshot(network: Any, optimiser: Any) -> Arrays:
    """All that `restore` needs. Keep no other state: seed each stretch of work from its number."""
    arrays = {f"network/{name}": array for name, array in weights_of(network).items()}
    for number, state in optimiser.state_dict()["state"].items():
        arrays |= {f"optimiser/{number}/{key}": value.cpu().numpy().copy() for key, value in state.items()}
    return arrays


def restore(network: Any, optimiser: Any, arrays: Arrays) -> None:
    weights, moments = {}, dict[int, dict[str, Any]]()
    for name, array in arrays.items():
        owner, _, rest = name.partition("/")
        if owner == "network":
            weights[rest] = torch.tensor(array)
        elif owner == "optimiser":
            number, key = rest.split("/")
            moments.setdefault(int(number), {})[key] = torch.tensor(array)
    network.load_state_dict(weights)
    optimiser.load_state_dict(optimiser.state_dict() | {"state": moments})
