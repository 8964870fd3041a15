"""A house, with who sees what, who says what, and what the person has wrong."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import NamedTuple

import pygame
from pygame import Rect, Surface, Vector2

from otherminds.renderers.household import knowledge, legend, rooms
from otherminds.renderers.household.agents import Pose, draw_agent, figure_size, poses, whereabouts
from otherminds.renderers.household.cones import draw_cones
from otherminds.renderers.household.controls import HouseholdControls
from otherminds.renderers.household.furniture import furniture
from otherminds.renderers.household.glyphs import glyph
from otherminds.renderers.household.labels import Label, Labeller, draw_pointer
from otherminds.renderers.household.plan import Plan, put, square, zoom_for
from otherminds.renderers.household.things import Item, goals_shown, items
from otherminds.renderers.household.tokens import BELIEF
from otherminds.renderers.pen import disc
from otherminds.renderers.snapshot import Believed, Moment, Snapshot, Speech
from otherminds.renderers.trail import draw_trail
from otherminds.sim.household.dynamics.goals import Chore
from otherminds.sim.household.dynamics.scene import AJAR, TRUTH, Memory, Scene
from otherminds.sim.household.words import AGENT_NAMES
from otherminds.sim.household.world import Household
from otherminds.sim.view import ASSISTANT, PERSON, Goal

_DOOR_POSITIONS = 6
"""Sprites are cached, so a door swings through only so many."""


class _Backdrop(NamedTuple):
    plan: Plan
    walls: Surface
    names: list[tuple[Surface, Rect]]


class Writing(NamedTuple):
    """All the text on a plan."""

    names: list[tuple[Surface, Rect]]
    tags: list[Label]
    bubbles: list[Label]


class HouseholdScene:
    size = 448, 448

    def __init__(self, world: Household) -> None:
        self._world, self.controls = world, HouseholdControls(world, self._plan_in)
        self._kinds = {thing.name: thing.kind for thing in world.house.things}
        self._backdrop: _Backdrop | None = None
        self._ground: tuple[object, Surface] | None = None
        self._writing: tuple[object, Writing] | None = None
        """Each with all that it depends on."""

    def icon(self, goal: Goal, size: int) -> Surface | None:
        """The first four things that it names."""
        names = [self._world.roster.things[thing] for thing in knowledge.things_of(self._world, goal)[:4]]
        if not names:
            return None
        icon = Surface((size, size), pygame.SRCALPHA)
        columns, rows = min(len(names), 2), math.ceil(len(names) / 2)
        side = size // 2 if columns > 1 else size * 3 // 4
        for i, name in enumerate(names):
            offset = Vector2(i % 2 - (columns - 1) / 2, i // 2 - (rows - 1) / 2) * side
            put(icon, glyph(self._kinds.get(name, name), max(side - 1, 1)), Vector2(size / 2) + offset)
        return icon

    def as_seen(self, percept: Memory) -> Scene:
        return knowledge.as_seen(percept)

    def checklist(self, goal: Goal, state: Scene) -> Sequence[tuple[str, bool]]:
        return knowledge.checklist(self._world, goal, state)

    def believed(self, belief: Memory, snapshot: Snapshot) -> Sequence[Believed]:
        return knowledge.believed(self._world, belief, snapshot)

    def draw(self, surface: Surface, box: Rect, moment: Moment, exact: bool = False) -> None:
        if not exact:
            assisted = self._world.has(moment.after.state, ASSISTANT)
            key = legend.legend(box.width, assisted, moment.after.viewer, zoom_for(box))
            surface.blit(key, key.get_rect(midbottom=box.midbottom))
        plan, walls, names = self._fitted(box if exact else _above_legend(box), zoom_for(box))
        posed = poses(plan, moment, plan.pixels(0.9, 6, 64) if exact else figure_size(plan))
        things = items(plan, moment, posed)
        writing = Writing([], [], []) if exact else self._written(plan, names, moment, posed, things)

        self._draw_ground(surface, plan, walls, moment, things)
        draw_cones(surface, plan, moment)
        _draw_hints(surface, plan, moment, things)
        ahead = [] if moment.done else [whereabouts(plan, state, PERSON) for state in moment.after.path]
        draw_trail(surface, [point for point in ahead if point is not None], plan.pixels(0.13, 3, 7))
        for tag in writing.tags:
            draw_pointer(surface, tag, 2)
        for bubble in writing.bubbles:
            draw_pointer(surface, bubble, 14)
        surface.blits(writing.names)
        _draw_items(surface, [item for item in things if item.holder is None and item.colour])
        for pose in sorted(posed.values(), key=lambda pose: pose.centre.y):
            draw_agent(surface, pose)
            _draw_items(surface, [item for item in things if item.holder == pose.agent])
        surface.blits([(label.sprite, label.box) for label in (*writing.tags, *writing.bubbles)])

    def _draw_ground(
        self, surface: Surface, plan: Plan, walls: Surface, moment: Moment, things: list[Item]
    ) -> None:
        """Floors, furniture, walls and the things that don't stand out. Few frames change them."""
        lying = [item for item in things if item.holder is None and not item.colour]
        doors, light = _doors(plan, moment), [rooms.sight(plan, moment, room) for room in plan.rooms]
        look = plan, doors, light, moment.after.viewer, [(item.sprite, item.centre) for item in lying]
        area = plan.box.clip(surface.get_rect())
        if self._ground and self._ground[0] == look:
            surface.blit(self._ground[1], area)
            return
        rooms.draw_floors(surface, plan, moment)
        for piece, ajar in zip(plan.pieces.values(), doors, strict=True):
            put(surface, furniture(piece, plan.scale, ajar), Vector2(plan.footprint(piece).center))
        _draw_items(surface, lying)
        rooms.dim_unseen(surface, plan, moment)
        surface.blit(walls, plan.box)
        self._ground = look, surface.subsurface(area).copy()

    def _written(
        self,
        plan: Plan,
        names: list[tuple[Surface, Rect]],
        moment: Moment,
        posed: dict[int, Pose],
        things: list[Item],
    ) -> Writing:
        """Labels are placed for the end of the step and carried along to it, so they don't dart about."""
        now = moment.after
        look = plan, now.state, now.said, now.viewer, goals_shown(moment)
        if not self._writing or self._writing[0] != look:
            end = replace(moment, progress=1)
            still = poses(plan, end, figure_size(plan))
            self._writing = look, write_on(plan, names, end, still, items(plan, end, still))
        centres: dict[Hashable, Vector2] = {item.key: item.centre for item in things}
        centres |= {agent: pose.centre for agent, pose in posed.items()}
        names, *labels = self._writing[1]
        tags, bubbles = (
            [each.following(centres[each.about]) for each in some if each.about in centres] for some in labels
        )
        return Writing(names, tags, bubbles)

    def _plan_in(self, box: Rect) -> Plan:
        return self._fitted(_above_legend(box), zoom_for(box)).plan

    def _fitted(self, box: Rect, zoom: float) -> _Backdrop:
        if self._backdrop is None or self._backdrop.plan.box != box:
            plan = Plan(self._world, box.copy(), zoom)
            self._backdrop = _Backdrop(plan, rooms.walls(plan), rooms.room_names(plan))
        return self._backdrop


def write_on(
    plan: Plan, names: list[tuple[Surface, Rect]], moment: Moment, posed: dict[int, Pose], things: list[Item]
) -> Writing:
    """Speech has the first claim on room, then the names of rooms, then ghosts, then other things."""
    marked = [
        (item, square(item.centre, item.sprite.get_width())) for item in reversed(things) if item.colour
    ]
    solid = [pose.box for pose in posed.values()] + [box for _, box in marked]
    scenery = [plan.footprint(piece) for piece in plan.pieces.values()] + [box for _, box in names]
    labeller = Labeller(plan.box, solid, scenery, plan.zoom)
    said = [_heard(speech, moment.after, posed) for speech in moment.after.said]
    bubbles = [(agent, labeller.bubble(words, posed[agent].box)) for agent, words in said if agent in posed]
    # A name on the floor gives way altogether, rather than be half hidden.
    names = [(sprite, box) for sprite, box in names if box.collidelist(labeller.text + solid) < 0]
    labeller.text += [box for _, box in names]
    tags = [(item.key, labeller.tag(item.wordings, box, item.colour)) for item, box in marked if item.colour]
    return Writing(names, _placed(tags), _placed(bubbles))


def _heard(speech: Speech, now: Snapshot, posed: dict[int, Pose]) -> tuple[int, str]:
    """The words, and at whom they are shown: a player hears those whom their camera doesn't show."""
    if speech.speaker in posed or now.viewer is None or not now.state.figures:
        return speech.speaker, speech.words
    return now.viewer, f"The {AGENT_NAMES[speech.speaker]}, out of sight: {speech.words}"


def _placed(labels: Sequence[tuple[Hashable, Label | None]]) -> list[Label]:
    return [label._replace(about=about) for about, label in labels if label]


def _above_legend(box: Rect) -> Rect:
    return Rect(box.topleft, (box.width, box.height - round(legend.HEIGHT * zoom_for(box))))


def _doors(plan: Plan, moment: Moment) -> list[float]:
    """How far each piece is open."""
    before, after = (snapshot.state.array[TRUTH, AJAR].tolist() for snapshot in (moment.before, moment.after))
    return [
        round(moment.between(before[i], after[i]) * _DOOR_POSITIONS) / _DOOR_POSITIONS for i in plan.pieces
    ]


def _draw_items(surface: Surface, things: list[Item]) -> None:
    for item in things:
        put(surface, item.sprite, item.centre)


def _draw_hints(surface: Surface, plan: Plan, moment: Moment, things: list[Item]) -> None:
    """A frame round the furniture where things are wanted, and a trail from each ghost to its thing."""
    for goal, colour in goals_shown(moment):
        places = {demand.place for demand in goal.demands} if isinstance(goal, Chore) else set()
        for piece in plan.pieces.values():
            if piece.name in places:
                pygame.draw.rect(surface, colour, plan.footprint(piece).inflate(8, 8), 2, 6)
    for item in things:
        if item.actual is not None:
            dots = round(item.centre.distance_to(item.actual) / 8)
            for i in range(1, dots):
                put(surface, disc(BELIEF, 3), item.centre.lerp(item.actual, i / dots))
