"""Any household scenario, run with the Habitat body."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from otherminds.errors import InputError, unknown
from otherminds.sim.body import Rig
from otherminds.sim.household.dynamics.scene import MAX_TICKS
from otherminds.sim.household.embodied.live import HabitatBody
from otherminds.sim.household.embodied.site import Site
from otherminds.sim.household.embodied.steering import FORWARD
from otherminds.sim.household.houses.body import STRIDE
from otherminds.sim.household.houses.house import Point
from otherminds.sim.household.world import Household
from otherminds.sim.recording import Recording
from otherminds.sim.task import Scenario, Task
from otherminds.sim.world import World

BODIES = ("geometric", "habitat")


def embody(scenario: Scenario, body: Any) -> Scenario:
    """The scenario with the body of that name."""
    _household(scenario.task(0).world)
    return Embodied(scenario) if _is_habitat(body) else scenario


def cameras_of(recording: Recording, body: Any) -> Site | None:
    """To take pictures from where a recording has its agents."""
    if not _is_habitat(body):
        return None
    if (survey := _household(recording.world).survey) is None or survey.own_scene:
        cause = "was run in a scene that it doesn't hold" if survey else "wasn't run in Habitat"
        problem = InputError(f"This episode {cause}, so it has no views. Leave out --body.")
        raise problem.at(recording.path, recording.line)
    return _site_of(recording.world)


def _is_habitat(body: Any) -> bool:
    """If so, it is known to be installed."""
    if (name := str(body).strip().lower()) not in BODIES:
        raise unknown("body", body, BODIES)
    if name == "habitat":
        from otherminds.sim.household.habitat import process

        process.shared()
    return name == "habitat"


def _site_of(world: World) -> Site:
    from otherminds.sim.household.habitat.client import Simulator

    home = _household(world)
    return Site(home, Simulator(home.house, home.roster))


@dataclass(frozen=True)
class Casting:
    """Makes each episode's body for one task."""

    world: Household
    site: Site
    rig: Rig
    marks: Mapping[int, Point] = field(default_factory=dict)

    def __call__(self) -> HabitatBody:
        return HabitatBody(self.world, self.site, self.rig, self.marks)


@dataclass(frozen=True)
class Embodied:
    """The same houses, things, memories and goals on each seed.

    A scripted opening rests on the lengths of walks and on who can see what. So a scenario that has one
    needs a method `restage(task, seed)`, which is given the embodied task and writes its opening anew.
    """

    scenario: Scenario
    rig: Rig = field(default_factory=Rig)

    @property
    def version(self) -> int | None:
        return getattr(self.scenario, "version", None)

    def task(self, seed: int) -> Task:
        task, stride = self.scenario.task(seed), FORWARD if self.rig.steered else STRIDE
        site = _site_of(task.world)
        world = _household(task.world).surveyed(site.survey(stride))
        limit = min(task.limit * math.ceil(STRIDE / stride), MAX_TICKS)
        task = replace(task, world=world, limit=limit, body=Casting(world, site, self.rig))
        if not task.opening:
            return task
        if not hasattr(self.scenario, "restage"):
            raise InputError(
                f"The opening of {type(self.scenario).__name__} is timed for the geometric body. "
                "Give the scenario a method `restage(task, seed)`, or leave out the body."
            )
        return self.scenario.restage(task, seed)


def _household(world: World) -> Household:
    if not isinstance(world, Household):
        raise InputError(
            f"Only the household has a choice of body, and this world is {world.name}. "
            "Leave out the body, or choose a scenario such as household/chores."
        )
    return world
