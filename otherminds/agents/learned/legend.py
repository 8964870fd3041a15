"""What each number that a policy reads or gives stands for. Sizes alone may match by chance."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Self

from otherminds.agents.learned.senses import misfit
from otherminds.errors import InputError
from otherminds.files.models import Items, Model
from otherminds.sim.streams import TRAINING_SEEDS
from otherminds.sim.task import Scenario
from otherminds.sim.view import ASSISTANT, Goal
from otherminds.sim.world import World

INPUTS = 1
"""The version of how a view becomes a network's input: the built-in worlds' `encode`, the layout round it,
a ToM module's numbers, and the reading of a map. Raise it with any change to those."""
_TASKS = 8


class Legend(Model):
    """Names that differ from one task to the next are None, since the policy can't have relied on them."""

    inputs: int
    world_version: str
    goals: Items[str] | None = None
    actions: Items[str] | None = None
    errands: Items[str] | None = None

    @classmethod
    def of(cls, scenario: Scenario, errands: bool = False) -> Self:
        tasks = [scenario.task(TRAINING_SEEDS + number) for number in range(_TASKS)]
        first, *others = (_names(task.world, task.goals, errands) for task in tasks)
        steady = {kind: names for kind, names in first.items() if all(o[kind] == names for o in others)}
        return cls(inputs=INPUTS, world_version=str(tasks[0].world.version), **steady)

    def check_version(self) -> None:
        if self.inputs != INPUTS:
            fix = "Upgrade otherminds" if self.inputs > INPUTS else "Train it again"
            raise InputError(f"The policy reads version {self.inputs} of observations, not {INPUTS}. {fix}.")

    def admit(self, world: World, goals: Sequence[Goal]) -> None:
        if self.world_version != str(world.version):
            raise misfit(f"version of {world.name}", self.world_version, world.version)
        for kind, names in _names(world, goals, self.errands is not None).items():
            for number, (trained, here) in enumerate(zip_longest(getattr(self, kind) or names, names)):
                if trained != here:
                    raise misfit(f"{kind.removesuffix('s')} numbered {number}", repr(trained), repr(here))


def _names(world: World, goals: Sequence[Goal], errands: bool) -> dict[str, list[str]]:
    names = {"goals": [str(goal) for goal in goals], "actions": list(world.actions)}
    return names | ({"errands": list(world.solver.agenda(goals, ASSISTANT).names)} if errands else {})
