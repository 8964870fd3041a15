"""What is left to do for a goal. That is how a program's goal is matched to the true one."""

from collections.abc import Hashable, Set
from functools import singledispatch

from otherminds.sim.construction.board import Board, code
from otherminds.sim.construction.goals import Build, Gather, Stock
from otherminds.sim.construction.world import Construction
from otherminds.sim.household.dynamics.goals import Chore
from otherminds.sim.household.dynamics.scene import CONDITION, TRUTH, WHERE, Scene
from otherminds.sim.household.world import Household
from otherminds.sim.view import Goal, State
from otherminds.sim.world import World


@singledispatch
def work_left(world: World, state: State, goal: Goal | None) -> Set[Hashable]:
    """The parts of the goal that don't hold yet. A goal that isn't made of such parts has none."""
    return set()


@work_left.register(Construction)
def _blocks_left(world: Construction, state: Board, goal: Goal | None) -> Set[Hashable]:
    left: set[Hashable] = set()
    for colour, need, places in goal.parts if isinstance(goal, Gather | Stock | Build) else ():
        empty = frozenset((x, y) for x, y in places if state.grid[y, x] != code(colour))
        if (lacking := need - len(places) + len(empty)) == len(empty):  # Then every cell is a part.
            left |= {(colour, 1, frozenset([place])) for place in empty}
        elif lacking > 0:
            left.add((colour, lacking, empty))
    return left


@work_left.register(Household)
def _things_left(world: Household, state: Scene, goal: Goal | None) -> Set[Hashable]:
    known, left = state.array[TRUTH], set[Hashable]()
    for thing, place, needs, *_ in world.compiled(goal)[1].tolist() if isinstance(goal, Chore) else ():
        if (lacking := needs & ~int(known[CONDITION, thing])) or known[WHERE, thing] != place:
            left.add((thing, place, lacking))
    return left


def same_work(world: World, state: State, guess: Goal | None, goal: Goal | None) -> bool:
    """Whether there is work left for the goal, and just the same for the guess."""
    left = work_left(world, state, goal)
    return bool(left) and left == work_left(world, state, guess)
