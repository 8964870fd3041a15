"""The heuristic costs, against exact search."""

import numpy as np
import pytest

from otherminds.scenarios.construction.base import Scattered
from otherminds.sim.construction.board import Board
from otherminds.sim.construction.fields import JOBS, LATER, scratch
from otherminds.sim.construction.goals import Build, Pair, Zone
from otherminds.sim.construction.jobs import steps_left
from otherminds.sim.episode import Episode
from otherminds.sim.seeker import Seeker, Traits
from tests.grids import after, gather, task


def fewest_steps(world, start, goal):
    seen, frontier, steps = {start}, {start}, 0
    while not any(world.achieved(state, goal) for state in frontier):
        frontier = {world.step(state, [action], None) for state in frontier for action in range(1, 6)} - seen
        assert frontier
        seen, steps = seen | frontier, steps + 1
    return steps


def greedy_steps(problem):
    episode = Episode(problem, 0, {0: Seeker(Traits(100.0))}).run()
    assert episode.success
    return episode.tick


def tiny_tasks(blocks, goal, seeds):
    zones = [goal.zone] if hasattr(goal, "zone") else []
    scenario = Scattered(6, 0.15, zones, blocks, [goal], limit=100, apart=not zones)
    return [scenario.task(seed).alone() for seed in range(seeds)]


@pytest.mark.parametrize("goal", [gather("green", 1, 1, 1), Pair("green", "blue")], ids=str)
def test_with_one_block_to_move_the_costs_are_exact(goal):
    for problem in tiny_tasks(["green", "blue"], goal, 15):
        world, state = problem.world, problem.start
        costs = world.solver.costs_toward([goal], 0)(state)[0]
        legal = np.flatnonzero(world.legal(state, 0))
        exact = np.array(
            [fewest_steps(world, world.step(state, [action], None), goal) for action in legal.tolist()]
        )
        assert (costs[legal] - costs.min()).tolist() == (exact - exact.min()).tolist()
        assert np.isinf(np.delete(costs, legal)).all()


@pytest.mark.parametrize(
    ("blocks", "goal"),
    [
        (["green"] * 3, gather("green", 3, 1, 1, 2, 2)),
        (["green", "blue", "green"], Build("bar", ("gb",), Zone("top", 1, 1, 2, 1))),
    ],
    ids=["gather", "build"],
)
def test_following_the_costs_is_within_a_tenth_of_optimal(blocks, goal):
    problems = tiny_tasks(blocks, goal, 12)
    best = sum(fewest_steps(problem.world, problem.start, goal) for problem in problems)
    assert best <= sum(map(greedy_steps, problems)) <= 1.1 * best


@pytest.mark.parametrize(
    ("rows", "goal"),
    [
        (["..#..", "g0r..", "..#.."], gather("green", 1, 4, 0)),
        (["..####..", "g0.rb...", "..####.."], gather("green", 1, 7, 0)),
        (["#####..", ".r.g..0", "#####.."], gather("green", 1, 0, 0 + 1)),
        (["###..", "grb.0", "###.."], gather("green", 1, 4, 0)),
        (["0.g", "...", "..r"], gather("green", 1, 2, 2)),
        (["###.g.", "....0g", "###.g."], gather("green", 3, 0, 1, 3, 1)),
        (["###...", ".g..0g", "###..."], gather("green", 2, 0, 1, 2, 1)),
        (["y...b.0", ".bg..g.", "g......", ".r..#..", ".####.."], gather("green", 3, 5, 2, 2, 2)),
        (["ggg....", "ggg....", "ggg....", "...0...", "......."], gather("green", 9, 4, 1, 3, 3)),
    ],
    ids=[
        "a block in the doorway",
        "two in a corridor",
        "its own block bars the way out",
        "walled in behind two",
        "a wrong block on the slot",
        "a dead end fills from the back",
        "a placed block hides a slot",
        "a pocket behind the zone",
        "the middle of a square",
    ],
)
def test_a_person_clears_what_is_in_the_way(rows, goal):
    for seed in range(10):
        assert Episode(task(rows, goal), seed, {0: Seeker(Traits(3.0))}).run().success


def test_a_person_leaves_to_the_assistant_what_it_is_carrying():
    board = after(["g....0g1."], "stay left", "stay interact")
    problem = task(board.rows(), gather("green", 2, 3, 0, 2, 1))
    costs = problem.world.solver.costs_toward(problem.goals, 0)(board)[0]
    assert problem.world.actions[costs.argmin()] == "left"


def test_steps_left_counts_round_trips():
    problem = task(["..0.g..g"], gather("green", 2, 0, 0, 2, 1))
    solver = problem.world.solver
    clearing = 8  # The far block's route crosses the near one.
    assert solver.steps_left(problem.start, problem.goal) == (2 * 3 + 2) + (2 * (6 + clearing) + 2)
    assert solver.steps_left(Board.parse(["gg0....."]), problem.goal) == 0


def test_a_zone_full_of_other_blocks_stays_within_its_rows():
    problem = task(["0g" + "." * 18, "." * 20, *["b" * 20] * 18], gather("green", 1, 0, 1, 20, 19))
    board, row = problem.start.array, problem.world.compiled(problem.goal)[1]
    work = np.full_like(scratch(board), -7)
    assert steps_left(board, row, work) == 2 * 1 + 2
    assert (work[LATER, len(board) :] != -7).any()
    assert work[LATER, -1] == work[JOBS, 1] == -7
