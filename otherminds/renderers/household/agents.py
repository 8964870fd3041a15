"""Agents on their way from spot to spot."""

import math
from typing import NamedTuple

from pygame import Rect, Surface, Vector2

from otherminds.renderers.figures import figure
from otherminds.renderers.household.plan import Plan, put, square
from otherminds.renderers.snapshot import Moment
from otherminds.sim.household.dynamics.menu import WALK
from otherminds.sim.household.dynamics.scene import (
    AGENTS,
    DOING,
    HELD,
    NOTHING,
    PROGRESS,
    SPOT,
    TRUTH,
    Scene,
    at,
)
from otherminds.sim.household.houses.tables import NEXT, TICKS
from otherminds.sim.view import ASSISTANT

_ELBOW_ROOM = 0.62
"""How near two figures may stand, as a share of their size."""


class Pose(NamedTuple):
    agent: int
    centre: Vector2
    size: int
    gaze: int
    laden: bool

    @property
    def box(self) -> Rect:
        """What the figure covers: it is narrower than its sprite."""
        return square(self.centre, self.size).inflate(-self.size // 3, 0)

    @property
    def hands(self) -> Vector2:
        return self.centre + Vector2(0, self.size * 0.24)


def whereabouts(plan: Plan, state: Scene, agent: int) -> Vector2 | None:
    """The agent's point along the present leg of their walk, or None if they are out of the house."""
    spot, doing, progress = (
        int(state.array[TRUTH, AGENTS, at(agent, name)]) for name in (SPOT, DOING, PROGRESS)
    )
    if spot < 0:
        return None
    if state.figures and (figure := state.figures[agent]):
        return plan.point(figure.pose[:2])
    verb, destination = plan.world.tables.actions[doing].tolist()
    if verb != WALK:
        return plan.spots[spot].copy()
    ways = plan.world.tables.ways[int(agent == ASSISTANT)]
    leg = int(ways[NEXT, spot, destination])
    return plan.spots[spot].lerp(plan.spots[leg], max(progress, 0) / int(ways[TICKS, spot, leg]))


def figure_size(plan: Plan) -> int:
    return plan.pixels(1.1, 26, 52)


def poses(plan: Plan, moment: Moment, size: int) -> dict[int, Pose]:
    starts, ends = (_places(plan, snapshot.state, size) for snapshot in (moment.before, moment.after))
    held = (moment.after if moment.progress >= 0.5 else moment.before).state.array[TRUTH, AGENTS]
    posed = {}
    for agent, end in ends.items():
        start = starts.get(agent, end)
        hop = math.sin(math.pi * moment.progress) * 0.05 if start != end else 0
        centre = start.lerp(end, moment.progress) - Vector2(0, size * (0.2 + hop))
        gaze = (end.x > start.x + 1) - (end.x < start.x - 1)
        posed[agent] = Pose(agent, centre, size, gaze, bool(held[at(agent, HELD)] != NOTHING))
    return posed


def draw_agent(surface: Surface, pose: Pose) -> None:
    put(surface, figure(pose.agent, pose.size, pose.gaze, pose.laden), pose.centre)


def _places(plan: Plan, state: Scene, size: int) -> dict[int, Vector2]:
    """Any number can share a spot, so those who would hide each other stand side by side."""
    found = ((agent, whereabouts(plan, state, agent)) for agent in range(state.count))
    places = {agent: place for agent, place in found if place is not None}
    row, gap = sorted(places.values(), key=lambda place: place.x), size * _ELBOW_ROOM
    for _ in range(2 * len(row)):
        for i, left in enumerate(row):
            for right in row[i + 1 :]:
                if abs(left.y - right.y) < gap and (short := gap - (right.x - left.x)) > 0:
                    left.x, right.x = left.x - short / 2, right.x + short / 2
    return places
