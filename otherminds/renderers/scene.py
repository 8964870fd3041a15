"""The look of each world. Pictures know worlds only through `scene_of`."""

from collections.abc import Sequence
from functools import singledispatch
from typing import Any, Protocol

from pygame import Rect, Surface

from otherminds.renderers.card import CardScene
from otherminds.renderers.construction.room import backdrop
from otherminds.renderers.construction.scene import ConstructionScene
from otherminds.renderers.controls import Controls
from otherminds.renderers.household.furniture import furniture
from otherminds.renderers.household.rooms import flooring
from otherminds.renderers.household.scene import HouseholdScene
from otherminds.renderers.snapshot import Believed, Moment, Snapshot
from otherminds.sim.construction.world import Construction
from otherminds.sim.household.world import Household
from otherminds.sim.solver import Belief
from otherminds.sim.view import Goal, State
from otherminds.sim.world import World


class Scene(Protocol):
    """Nothing here calls a kernel, so a window never waits for one to compile."""

    @property
    def controls(self) -> Controls: ...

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

    def as_seen(self, percept: Any) -> State:
        """Something to draw in place of the state, which holds no more than the percept does."""

    def checklist(self, goal: Goal, state: State) -> Sequence[tuple[str, bool]]:
        """What the goal calls for, part by part, and whether each is done. Empty if the picture says it."""

    def believed(self, belief: Belief, snapshot: Snapshot) -> Sequence[Believed]:
        """Where the person's belief puts things that matter, beside where the snapshot has them."""


@singledispatch
def scene_of(world: World) -> Scene:
    return CardScene(world)


scene_of.register(Construction, ConstructionScene)
scene_of.register(Household, HouseholdScene)


def forget_maps() -> None:
    """Free the pictures that fit only one map. At a window's size, those of past games would take 20 MB."""
    for pictures in (backdrop, flooring, furniture):
        pictures.cache_clear()
