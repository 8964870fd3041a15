"""What a policy was trained on, so that it can be given the same again."""

from dataclasses import dataclass
from typing import Any, Self

from otherminds.agents.learned.layout import Layout
from otherminds.errors import InputError
from otherminds.sim.task import Task
from otherminds.sim.view import Goal, State
from otherminds.sim.world import World


@dataclass(frozen=True)
class Senses:
    """Every environment and wrapper has its `senses`. They are plain data, so long as `tom` is a name."""

    world: str
    shapes: dict[str, tuple[int, ...]]
    goals: int
    """How many candidates there are."""
    moves: int
    """How many actions the world has."""
    form: str = "flat"
    tom: Any = None
    """The ToM module whose estimate is added to the assistant's observation."""
    errands: int = 0
    """How many errands are the actions, or 0 if the world's own are."""

    @classmethod
    def of(cls, task: Task, form: str = "flat") -> Self:
        world = task.world
        return cls(world.name, dict(world.shapes(task.start)), len(task.goals), len(world.actions), form)

    @property
    def layout(self) -> Layout:
        return Layout(self.shapes, self.goals, self.form)

    @property
    def size(self) -> int:
        """Of a flat observation."""
        return self.layout.size + (0 if self.tom is None else self.goals + self.moves)

    @property
    def actions(self) -> int:
        return self.errands or self.moves

    def admit(self, world: World, state: State, goals: tuple[Goal, ...]) -> None:
        """Refuse a task whose observations or actions aren't those of training.

        A person who is alone may lack the assistant's rows, at the end of each part.
        """
        shapes = dict(world.shapes(state))
        for name, shape in shapes.items() if world.count(state) == 1 else ():
            whole = self.shapes.get(name, ())
            if shape[1:] == whole[1:] and shape[:1] <= whole[:1]:
                shapes[name] = whole
        for what, trained, here in (
            ("world", self.world, world.name),
            ("number of candidate goals", self.goals, len(goals)),
            ("number of actions", self.moves, len(world.actions)),
            *(
                (f"shape of {name!r}", self.shapes.get(name), shapes.get(name))
                for name in {**self.shapes, **shapes}
            ),
        ):
            if trained != here:
                raise misfit(what, trained, here)


def misfit(what: str, trained: object, here: object) -> InputError:
    return InputError(
        f"The policy doesn't fit this scenario: the {what} was {trained} in training, but is {here} here. "
        "Use the scenario and options that it was trained on, or train it on this one."
    )
