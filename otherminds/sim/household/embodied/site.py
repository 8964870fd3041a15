"""One house in the simulator: how far apart its spots are, where one stands at each, and pictures of it."""

import math
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import numpy as np

from otherminds.errors import InputError
from otherminds.sim.body import Views
from otherminds.sim.household.dynamics.scene import AJAR, MAX_AGENTS, TRUTH, WHERE, Scene
from otherminds.sim.household.embodied.gaze import LEVEL, bearing, spread
from otherminds.sim.household.habitat.poses import Pose, Shot
from otherminds.sim.household.houses.body import Survey
from otherminds.sim.household.houses.house import Point
from otherminds.sim.household.houses.tables import ROOM, spot_points
from otherminds.sim.household.words import spot_name
from otherminds.sim.household.world import Household
from otherminds.sim.view import PERSON

if TYPE_CHECKING:
    from otherminds.sim.household.habitat.client import Simulator

_APART = ((0.0, 0.0), (0.8, 0.0), (-0.4, 0.7), (-0.4, -0.7))
"""Where each agent stands, from the middle of a room."""
_ELBOW_ROOM, _HIDDEN = 1.0, math.radians(12)


class Site:
    def __init__(self, world: Household, simulator: "Simulator") -> None:
        self.simulator, self._world = simulator, world
        points, pieces, rooms = np.array(world.points), len(world.roster.furniture), len(world.roster.rooms)
        for number, piece in world.pieces.items():
            points[number] = simulator.stances[piece.name][:2]
        self._middles = range(pieces, pieces + rooms)
        self._points = np.repeat(points[None], MAX_AGENTS, axis=0)
        self._points[:, self._middles] += np.array(_APART)[:, None]
        snapped = (world.tables.spots[:, ROOM] >= 0) & (np.arange(len(points)) >= pieces)
        self._points[:, snapped] = simulator.snap(self._points[:, snapped].reshape(-1, 2)).reshape(
            MAX_AGENTS, -1, 2
        )

    def survey(self, stride: float) -> Survey:
        """To the millimetre, as a recording has it."""
        paths = spot_points(self._world.house, self._world.roster)
        here = np.flatnonzero(paths.rooms >= 0)
        wanted, metres = paths.legs(), np.full((len(paths.rooms),) * 2, np.inf)
        metres[np.ix_(here, here)] = self.simulator.distances(
            self._points[0, here], wanted[np.ix_(here, here)]
        )
        for start, end in np.argwhere(wanted & ~np.isfinite(metres))[:1].tolist():
            raise InputError(
                f"In Habitat there is no way from the {spot_name(self._world, start)} to the "
                f"{spot_name(self._world, end)}. Move the furniture that is in between."
            )
        return Survey(
            np.where(wanted, metres.round(3), np.inf), stride, self._world.house.backdrop is not None
        )

    def post(self, agent: int, spot: int) -> Pose:
        """Where one stands at a spot: facing the furniture, or from a doorway into the room."""
        if spot in self._world.pieces:
            return self.simulator.stances[self._world.pieces[spot].name]
        x, y = self._points[agent, spot].tolist()
        return Pose(
            x, y, bearing((x, y), self._world.rooms[self._world.tables.spots[spot, ROOM]].box.centre), LEVEL
        )

    def vantage(self, room: int, points: Sequence[Point]) -> Point:
        """Where in a room its middle and the points fit best in a frame, none hiding another."""
        (x, y, width, depth), shares = self._world.rooms[room].box, np.linspace(0.1, 0.9, 9)
        grid = np.array([(x + across * width, y + down * depth) for across in shares for down in shares])
        middle = self.post(PERSON, self._middles[room])[:2]

        def fault(place: Point) -> float:
            near = min(math.dist(place, point) for point in (middle, *points)) < _ELBOW_ROOM
            hidden = min(spread(place, (middle, point)) for point in points) < _HIDDEN
            return spread(place, (middle, *points)) + math.pi * near + math.pi / 4 * hidden

        return min(((x, y) for x, y in self.simulator.snap(grid).tolist()), key=fault)

    def views(self, state: Scene, agents: Iterable[int], size: int) -> Views:
        poses = [figure and figure.pose for figure in state.figures]
        shots = [Shot(agent, ("rgb",), size, counted=False) for agent in agents if poses[agent]]
        self.simulator.arrange(poses, state.array[TRUTH, WHERE], state.array[TRUTH, AJAR])
        return {
            shot.agent: sight.frames["rgb"]
            for shot, sight in zip(shots, self.simulator.look(shots), strict=True)
        }
