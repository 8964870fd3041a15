"""The look of each world. Pictures know worlds only through `scene_of`, so register a new one here."""

from functools import singledispatch
from typing import Protocol

from pygame import Rect, Surface

from otherminds.renderers.card import CardScene
from otherminds.renderers.construction.scene import ConstructionScene
from otherminds.renderers.household.scene import HouseholdScene
from otherminds.renderers.snapshot import Moment
from otherminds.sim.construction.world import Construction
from otherminds.sim.household.world import Household
from otherminds.sim.view import Goal
from otherminds.sim.world import World


class Scene(Protocol):
    @property
    def size(self) -> tuple[int, int]:
        """The width and height of a pixel observation."""

    def draw(self, surface: Surface, box: Rect, moment: Moment, exact: bool = False) -> None:
        """Draw the world in the middle of the box, with what the moment's guesses would bring about.

        Agents are enlarged so that the eye finds them, and may reach a few pixels out of the box.
        `exact` keeps them to scale and leaves labels off things, so that an observation hides nothing.
        """

    def icon(self, goal: Goal, size: int) -> Surface | None:
        """A square picture of the goal, if it has one."""


@singledispatch
def scene_of(world: World) -> Scene:
    return CardScene(world)


scene_of.register(Construction, ConstructionScene)
scene_of.register(Household, HouseholdScene)
