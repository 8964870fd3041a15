"""Whether an agent, alone on a map, can reach a goal."""

import math

from otherminds.errors import InputError
from otherminds.sim.construction.board import WALL, Board, code
from otherminds.sim.construction.goals import BlockGoal, Pair
from otherminds.sim.construction.world import Construction
from otherminds.sim.episode import Episode
from otherminds.sim.seeker import Seeker, Traits
from otherminds.sim.task import Task
from otherminds.sim.view import PERSON

_SEEDS, _RATIONALITY, _LONGEST = 3, 20.0, 1_000_000


class Rehearsal:
    """Tries goals out with one agent, and everyone else taken off the map."""

    def __init__(self, world: Construction, start: Board, agent: int) -> None:
        for other in reversed(range(world.count(start))):
            if other != agent:
                start = world.without(start, other)
        self._world, self._start, self._room = world, start, _room(start)
        self._who = "the person" if agent == PERSON else f"agent {agent}"
        self._within_reach = [colour for x, y, colour in start.blocks if (x, y) in self._room]

    def check(self, goal: BlockGoal) -> None:
        """Refuse a goal that counting shows to be impossible, or that leaves nothing to do."""
        grid = self._start.grid
        for colour, need, places in goal.parts:
            if not (grid == code(colour)).any():
                raise _unreachable(goal, f"the map has no {colour} block. Add one")
            # A block that is walled off still counts, if it already lies in its place.
            need -= sum(grid[y, x] == code(colour) for x, y in places if (x, y) not in self._room)
            blocks, slots = self._within_reach.count(colour), len(self._room.keys() & places)
            if blocks < need:
                cause = f"it takes {need} {colour}, and {self._who} can get to {blocks}"
                raise _unreachable(goal, f"{cause}. Add blocks, or open a way to them")
            if slots < need and not isinstance(goal, Pair):
                cause = (
                    f"it takes {need} of the zone's cells for {colour}, and {self._who} can get to {slots}"
                )
                raise _unreachable(goal, f"{cause}. Move or enlarge the zone, or take out walls")
        if self._world.achieved(self._start, goal):
            raise InputError(f"The goal '{goal}' is already achieved at the start. Move a block, or drop it.")

    def steps(self, goal: BlockGoal, limit: int | None = None) -> int:
        """How long a careful person takes. Refuses a goal that they don't reach, or not within the limit."""
        times = []
        for seed in range(_SEEDS):
            if (steps := self._attempt(goal, seed)) is not None:
                if limit is None or steps <= limit:
                    return steps
                times.append(steps)
        if times:
            raise InputError(
                f"The limit of {limit} steps is too low for the goal '{goal}', which takes {self._who} "
                f"about {min(times)}. Raise 'limit', or leave it out."
            )
        raise InputError(
            f"The planner found no way for {self._who} to reach the goal '{goal}' alone, in {_SEEDS} tries. "
            "Nobody can carry one block over another, so leave more room to move them."
        )

    def _attempt(self, goal: BlockGoal, seed: int) -> int | None:
        """Gives up after several crossings of the room with no progress, so a big job fails quickly too."""
        task = Task(self._world, self._start, (goal,), goal, _LONGEST)
        episode = Episode(task, seed, {PERSON: Seeker(Traits(_RATIONALITY))})
        patience, least = 200 + 10 * max(self._room.values()), (math.inf, math.inf)
        while not episode.over:
            if episode.tick % patience == 0:
                if (left := self._work_left(episode.state, goal)) >= least:
                    return None
                least = left
            episode.step()
        return episode.tick if episode.success else None

    def _work_left(self, board: Board, goal: BlockGoal) -> tuple[float, float]:
        """Blocks count before steps, whose estimate can rise as the nearer cells of a zone fill up."""
        grid = board.grid
        placed = sum(grid[y, x] == code(colour) for colour, _, places in goal.parts for x, y in places)
        return -placed, self._world.solver.steps_left(board, goal)


def _unreachable(goal: BlockGoal, cause: str) -> InputError:
    return InputError(f"The goal '{goal}' can't be reached: {cause}.")


def _room(board: Board) -> dict[tuple[int, int], int]:
    """How far agent 0 is from each place that it can walk to. Blocks don't stop the empty-handed."""
    floor = {(x, y) for y, row in enumerate(board.grid.tolist()) for x, at in enumerate(row) if at != WALL}
    room: dict[tuple[int, int], int] = {}
    edge, distance = {board.agents[PERSON]}, 0
    while edge:
        room |= dict.fromkeys(edge, distance)
        floor -= edge
        beside = {near for x, y in edge for near in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))}
        edge, distance = beside & floor, distance + 1
    return room
