"""Walking the navmesh for an agent who acts with the world's actions.

The rules know only spots, and take an agent whose walk is interrupted to be back at the last one. The
feet stay where they got to, and answer with a *detour*: the ticks that the next action really needs.
"""

import math
from itertools import pairwise

from otherminds.sim.household.dynamics import rules
from otherminds.sim.household.dynamics.menu import FORGO, VERB, WAIT, WALK
from otherminds.sim.household.dynamics.scene import AGENTS, DOING, PROGRESS, SPOT, at
from otherminds.sim.household.embodied.answers import leg_of
from otherminds.sim.household.embodied.gaze import LEVEL, bearing
from otherminds.sim.household.embodied.site import Site
from otherminds.sim.household.habitat.poses import Pose
from otherminds.sim.household.houses.house import Point
from otherminds.sim.household.world import Household
from otherminds.sim.jit import Array

_THERE = 0.01
"""Metres. Poses are kept to the millimetre."""


class Feet:
    """Each method takes the truth's sheet, the agent's pose as the tick began, and a legal action."""

    def __init__(self, world: Household, site: Site) -> None:
        assert world.survey is not None
        self._world, self._site, self._stride = world, site, world.survey.stride

    def detour(self, before: Array, agent: int, pose: Pose, action: int) -> int:
        house, here = self._world.tables, int(before[AGENTS, at(agent, SPOT)])
        verb, doing = house.actions[action, VERB], int(before[AGENTS, at(agent, DOING)])
        if verb == WALK:
            if rules.apparent(house, agent, here, doing) == rules.apparent(house, agent, here, action):
                return 0
            end, ticks = leg_of(house, before, agent, action)
            needed = max(self._ticks(pose, self._site.post(agent, end)), 1)
            return 0 if needed == ticks else needed
        if WAIT < verb < FORGO and here in self._world.pieces:
            return self._ticks(pose, self._site.post(agent, here))
        return 0

    def pose(self, after: Array, agent: int, pose: Pose, action: int, detour: int) -> Pose | None:
        """Where the action leaves the agent, or None if it is one that lets them stand and look about."""
        house, here = self._world.tables, int(after[AGENTS, at(agent, SPOT)])
        verb = house.actions[action, VERB]
        if verb == WALK and after[AGENTS, at(agent, DOING)] != WAIT:
            end, ticks = leg_of(house, after, agent, action)
            left = ticks - int(after[AGENTS, at(agent, PROGRESS)])
            return self._towards(pose, self._site.post(agent, end), 1 / (left + 1))
        if verb != WALK and detour > 1:
            return self._towards(pose, self._site.post(agent, here), 1 / detour)
        at_work = WAIT < verb < FORGO and here in self._world.pieces
        return self._site.post(agent, here) if verb == WALK or at_work else None

    def _corners(self, start: Pose, end: Pose) -> list[Point]:
        if math.dist(start[:2], end[:2]) < _THERE:
            return []
        return [(x, y) for x, y in self._site.simulator.path(start[:2], end[:2]).tolist()]

    def _ticks(self, start: Pose, end: Pose) -> int:
        metres = sum(math.dist(*leg) for leg in pairwise(self._corners(start, end)))
        return math.ceil(round(metres, 3) / self._stride - 1e-9)

    def _towards(self, start: Pose, end: Pose, share: float) -> Pose:
        """That share of the way along the shortest path, facing along it."""
        legs = [(a, b, math.dist(a, b)) for a, b in pairwise(self._corners(start, end)) if a != b]
        left = share * sum(length for _, _, length in legs)
        for first, last, length in legs:
            if left <= length:
                x, y = (a + (b - a) * left / length for a, b in zip(first, last, strict=True))
                return Pose(x, y, bearing(first, last), LEVEL)
            left -= length
        return start
