"""Low-level moves, and what they come to in the rules: the spot that one is at, and what `interact` does."""

import math
from typing import TYPE_CHECKING

from otherminds.sim.household.dynamics import rules
from otherminds.sim.household.dynamics.menu import CLOSE, FILL, FORGO, OPEN, PICK, PLACE, SWITCH, WAIT, WASH
from otherminds.sim.household.dynamics.scene import (
    AGENTS,
    CONDITION,
    HELD,
    NOTHING,
    SPOT,
    TICK,
    WHEN,
    WHERE,
    Scene,
    at,
)
from otherminds.sim.household.habitat.poses import EYE_HEIGHT, Move, Pose
from otherminds.sim.household.houses.house import ON, Box
from otherminds.sim.household.world import Household
from otherminds.sim.view import PERSON

if TYPE_CHECKING:
    from otherminds.sim.household.habitat.client import Simulator

FORWARD, _TURN = 0.25, math.radians(10)
"""Habitat's own step and turn."""
MOVES = {
    "wait": Move(),
    "forward": Move(forward=FORWARD),
    "turn left": Move(turn=-_TURN),
    "turn right": Move(turn=_TURN),
    "look up": Move(look=_TURN),
    "look down": Move(look=-_TURN),
    "interact": Move(),
    "go without": Move(),
}
_REACH, _AIM = 1.2, math.radians(15)
"""How far ahead furniture can be used, in metres, and how far off the line of sight a thing can be taken."""


def move_names(world: Household) -> tuple[str, ...]:
    forgoing = world.tables.firsts[FORGO] < world.tables.firsts[FORGO + 1]
    return tuple(name for name in MOVES if forgoing or name != "go without")


def room_at(world: Household, pose: Pose, last: int) -> int:
    """The nearest, since a real scene's rooms needn't meet."""
    if _gap(pose, world.rooms[last].box) == 0:
        return last
    return min(world.rooms, key=lambda room: _gap(pose, world.rooms[room].box))


def spot_at(world: Household, pose: Pose, room: int) -> int:
    """The furniture straight ahead and within reach, or else the room."""
    spot, nearest, name = len(world.roster.furniture) + room, _REACH, world.rooms[room].name
    for number, piece in world.pieces.items():
        near = piece.room == name and _gap(pose, piece.box) <= nearest
        if near and (metres := _ahead(pose, piece.box)) <= nearest:
            spot, nearest = number, metres
    return spot


def action_of(world: Household, simulator: "Simulator", state: Scene, agent: int, move: str) -> int:
    """`interact` opens, cleans, fills, places, picks or closes. Away from furniture, it switches on."""
    house, memory = world.tables, state.array[agent]
    if move != "interact":
        return int(house.firsts[FORGO]) if move == "go without" and agent == PERSON else WAIT
    here, held = (int(memory[AGENTS, at(agent, name)]) for name in (SPOT, HELD))
    choices = [OPEN, WASH, FILL, PLACE] if here in world.pieces else []
    if held != NOTHING and not choices and not memory[CONDITION, held] & ON:
        choices.append(int(house.firsts[SWITCH]) + held)
    if held == NOTHING and choices:
        choices += [int(house.firsts[PICK]) + thing for thing in _aimed_at(simulator, state, agent, here)] + [
            CLOSE
        ]
    return next(
        (action for action in choices if rules.is_legal(house, memory, state.count, agent, action)), WAIT
    )


def _aimed_at(simulator: "Simulator", state: Scene, agent: int, piece: int) -> list[int]:
    """The things in view on the piece that are near the line of sight, nearest first."""
    memory, figure, angles = state.array[agent], state.figures[agent], {}
    assert figure is not None
    x, y, heading, pitch = figure.pose
    line = math.cos(heading) * math.cos(pitch), math.sin(heading) * math.cos(pitch), math.sin(pitch)
    for thing in ((memory[WHERE] == piece) & (memory[WHEN] == memory[AGENTS, TICK])).nonzero()[0].tolist():
        if place := simulator.position(thing):
            offset = place[0] - x, place[1] - y, place[2] - EYE_HEIGHT
            along = sum(a * b for a, b in zip(line, offset, strict=True)) / math.hypot(*offset)
            angles[thing] = math.acos(min(along, 1))
    return sorted((thing for thing, angle in angles.items() if angle <= _AIM), key=angles.__getitem__)


def _gap(pose: Pose, box: Box) -> float:
    return math.hypot(
        max(box.x - pose.x, 0, pose.x - box.x - box.width), max(box.y - pose.y, 0, pose.y - box.y - box.depth)
    )


def _ahead(pose: Pose, box: Box) -> float:
    """How far straight ahead the box begins, or infinity if it isn't there."""
    enters, leaves = 0.0, math.inf
    for start, slope, edge, side in (
        (pose.x, math.cos(pose.heading), box.x, box.width),
        (pose.y, math.sin(pose.heading), box.y, box.depth),
    ):
        near, far = sorted((end - start) / (slope or 1e-12) for end in (edge, edge + side))
        enters, leaves = max(enters, near), min(leaves, far)
    return enters if enters <= leaves else math.inf
