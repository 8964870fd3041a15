"""A board, with its agents on their way from one tick to the next."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from pygame import Rect, Surface, Vector2

from otherminds.renderers.construction.blocks import block
from otherminds.renderers.construction.controls import ConstructionControls
from otherminds.renderers.construction.ghosts import draw_ghosts
from otherminds.renderers.construction.icons import goal_icon
from otherminds.renderers.construction.room import room
from otherminds.renderers.figures import figure, hand_colour
from otherminds.renderers.pen import disc
from otherminds.renderers.snapshot import Believed, Guess, Moment, Snapshot
from otherminds.renderers.trail import draw_trail
from otherminds.sim.construction.board import Board
from otherminds.sim.construction.goals import BlockGoal
from otherminds.sim.construction.world import Construction
from otherminds.sim.solver import Belief
from otherminds.sim.view import ASSISTANT, PERSON, Goal, State

LARGEST_CELL = 112
SMALLEST_FIGURE = 26


class _Pose(NamedTuple):
    agent: int
    look: int
    """The number that they would have with an assistant in the room, which picks their figure."""
    place: Vector2
    heading: Vector2
    load: str | None
    lift: float
    """How far the load is from the floor, at 0, to the agent's arms, at 1."""


class ConstructionScene:
    def __init__(self, world: Construction) -> None:
        self._world, self.controls = world, ConstructionControls(world)
        cell = min(max(448 // max(world.width, world.height), 8), 32)
        self.size = world.width * cell, world.height * cell

    def icon(self, goal: Goal, size: int) -> Surface | None:
        return goal_icon(goal, size) if isinstance(goal, BlockGoal) else None

    def as_seen(self, percept: Board) -> Board:
        return percept

    def checklist(self, goal: Goal, state: State) -> Sequence[tuple[str, bool]]:
        return ()

    def believed(self, belief: Belief, snapshot: Snapshot) -> Sequence[Believed]:
        return ()

    def draw(self, surface: Surface, box: Rect, moment: Moment, exact: bool = False) -> None:
        board: Board = moment.after.state
        cell = max(min(box.width // board.width, box.height // board.height, LARGEST_CELL), 1)
        backdrop, tags = room(board, self._world.zones, cell)
        box = backdrop.get_rect(center=box.center)
        surface.blit(backdrop, box)

        poses = _poses(moment)
        landing = [pose.place for pose in poses if pose.load and not board.carrying[pose.agent]]
        lying = [(Vector2(x, y), colour) for x, y, colour in board.blocks if Vector2(x, y) not in landing]
        carried = [(pose.place, pose.load) for pose in poses if pose.load]
        if not moment.done:
            draw_ghosts(surface, box, board, _planned(moment), lying + carried)
            ahead = [Vector2(state.agents[PERSON]) + Vector2(0.5) for state in moment.after.path]
            draw_trail(surface, [place * cell + box.topleft for place in ahead], max(cell // 9, 3))
        for place, colour in lying:
            surface.blit(block(colour, cell), place * cell + box.topleft)
        if not exact:
            surface.blits([(tag.sprite, tag.spot.move(box.topleft)) for tag in tags])

        size = cell if exact else max(round(cell * 1.12), SMALLEST_FIGURE)
        hop = math.sin(math.pi * moment.progress) * size * 0.06
        for pose in sorted(poses, key=lambda pose: pose.place.y):
            middle = (pose.place + Vector2(0.5)) * cell + box.topleft
            rise = min((size - cell) / 2, cell * 0.06) + (hop if pose.heading else 0)
            _draw_agent(surface, pose, middle, Vector2(middle.x, round(middle.y - rise)), cell, size)


def _planned(moment: Moment) -> list[Guess]:
    """A player builds from the ghosts, so theirs are of their own goal."""
    now = moment.after
    return [Guess("", now.goal, 1)] if now.viewer == PERSON and now.goal is not None else moment.guesses


def _poses(moment: Moment) -> list[_Pose]:
    before, after, progress = moment.before.state, moment.after.state, moment.progress
    poses = []
    for agent, (start, end, had, has) in enumerate(
        zip(before.agents, after.agents, before.carrying, after.carrying, strict=True)
    ):
        place, heading = Vector2(start).lerp(end, progress), Vector2(end) - start
        look = agent + (agent >= ASSISTANT and not moment.after.assisted)
        if start == end and bool(had) != bool(has) and progress < 1:
            poses.append(_Pose(agent, look, place, heading, had or has, progress if has else 1 - progress))
        else:
            poses.append(_Pose(agent, look, place, heading, has, 1))
    return poses


def _draw_agent(surface: Surface, pose: _Pose, floor: Vector2, centre: Vector2, cell: int, size: int) -> None:
    def put(sprite: Surface, middle: Vector2) -> None:
        surface.blit(sprite, sprite.get_rect(center=(round(middle.x), round(middle.y))))

    gaze = (pose.heading.x > 0) - (pose.heading.x < 0)
    body = figure(pose.look, size, gaze, pose.load is not None and pose.lift >= 0.5)
    if pose.load is None:
        put(body, centre)
        return
    arms = centre + Vector2(0, size * 0.26)
    load = block(pose.load, round(cell + (size * 0.58 - cell) * pose.lift))
    layers = [(body, centre), (load, floor.lerp(arms, pose.lift))]
    for sprite, middle in layers if pose.lift >= 0.5 else reversed(layers):
        put(sprite, middle)
    if pose.lift == 1:
        for side in (-1, 1):
            put(
                disc(hand_colour(pose.look), max(round(size * 0.13), 1)),
                arms + Vector2(side * size * 0.26, 0),
            )
