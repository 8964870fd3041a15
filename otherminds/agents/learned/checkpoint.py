"""A checkpoint as an agent. It is what a folder stands for, as the name of a person or an assistant."""

from dataclasses import replace
from typing import Any

import numpy as np

from otherminds import plugins
from otherminds.agents.learned.agent import PolicyAgent
from otherminds.agents.learned.description import KIND, ROLES, Description
from otherminds.errors import InputError, require, unknown
from otherminds.files.checkpoint import read_checkpoint
from otherminds.lm import Lm
from otherminds.sim.agent import Briefing
from otherminds.sim.task import Task
from otherminds.sim.view import Goal, State
from otherminds.sim.world import World
from otherminds.tom.making import make_mind, takes_lm


class Learned(PolicyAgent):
    """A trained policy. It draws its actions, unless it is `greedy`.

    `tom` replaces the ToM module whose estimate it was trained on. `lm` and any others are that module's.
    """

    def __init__(
        self, checkpoint: str, greedy: bool = False, tom: str | None = None, lm: Lm = None, **options: Any
    ) -> None:
        require("learn", "A trained policy", "torch", "safetensors")
        from otherminds.agents.learned.trained import NetworkPolicy, load_policy

        description, network = load_policy(checkpoint)
        self._folder, self._roles, self._legend = checkpoint, description.roles, description.legend
        senses = description.senses
        if senses.tom is None and (tom or lm):
            problem = f"This policy was trained with no ToM module. Leave out {'tom' if tom else 'lm'!r}."
            raise InputError(problem).at(checkpoint)
        if senses.tom is None and options:
            raise unknown("option", next(iter(options)), ("greedy",))
        try:
            module = senses.tom and _module(senses.tom, tom, options)
            if lm and not takes_lm(module):
                raise InputError("It takes no language model.")
            mind = make_mind(module, lm) if lm else module
            super().__init__(NetworkPolicy(network, greedy), replace(senses, tom=mind))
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
            self._legend.admit(world, goals)
        except InputError as error:
            raise error.at(self._folder) from None

    def _check_role(self, agent: int) -> None:
        if (role := ROLES[agent]) not in self._roles:
            raise InputError(
                f"This policy was trained as the {self._roles[0]}, so it can't be the {role}. "
                "Train one with 'self_play' to have both."
            ).at(self._folder)


def lacks_lm(assistant: Any) -> bool:
    """Whether the name is of a checkpoint whose ToM module takes a language model, and gives it none."""
    folder, options = plugins.split(assistant if isinstance(assistant, str) else "")
    if not plugins.is_folder(folder) or "lm" in options:
        return False
    trained_with = read_checkpoint(folder, KIND, Description)[0].senses.tom
    options.pop("greedy", None)
    return trained_with is not None and takes_lm(_module(trained_with, options.pop("tom", None), options))


def _module(trained_with: str, chosen: str | None, options: dict[str, Any]) -> str:
    """A checkpoint may be a stranger's, so it can't have code run, a model fetched or a server called."""
    name, own = plugins.split(chosen or trained_with)
    # A folder's path has a colon on Windows, and is never imported.
    names = [value for key, value in own.items() if key != "checkpoint"] + [name] * (
        not plugins.is_folder(name)
    )
    if not chosen and ("lm" in own or any(":" in text for text in names)):
        raise InputError("A checkpoint runs no code and no language model. If you trust it, name it again.")
    return plugins.join(name, own | options)
