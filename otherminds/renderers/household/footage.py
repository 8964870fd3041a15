"""A house as an onlooker's film: people and containers by name, and nothing of anyone's mind."""

from collections.abc import Sequence
from dataclasses import replace

from pygame import Rect, Surface, Vector2

from otherminds.renderers import palette
from otherminds.renderers.figures import figure
from otherminds.renderers.household import rooms
from otherminds.renderers.household.agents import Pose, figure_size, poses
from otherminds.renderers.household.furniture import furniture
from otherminds.renderers.household.labels import Label, Labeller, draw_pointer
from otherminds.renderers.household.plan import Plan, put
from otherminds.renderers.household.things import items
from otherminds.renderers.snapshot import Moment
from otherminds.sim.household.dynamics.scene import AJAR, IN_HAND, TRUTH, WHERE, Scene
from otherminds.sim.household.world import Household
from otherminds.sim.view import ASSISTANT

_MARGIN = 56
"""Room for labels, outside the walls."""


class Footage:
    """Each container is labelled with what it holds, and each person with what they carry."""

    size = 864, 720

    def __init__(self, world: Household, people: Sequence[str]) -> None:
        self._world, self._people, self._bounds = world, people, Rect((0, 0), self.size)
        self._plan = plan = Plan(world, self._bounds.inflate(-2 * _MARGIN, -2 * _MARGIN))
        self._footprints = {number: plan.footprint(piece) for number, piece in plan.pieces.items()}
        self._room_names = rooms.room_names(plan)
        self._ground = Surface(self.size)
        self._ground.fill(palette.PAGE)
        for room in plan.rooms.values():
            self._ground.fill(palette.TILES[0], plan.rect(room.box))
        self._ground.blits([(rooms.walls(plan), plan.box), *self._room_names])
        self._labels: tuple[object, list[Label]] = None, []

    def draw(self, surface: Surface, moment: Moment) -> None:
        plan, state = self._plan, moment.after.state
        surface.blit(self._ground, (0, 0))
        for number, piece in plan.pieces.items():
            sprite = furniture(piece, plan.scale, float(state.array[TRUTH, AJAR, number]))
            put(surface, sprite, Vector2(self._footprints[number].center))
        posed = poses(plan, moment, figure_size(plan))
        if self._labels[0] is not moment.after:
            self._labels = moment.after, self._placed(replace(moment, progress=1))
        labels = [
            label.following(posed[label.about].centre) if isinstance(label.about, int) else label
            for label in self._labels[1]
        ]
        for label in labels:
            draw_pointer(surface, label, 3)
        for pose in sorted(posed.values(), key=lambda pose: pose.centre.y):
            put(surface, _human(pose), pose.centre)
        for item in items(plan, moment, posed):
            put(surface, item.sprite, item.centre)
        surface.blits([(label.sprite, label.box) for label in labels])

    def _placed(self, end: Moment) -> list[Label]:
        """The furniture's labels go first, and pay people no heed, so they keep still."""
        plan, state = self._plan, end.after.state
        floors = [plan.rect(room.box) for room in plan.rooms.values()]
        scenery = [*self._footprints.values(), *(box for _, box in self._room_names)]
        labeller = Labeller(self._bounds, scenery, floors)
        labels = [
            labeller.tag(self._wordings(piece.name, state, number), self._footprints[number], palette.ZONE)
            for number, piece in plan.pieces.items()
            if piece.container
        ]
        posed, fixed = poses(plan, end, figure_size(plan)), labeller.text
        labeller = Labeller(self._bounds, [pose.box for pose in posed.values()], scenery)
        labeller.text += fixed
        for agent, pose in posed.items():
            wordings = self._wordings(self._people[agent], state, IN_HAND - agent)
            tag = labeller.tag(wordings, pose.box, palette.TRUTH)
            labels.append(tag and tag._replace(about=agent))
        labels += [labeller.bubble(speech.words, posed[speech.speaker].box) for speech in end.after.said]
        return [label for label in labels if label]

    def _wordings(self, name: str, state: Scene, place: int) -> list[str]:
        places = state.array[TRUTH, WHERE].tolist()
        held = [thing for thing, at in zip(self._world.roster.things, places, strict=False) if at == place]
        return [f"{name}: {', '.join(held)}" if held else name]


def _human(pose: Pose) -> Surface:
    return figure(pose.agent + (pose.agent >= ASSISTANT), pose.size, pose.gaze, pose.laden)
