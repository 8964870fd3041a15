"""A user's own scenario, from a YAML file with a map, goals and a cast.

The map is the same in every episode. The seed picks the true goal, and drives the agents.
"""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np

from otherminds.errors import InputError
from otherminds.files.models import within
from otherminds.files.yaml_file import read_yaml
from otherminds.scenarios.construction.base import GridScenario, Limit
from otherminds.scenarios.construction.file_format import ScenarioFile
from otherminds.scenarios.construction.reachability import Rehearsal
from otherminds.scenarios.file_keys import read_cast
from otherminds.sim.construction.board import Board
from otherminds.sim.construction.goals import BlockGoal, Visit, Zone
from otherminds.sim.construction.layouts import Recipe
from otherminds.sim.construction.spelling import GoalEntry, expand
from otherminds.sim.construction.world import Construction
from otherminds.sim.view import PERSON


class FileScenario(GridScenario):
    """`limit` replaces the file's own. As in any scenario, it may cut episodes short on purpose."""

    def __init__(self, path: str, limit: Limit = None) -> None:
        with read_yaml(path, ScenarioFile) as file:
            board = file.board()
            zones = file.zones_on(board)
            world = Construction.around(board, list(zones.values()))
            listed = expand(file.goals, board, zones)
            own_goal = partial(_own_goal, world, board, zones)
            cast = read_cast(file.cast, path, world.count(board), "The map", own_goal)
            longest = _rehearse(listed, Rehearsal(world, board, PERSON), None if limit else file.limit)
        weights = np.array([file.goals[entry].weight for entry, _ in listed])
        nothing = np.empty(0, np.int64)
        recipe = Recipe(board.array, weights / weights.sum(), zone_cells=nothing, blocks=nothing)
        # Slow, noisy and fickle people take two or three times as long, and a myopic one also wanders.
        roomy = 5 * longest + 2 * (board.width + board.height)
        super().__init__(world, recipe, [goal for _, goal in listed], limit or file.limit or roomy, cast)


def _rehearse(listed: Sequence[tuple[int, BlockGoal]], rehearsal: Rehearsal, limit: int | None) -> int:
    """The steps that the longest goal takes. The quick checks of all come before the first simulation."""
    seen = set()
    for entry, goal in listed:
        with within("goals", entry):
            rehearsal.check(goal)
            meaning = frozenset((colour, need, tuple(places)) for colour, need, places in goal.parts)
            if meaning in seen:
                raise InputError(f"The goal '{goal}' repeats an earlier one. Keep one, and give it a weight.")
            seen.add(meaning)
    longest = 0
    for entry, goal in listed:
        with within("goals", entry):
            longest = max(longest, rehearsal.steps(goal, limit))
    return longest


def _own_goal(
    world: Construction, board: Board, zones: Mapping[str, Zone], entry: GoalEntry | None, agent: int
) -> BlockGoal:
    if entry is None:
        return Visit(Zone("home", *board.agents[agent], 1, 1))
    goal, *more = entry.goals(board, zones)
    if more:
        raise InputError(f"Agent {agent} can have only one goal. Give it one colour and one zone.")
    rehearsal = Rehearsal(world, board, agent)
    rehearsal.check(goal)
    rehearsal.steps(goal)
    return goal
