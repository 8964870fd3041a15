"""Construction's know-how, as plain Python in front of the kernels. A belief is just the board."""

import copy
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Self, cast

import numpy as np

from otherminds.sim.construction import jobs, rollouts, routes, steering
from otherminds.sim.construction.agenda import GridAgenda
from otherminds.sim.construction.board import COUNT, Board
from otherminds.sim.construction.errands import aims, list_errands
from otherminds.sim.construction.fields import scratch
from otherminds.sim.construction.goals import BlockGoal
from otherminds.sim.construction.obstructions import list_obstructions
from otherminds.sim.construction.repertoire import GridRepertoire
from otherminds.sim.construction.rules import ACTIONS
from otherminds.sim.jit import Array
from otherminds.sim.programs.performer import Performer
from otherminds.sim.rollout import Helping, Trial
from otherminds.sim.seeker import Seeker
from otherminds.sim.solver import Errand
from otherminds.sim.unseen import Explanation, ListingSolver
from otherminds.sim.view import Goal, View

if TYPE_CHECKING:
    from otherminds.sim.construction.world import Construction


class GridPilot:
    def __init__(self, world: "Construction", agent: int, myopic: bool) -> None:
        self._world, self._agent, self._myopic = world, agent, myopic
        self.route = routes.new_route(world.layout.array)

    def costs(self, belief: Board, goal: Goal) -> Array:
        (number, row), costs = self._world.compiled(goal), np.empty(len(ACTIONS))
        board = belief.array
        steering.pursue(board, self._agent, row, -number, self._myopic, self.route, scratch(board), costs)
        return costs

    def errand_costs(self, belief: Board, errand: Errand) -> Array | None:
        board, target, costs = belief.array, cast(int, errand.target), np.empty(len(ACTIONS))
        going = steering.run_errand(
            board, self._agent, target, errand.detail, self.route, scratch(board), costs
        )
        return costs if going else None

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.route = self.route.copy()
        return twin


class GridSolver(ListingSolver):
    world: "Construction"

    def believe(self, belief: Board | None, view: View) -> Board:
        return view.percept

    def possibilities(self, belief: Board) -> Sequence[tuple[Board, float]]:
        return ((belief, 1.0),)

    def explain(self, state: Board, view: View, person: int) -> Iterable[Explanation]:
        return (Explanation(view.events, view.percept, 1.0),)

    def costs_toward(self, goals: Sequence[Goal], agent: int) -> Callable[[Board], Array]:
        return partial(_costs, agent, *self.table(goals))

    def steps_left(self, state: Board, goal: Goal) -> float:
        return jobs.steps_left(state.array, self.world.compiled(goal)[1], scratch(state.array))

    def pilot(self, agent: int, myopic: bool = False) -> GridPilot:
        return GridPilot(self.world, agent, myopic)

    def errands(self, belief: Board, agent: int, goals: Sequence[Goal]) -> list[Errand]:
        return list_errands(belief, agent, goals, *self.table(goals))

    def obstructions(self, belief: Board, agent: int, goals: Sequence[Goal]) -> list[Errand]:
        return list_obstructions(belief, agent, cast(Sequence[BlockGoal], goals), *self.table(goals))

    @cached_property
    def repertoire(self) -> GridRepertoire:
        return GridRepertoire(self.world)

    def agenda(self, goals: Sequence[Goal], agent: int) -> GridAgenda:
        return GridAgenda(self.world, goals, agent)

    def nearness(self, belief: Board, agent: int, goals: Sequence[Goal]) -> Array:
        purposes, away, _ = aims(belief, agent, *self.table(goals))
        return np.where((purposes == routes.FETCH) | (purposes == routes.DELIVER), away, np.inf).min(axis=1)

    def forecast(
        self, trial: Trial, helping: Helping, errands: Sequence[Errand], delays: Sequence[int]
    ) -> Array:
        person = trial.person
        act = self.repertoire.act(person) if type(person) is Performer else None
        seeker = person if isinstance(person, Seeker) and type(person).act is Seeker.act else None
        if act is None and seeker is None:
            return super().forecast(trial, helping, errands, delays)
        board, (number, row), horizon = (
            trial.state.array,
            self.world.compiled(trial.goal),
            self.horizon(trial),
        )
        space = (
            np.empty_like(board),
            np.empty((2, 3, len(board)), np.int32),
            scratch(board),
            np.empty(len(ACTIONS)),
            np.empty(board[COUNT], np.int64),
            np.empty(4, np.uint64),
        )
        steps = np.empty(len(errands))
        rollouts.forecast(
            board,
            row,
            -number,
            np.array(seeker.traits if seeker else (), float),
            act,
            helping.tick,
            trial.seed,
            helping.agent,
            helping.hinders_for,
            np.array([errand.target for errand in errands]),
            errands[0].detail,
            np.array([trial.goal in errand.serves for errand in errands]),
            np.array(delays, np.int64),
            horizon,
            (
                cast(GridPilot, seeker.pilot if seeker else helping.pilot).route,
                cast(GridPilot, helping.pilot).route,
            ),
            space,
            steps,
        )
        return steps

    def table(self, goals: Sequence[Goal]) -> tuple[Array, Array]:
        """The goals' rows end to end, and where each begins."""
        rows = [self.world.compiled(goal)[1] for goal in goals]
        return np.concatenate(rows or [np.empty(0, np.int32)]), np.cumsum([0, *map(len, rows)])


def _costs(agent: int, rows: Array, bounds: Array, belief: Board) -> Array:
    board, costs = belief.array, np.empty((len(bounds) - 1, len(ACTIONS)))
    routes.costs_toward(board, agent, rows, bounds, routes.new_route(board), scratch(board), costs)
    return costs
