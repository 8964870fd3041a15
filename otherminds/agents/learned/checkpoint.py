"""A checkpoint as an agent. It is what a folder stands for, as the name of a person or an assistant."""

from dataclasses import replace
from typing import Any

import numpy as np

from otherminds import plugins
from otherminds.agents.learned.agent import PolicyAgent
from otherminds.agents.learned.description import ROLES
from otherminds.errors import InputError, require, unknown
from otherminds.sim.agent import Briefing
from otherminds.sim.task import Task
from otherminds.sim.view import Goal, State
from otherminds.sim.world import World


class Learned(PolicyAgent):
    """A trained policy. It draws its actions, unless it is `greedy`.

    `tom` replaces the ToM module whose estimate it was trained on. Any other options are that module's.
    """

    def __init__(self, checkpoint: str, greedy: bool = False, tom: str | None = None, **options: Any) -> None:
        require("learn", "A trained policy", "torch", "safetensors")
        from otherminds.agents.learned.trained import NetworkPolicy, load_policy

        description, network = load_policy(checkpoint)
        self._folder, self._roles, senses = checkpoint, description.roles, description.senses
        if tom is not None and senses.tom is None:
            raise InputError("This policy was trained with no ToM module. Leave out 'tom'.").at(checkpoint)
        if options and senses.tom is None:
            raise unknown("option", next(iter(options)), ("greedy",))
        try:
            module = senses.tom and _with_options(tom or _harmless(senses.tom), options)
            super().__init__(NetworkPolicy(network, greedy), replace(senses, tom=module))
        except InputError as error:
            raise InputError(
                f"Can't make the policy's ToM module, {tom or senses.tom!r}. {error} Options follow the "
                "policy's folder, as in ',tom=MODULE,lm=MODEL'."
            ).at(checkpoint) from None

    def reset(self, briefing: Briefing, rng: np.random.Generator) -> None:
        super().reset(briefing, rng)
        self._check_role(self._agent)

    def admit(self, task: Task, agent: int) -> None:
        """Refuse at once what an episode of the task would refuse on its first tick."""
        self._check_role(agent)
        self._check_fit(task.world, task.start, task.goals)

    def _check_fit(self, world: World, state: State, goals: tuple[Goal, ...]) -> None:
        try:
            super()._check_fit(world, state, goals)
        except InputError as error:
            raise error.at(self._folder) from None

    def _check_role(self, agent: int) -> None:
        if (role := ROLES[agent]) not in self._roles:
            raise InputError(
                f"This policy was trained as the {self._roles[0]}, so it can't be the {role}. "
                "Train one with 'self_play' to have both."
            ).at(self._folder)


def _harmless(tom: str) -> str:
    """A checkpoint may be a stranger's, so it can't have code run, a model fetched or a server called."""
    if ":" in tom or "lm" in plugins.split(tom)[1]:
        raise InputError("A checkpoint runs no code and no language model. If you trust it, name it again.")
    return tom


def _with_options(tom: str, options: dict[str, Any]) -> str:
    name, own = plugins.split(tom)
    return ",".join([name, *(f"{key}={value}" for key, value in (own | options).items())])
