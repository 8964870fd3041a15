"""A checkpoint as an agent. It is what a folder stands for, as the name of a person or an assistant."""

from dataclasses import replace

import numpy as np

from otherminds.agents.learned.agent import PolicyAgent
from otherminds.agents.learned.description import ROLES
from otherminds.errors import InputError, require
from otherminds.sim.agent import Briefing
from otherminds.sim.task import Task


class Learned(PolicyAgent):
    """A trained policy. It draws its actions, unless it is `greedy`.

    `tom` replaces the ToM module whose estimate it was trained on.
    """

    def __init__(self, checkpoint: str, greedy: bool = False, tom: str | None = None) -> None:
        require("learn", "A trained policy", "torch", "safetensors")
        from otherminds.agents.learned.trained import NetworkPolicy, load_policy

        description, network = load_policy(checkpoint)
        self._folder, self._roles, senses = checkpoint, description.roles, description.senses
        if tom is not None and senses.tom is None:
            raise InputError("This policy was trained with no ToM module. Leave out 'tom'.").at(checkpoint)
        if tom is None and ":" in (senses.tom or ""):
            raise InputError(
                f"This policy was trained with the ToM module {senses.tom!r}, and a checkpoint runs no code. "
                "If you trust that module, name it after the folder: ',tom=MODULE'."
            ).at(checkpoint)
        super().__init__(NetworkPolicy(network, greedy), replace(senses, tom=tom or senses.tom))

    def reset(self, briefing: Briefing, rng: np.random.Generator) -> None:
        super().reset(briefing, rng)
        self._check_role(self._agent)

    def admit(self, task: Task, agent: int) -> None:
        """Refuse at once what an episode of the task would refuse on its first tick."""
        self._check_role(agent)
        try:
            self.senses.admit(task.world, task.start, task.goals)
        except InputError as error:
            raise error.at(self._folder) from None

    def _check_role(self, agent: int) -> None:
        if (role := ROLES[agent]) not in self._roles:
            raise InputError(
                f"This policy was trained as the {self._roles[0]}, so it can't be the {role}. "
                "Train one with 'self_play' to have both."
            ).at(self._folder)
