"""The batch's kept plans, against the planner run afresh on every tick."""

import numpy as np
import pytest

from otherminds.scenarios import load_scenario
from otherminds.sim.batch import ILLEGAL
from otherminds.sim.construction import rules
from otherminds.sim.construction.appraisal import GridAppraiser
from otherminds.sim.construction.board import Board


@pytest.mark.parametrize(
    ("name", "count", "steps"),
    [
        ("construction/gather", 16, 400),
        ("construction/gather,size=10,clutter=0.4", 16, 600),
        ("construction/gather,size=64,clutter=0.4", 1, 60),
        ("construction/pair", 8, 200),
        ("construction/blueprint", 2, 60),
        ("construction/scripts", 4, 100),
    ],
)
def test_regrets_are_the_planners_however_the_blocks_are_moved(name, count, steps):
    scenario, rng = load_scenario(name), np.random.default_rng(0)
    for_all = scenario.task(0)
    solver, goals = for_all.world.solver, for_all.goals
    boards = np.stack([scenario.task(seed).start.array for seed in range(count)])
    actions, costs_of = np.zeros((count, 2), np.int64), solver.costs_toward(goals, 0)
    appraiser = GridAppraiser(boards, actions, *solver.table(goals))
    choices, regrets = np.empty(count, np.int64), np.empty((count, 6, len(goals)), np.uint8)
    for step in range(steps):
        appraiser.appraise(np.arange(count), np.full(count, step == 0), choices, regrets)
        assert (choices == actions[:, 0]).all()
        actions[:] = rng.integers(6, size=actions.shape)
        for env, board in enumerate(boards):
            costs = costs_of(Board(board.copy()))
            assert (np.minimum(costs - costs.min(axis=1, keepdims=True), ILLEGAL) == regrets[env].T).all()
            if env % 2 and rng.random() < 0.8:  # These fill the zones, and the others scatter the blocks.
                actions[env, 0] = costs[(env + step // 50) % len(goals)].argmin()
        rules.step_all(boards, actions)
