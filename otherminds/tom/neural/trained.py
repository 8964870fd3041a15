"""A trained network, followed through one episode a tick at a time. It imports torch."""

from typing import Any, NamedTuple, Self

import numpy as np
import torch

from otherminds.errors import InputError
from otherminds.files.checkpoint import read_checkpoint, read_header
from otherminds.sim.cues.lookout import Cues
from otherminds.sim.jit import Array
from otherminds.tom.neural.description import KIND, Description
from otherminds.tom.neural.memory import Character
from otherminds.tom.neural.network import Acquaintance, Network, Reading
from otherminds.tom.torch_threads import torch_threads


class Judgement(NamedTuple):
    goals: Array
    actions: Array
    """Goals × actions."""
    accounts: Array
    """Goals × matters × accounts."""


class Trained:
    """It keeps nothing of any episode, so copies of a mind share it."""

    def __init__(self, folder: str) -> None:
        self.description, weights = read_checkpoint(folder, KIND, Description)
        self.fingerprint = read_header(folder).weights.removesuffix(".safetensors")
        with torch.device("meta"):  # No memory is taken, and no random number drawn.
            self._network = Network(self.description).requires_grad_(False)
        shapes = {name: tuple(tensor.shape) for name, tensor in self._network.state_dict().items()}
        if shapes != {name: array.shape for name, array in weights.items()}:
            problem = "The weights don't fit their description. Copy the whole folder again."
            raise InputError(problem).at(folder)
        self._network.load_state_dict({name: _tensor(a) for name, a in weights.items()}, assign=True)

    def acquaintance(self, character: Character, likings: Array, prior: Array) -> Acquaintance:
        return Acquaintance(
            *(_tensor([part]) for part in (character.embedding, character.episodes, likings, prior))
        )

    @torch_threads(1)
    def read(self, cues: Cues, known: Acquaintance, last: Reading | None) -> Reading:
        common, goals = _tensor(cues.common)[None, None], _tensor(cues.goals)[None, None]
        return self._network(common, goals, known, last and last.state)

    @torch_threads(1)
    def judge(self, cues: Cues, reading: Reading) -> Judgement:
        features, matters = reading.features[0, 0], _tensor(cues.matters)
        actions = self._network.action(features).gather(1, torch.from_numpy(cues.roles).long()).softmax(1)
        accounts = self._network.accounts(features[:, None].expand(-1, matters.shape[1], -1), matters)
        goals = reading.log_goals[0, 0].double()
        return Judgement(goals.exp().numpy(), actions.numpy(), accounts.exp().numpy())

    @torch_threads(1)
    def embedding(self, reading: Reading) -> Array:
        return self._network.embedding(reading.log_goals, reading.features)[0, 0].numpy()

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self


def _tensor(numbers: Any) -> Any:
    return torch.from_numpy(np.array(numbers, np.float32))
