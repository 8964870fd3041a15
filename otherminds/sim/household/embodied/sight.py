"""What a camera at some pose takes in, by geometry alone. It is how one agent judges what another sees."""

import math
from typing import TYPE_CHECKING

import numpy as np

from otherminds.sim.household.dynamics.overlooking import ATTENDED, IN_FRAME, Cover
from otherminds.sim.household.dynamics.scene import AGENTS, SPOT, Memory, Scene, at
from otherminds.sim.household.habitat.poses import EYE_HEIGHT, FIELD_OF_VIEW, Pose
from otherminds.sim.household.houses.house import Furniture, Point
from otherminds.sim.household.houses.placing import around, holds
from otherminds.sim.household.houses.tables import ROOM

if TYPE_CHECKING:
    from otherminds.sim.household.world import Household

TOUCHING = 0.4
"""Metres within which two agents stand in each other's place, and so can't miss each other."""
_SLOPE = math.tan(math.radians(FIELD_OF_VIEW / 2))
_CHEST, _CLEAR = 1.1, 3.0
"""Metres: the height at which someone is looked for, and as far as one can be sure of an empty surface."""
_SPOTTED = 0.8
_NO_COVER = Cover(np.empty(0), np.empty(0, bool), np.empty((0, 0)))


def in_frame(pose: Pose, point: Point, height: float) -> bool:
    x, y, up = point[0] - pose.x, point[1] - pose.y, height - EYE_HEIGHT
    cos, sin = math.cos(pose.heading), math.sin(pose.heading)
    ahead, aside = x * cos + y * sin, y * cos - x * sin
    cos, sin = math.cos(pose.pitch), math.sin(pose.pitch)
    return max(abs(aside), abs(up * cos - ahead * sin)) < _SLOPE * (ahead * cos + up * sin)


def takes_in(pose: Pose, piece: Furniture) -> bool:
    """Whether the whole of a surface is in frame, from above and from near by."""
    x, y, width, depth = piece.box
    corners = ((x, y), (x + width, y), (x, y + depth), (x + width, y + depth))
    plain = (
        not piece.container and piece.height < EYE_HEIGHT and math.dist(pose[:2], piece.box.centre) < _CLEAR
    )
    return plain and all(in_frame(pose, corner, piece.height) for corner in corners)


def room_of(world: "Household", seen: Memory, agent: int) -> int:
    return int(world.tables.spots[seen.array[AGENTS, at(agent, SPOT)], ROOM])


def faces_agent(world: "Household", seen: Memory, agent: int, other: int) -> bool:
    """Whether both are in view, and the one has the other in frame."""
    own, theirs = seen.figures[agent], seen.figures[other]
    if own is None or theirs is None or room_of(world, seen, agent) != room_of(world, seen, other):
        return False
    return math.dist(own.pose[:2], theirs.pose[:2]) < TOUCHING or in_frame(own.pose, theirs.pose[:2], _CHEST)


def watches(world: "Household", seen: Memory, agent: int, piece: int) -> bool:
    """Whether the agent is in view, and has in frame someone who is at the piece."""
    at_it = (other for other in range(seen.count) if seen.array[AGENTS, at(other, SPOT)] == piece)
    return any(other != agent and faces_agent(world, seen, agent, other) for other in at_it)


def faces_piece(world: "Household", seen: Memory, agent: int, number: int) -> bool:
    """Whether the agent is in view, and has the piece in frame: from the front, if it is a container."""
    figure, piece = seen.figures[agent], world.pieces[number]
    if figure is None or room_of(world, seen, agent) != world.tables.spots[number, ROOM]:
        return False
    (x, y), pose = piece.box.centre, figure.pose
    front, bearing = (math.atan2(there[1] - y, there[0] - x) for there in (piece.stand, pose))
    in_front = not piece.container or math.cos(front - bearing) > 0.5
    return in_front and in_frame(pose, (x, y), min(piece.height, _CHEST))


def cover_of(world: "Household", seen: Memory | Scene) -> Cover:
    """It goes by the observer's own view alone. An onlooker needs none, and nor does the geometric body."""
    if isinstance(seen, Scene) or not world.tables.overlook:
        return _NO_COVER
    spots = len(world.points)
    cover = Cover(np.zeros(spots), np.zeros(spots, bool), np.full((seen.count, spots + seen.count), -1.0))
    if not seen.figures or (own := seen.figures[seen.agent]) is None:  # The view is an imagined one.
        return cover
    cover.furniture[list(own.furniture)] = True
    room = world.rooms[room_of(world, seen, seen.agent)].box
    for spot, point in enumerate(world.points):
        cover.watched[spot] = _SPOTTED * (holds(room, around(point, 0)) and in_frame(own.pose, point, _CHEST))
    in_view = [agent for agent, figure in enumerate(seen.figures) if figure]
    for agent in set(in_view) - {seen.agent}:
        for piece in world.pieces:
            attended = watches(world, seen, agent, piece)
            cover.framed[agent, piece] = (
                ATTENDED if attended else IN_FRAME * faces_piece(world, seen, agent, piece)
            )
        for other in in_view:
            cover.framed[agent, spots + other] = ATTENDED * faces_agent(world, seen, agent, other)
    return cover
