"""A policy's checkpoint: saving one, and acting by one. Importing this module imports torch."""

import copy
from collections.abc import Sequence
from typing import Any, Self

import numpy as np
import torch

from otherminds.agents.learned.description import KIND, Description, Role
from otherminds.agents.learned.legend import Legend
from otherminds.agents.learned.network import Network
from otherminds.errors import InputError
from otherminds.files.checkpoint import read_checkpoint, write_checkpoint
from otherminds.files.text import FilePath
from otherminds.sim.jit import Array
from otherminds.tom.torch_threads import torch_threads


def save_policy(
    folder: FilePath, network: Network, legend: Legend, roles: Sequence[Role], **training: Any
) -> None:
    """`training` is whatever a reader might like to know of it, as JSON."""
    description = Description(
        roles=list(roles),
        senses=network.senses,
        legend=legend,
        agents=network.agents,
        network=network.architecture,
        training=training,
    )
    weights = {name: tensor.cpu().numpy() for name, tensor in network.state_dict().items()}
    write_checkpoint(folder, KIND, description, weights)


def load_policy(folder: FilePath) -> tuple[Description, Network]:
    description, weights = read_checkpoint(folder, KIND, Description)
    try:
        description.legend.check_version()
    except InputError as error:
        raise error.at(folder) from None
    try:
        with torch.device("meta"):  # So that a wrong description allocates nothing.
            network = Network(description.senses, description.agents, description.network)
        tensors = {name: torch.from_numpy(array).float() for name, array in weights.items()}
        network.load_state_dict(tensors, assign=True)
    except (RuntimeError, TypeError, ValueError):
        problem = "The weights aren't those of the network that is described. Copy the whole folder again."
        raise InputError(problem).at(folder) from None
    return description, network


class NetworkPolicy:
    """A `Policy` with the memory of one episode. Its copies share the network."""

    def __init__(self, network: Network, greedy: bool = False) -> None:
        self._network, self._greedy = network, greedy
        self.reset()

    def reset(self) -> None:
        self._memory = self._network.blank_memory(1)

    def __call__(self, observation: Array, mask: Array) -> Any:
        inputs, starts = self._network.read(observation[None]), np.zeros(1, bool)
        with torch_threads(1):
            (log_probabilities,), _, self._memory = self._network.step(
                inputs, mask[None] > 0, starts, self._memory
            )
        return log_probabilities.argmax() if self._greedy else np.exp(log_probabilities)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return copy.copy(self)
