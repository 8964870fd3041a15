"""A fixed list of errands, for a policy to choose among in place of single moves.

`Solver.errands` lists what is worth doing just now, and so differs from tick to tick. An agenda always has
the same entries, and says which of them are on offer.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol, runtime_checkable

import numpy as np

from otherminds.sim.jit import Array
from otherminds.sim.view import IDLE, Goal

if TYPE_CHECKING:
    from otherminds.sim.solver import Belief, Solver

CARRY_ON, KEEP_OUT, WAIT, FIRST_GOAL = range(4)
"""Every agenda starts so, with an errand for each candidate goal. The world's own come after those.

As the errand in hand, CARRY_ON means that there is none.
"""


def usual_names(goals: Sequence[Goal]) -> tuple[str, ...]:
    return (
        "carry on",
        "keep out of it",
        "wait and see",
        *(f"work for one who wants {goal}" for goal in goals),
    )


class Agenda(Protocol):
    """One agent's, for one episode. It goes by their own belief and the public candidates alone."""

    names: tuple[str, ...]

    def offer(self, belief: "Belief") -> Array:
        """A mask of the errands. In the middle of an action, it holds only CARRY_ON."""

    def pursue(self, belief: "Belief", errand: int) -> tuple[int, int]:
        """The next action of the errand, and what is then in hand. Call it once a tick."""


class Agendas(Protocol):
    """The same for one seat of every environment in a batch."""

    def offer(self, envs: Array, fresh: Array, masks: Array) -> None:
        """Call it after every `advance`. `fresh` marks those that then started an episode."""

    def pursue(self, envs: Array, errands: Array, actions: Array) -> None:
        """Fill in the actions, and change the errands to what is then in hand."""


@runtime_checkable
class Delegable(Protocol):
    """A compiled batch that can run errands."""

    def agendas(self, agent: int) -> Agendas: ...


class PlainAgenda:
    """The errands that any solver can run."""

    def __init__(self, solver: "Solver", goals: Sequence[Goal], agent: int) -> None:
        self._solver, self._goals, self._agent, self._pilot = solver, goals, agent, solver.pilot(agent)
        self.names = usual_names(goals)

    def offer(self, belief: "Belief") -> Array:
        mask = np.full(len(self.names), self._busy(belief) is None, np.int8)
        mask[CARRY_ON] = 1
        return mask

    def pursue(self, belief: "Belief", errand: int) -> tuple[int, int]:
        costs = None
        if errand >= FIRST_GOAL:
            costs = self._pilot.costs(belief, self._goals[errand - FIRST_GOAL])
        elif errand != CARRY_ON:
            standing = self._solver.errands(belief, self._agent, self._goals)[errand - KEEP_OUT]
            costs = self._pilot.errand_costs(belief, standing)
        return (IDLE, CARRY_ON) if costs is None else (int(np.argmin(costs)), errand)

    def _busy(self, belief: "Belief") -> int | None:
        return self._solver.world.busy(self._solver.sketch(belief), self._agent)
