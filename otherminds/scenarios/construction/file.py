"""A user's own scenario, from a YAML file with a map, goals and a cast.

The map is the same in every episode. The seed picks the true goal, and drives the agents.
"""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from otherminds import plugins
from otherminds.errors import InputError
from otherminds.files.models import Fault, fold, within
from otherminds.files.yaml_file import read_yaml
from otherminds.scenarios.construction.base import GridScenario, Limit
from otherminds.scenarios.construction.file_format import CastEntry, OtherEntry, ScenarioFile
from otherminds.scenarios.construction.reachability import Rehearsal
from otherminds.sim.construction.board import Board
from otherminds.sim.construction.goals import BlockGoal, Visit, Zone
from otherminds.sim.construction.layouts import Recipe
from otherminds.sim.construction.spelling import expand
from otherminds.sim.construction.world import Construction
from otherminds.sim.task import Cast, Role
from otherminds.sim.view import ASSISTANT, PERSON


class FileScenario(GridScenario):
    """`limit` replaces the file's own. As in any scenario, it may cut episodes short on purpose."""

    def __init__(self, path: str, limit: Limit = None) -> None:
        with read_yaml(path, ScenarioFile) as file:
            board = file.board()
            zones = file.zones_on(board)
            world = Construction.around(board, list(zones.values()))
            listed = expand(file.goals, board, zones)
            cast = _cast(file.cast, Path(path).absolute().parent, world, board, zones)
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


def _cast(
    entry: CastEntry, folder: Path, world: Construction, board: Board, zones: Mapping[str, Zone]
) -> Cast:
    agents = world.count(board)
    with within("cast", "person"):
        person = _spec(plugins.PERSON, entry.person, folder)
    with within("cast", "assistant"):
        assistant = _spec(plugins.ASSISTANT, entry.assistant or ("helper" if agents > 1 else "none"), folder)
        if agents <= ASSISTANT and assistant != "none":
            raise InputError("The map has no place for an assistant. Put agent 1 on it, or use 'none'.")
    others = range(ASSISTANT + 1, agents)
    if len(entry.others) > len(others):
        problem = f"The map has no agent {2 + len(others)}. Put it there, or take this entry out."
        raise Fault(problem, "cast", "others", len(others))
    roles = []
    for i, agent in enumerate(others):
        other = entry.others[i] if i < len(entry.others) else OtherEntry()
        with within("cast", "others", i, "person"):
            name = _spec(plugins.PERSON, other.person, folder)
        with within("cast", "others", i, "goal"):
            roles.append(Role(name, _own_goal(other, agent, world, board, zones)))
    return Cast(person, assistant, tuple(roles))


def _own_goal(
    other: OtherEntry, agent: int, world: Construction, board: Board, zones: Mapping[str, Zone]
) -> BlockGoal:
    if other.goal is None:
        return Visit(Zone("home", *board.agents[agent], 1, 1))
    goal, *more = other.goal.goals(board, zones)
    if more:
        raise InputError(f"Agent {agent} can have only one goal. Give it one colour and one zone.")
    rehearsal = Rehearsal(world, board, agent)
    rehearsal.check(goal)
    rehearsal.steps(goal)
    return goal


def _spec(kind: plugins.Kind, spec: str, folder: Path) -> str:
    """The name with its options, checked, and in a form that works from any folder."""
    name, options = plugins.split(spec)
    source, _, attribute = name.rpartition(":")
    if source.endswith(".py"):
        file = folder / source
        if not os.path.isfile(file):  # noqa: PTH113 (Path.is_file raises on a name that is too long.)
            raise InputError(f"There is no file {file}. Give its path from the scenario file's folder.")
        name = f"{file}:{attribute}"
    elif fold(name) in kind.built_in:
        name = fold(name)
    spec = ",".join([name, *(f"{key}={value}" for key, value in options.items())])
    plugins.factory(kind, spec)
    return spec
