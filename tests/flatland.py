"""A stand-in for Habitat's client, so that what is built on it is tested where Habitat isn't installed.

Walks are straight, walls hide other rooms, and whatever is within 45° of straight ahead shows.
"""

import math

import numpy as np

from otherminds.sim.household.dynamics.scene import IN_HAND, MAX_AGENTS
from otherminds.sim.household.habitat.poses import Labels, Pixels, Pose, Sight
from otherminds.sim.household.houses.placing import around, holds


class Flatland:
    def __init__(self, house, roster):
        self.labels, self._roster, self._rooms = Labels.of(roster), roster, [room.box for room in house.rooms]
        self._pieces = {roster.furniture.index(piece.name): piece for piece in house.furniture}
        self.stances = {
            piece.name: Pose(*piece.stand, _bearing(piece.stand, piece.box.centre), -0.6)
            for piece in house.furniture
        }

    def snap(self, points):
        return points

    def distances(self, points, wanted):
        return np.linalg.norm(points[:, None] - points, axis=-1)

    def path(self, start, end):
        return np.array([start, end])

    def arrange(self, poses, where, ajar):
        self.poses, self._where, self._ajar = list(poses), where.copy(), ajar.copy()

    def position(self, thing):
        piece = self._pieces[self._where[thing]]
        return (*piece.box.centre, piece.height)

    def look(self, shots, moves=None):
        for agent, (forward, turn, look) in (moves or {}).items():
            x, y, heading, pitch = self.poses[agent]
            ahead = x + forward * math.cos(heading + turn), y + forward * math.sin(heading + turn)
            indoors = any(holds(room, around(ahead, 0)) for room in self._rooms)
            self.poses[agent] = Pose(*(ahead if indoors else (x, y)), heading + turn, pitch + look)
        return [self._sight(shot) for shot in shots]

    def _sight(self, shot):
        own, square = self.poses[shot.agent], (shot.size, shot.size)
        pixels = Pixels(*(np.zeros(n, int) for n in (MAX_AGENTS, *map(len, self._roster[1:]))))
        for agent, pose in enumerate(self.poses):
            pixels.agents[agent] = pose is not None and agent != shot.agent and self._shows(own, pose[:2])
        for number, piece in self._pieces.items():
            pixels.furniture[number] = self._shows(own, piece.box.centre)
        for thing, place in enumerate(self._where[: len(pixels.things)].tolist()):
            if place <= IN_HAND:
                pixels.things[thing] = pixels.agents[IN_HAND - place]
            elif place >= 0 and (self._ajar[place] or not self._pieces[place].container):
                pixels.things[thing] = pixels.furniture[place]
        frames = {
            "rgb": np.full((*square, 3), (200, 60 * shot.agent, 0), np.uint8),
            "depth": np.ones(square, np.float32),
            "semantic": np.zeros(square, np.int32),
        }
        return Sight({camera: frames[camera] for camera in shot.cameras}, pixels)

    def _shows(self, pose, point):
        together = any(
            holds(room, around(point, 0)) and holds(room, around(pose[:2], 0)) for room in self._rooms
        )
        return together and abs(math.remainder(_bearing(pose, point) - pose.heading, math.tau)) < math.pi / 4


def _bearing(start, end):
    return math.atan2(end[1] - start[1], end[0] - start[0])
