"""Checking a house's scene by what Habitat itself reports: paths, frames and physics."""

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from otherminds.sim.household.dynamics.scene import UNKNOWN
from otherminds.sim.household.habitat.client import Simulator
from otherminds.sim.household.habitat.poses import Shot

_UPRIGHT, _SIDEWAYS = 0.002, 0.01
"""Metres that a thing at rest may still drift in a second, since Bullet's contacts tremble."""


class Drift(NamedTuple):
    """How far a thing moves when let go. It drops if it floats, and is pushed out if it has sunk."""

    upright: float
    sideways: float

    @property
    def settled(self) -> bool:
        return self.upright <= _UPRIGHT and self.sideways <= _SIDEWAYS


class Findings(NamedTuple):
    """Each is by the name of a piece of furniture or a thing."""

    walks: dict[str, float]
    """Metres from the first room. It is infinite if there is no way."""
    pixels: dict[str, int]
    """How much of it shows from where one stands to use its furniture, with every container open."""
    drifts: dict[str, Drift]
    leaks: dict[str, int]
    """For those in containers, how much shows in all the stances' frames once every container is closed."""

    @property
    def faults(self) -> list[str]:
        return [
            *(f"{name} can't be reached" for name, metres in self.walks.items() if math.isinf(metres)),
            *(f"{name} isn't seen" for name, count in self.pixels.items() if not count),
            *(f"{name} moves {max(way):.3f} m" for name, way in self.drifts.items() if not way.settled),
            *(f"{name} shows while shut away" for name, count in self.leaks.items() if count),
        ]


def inspect(simulator: Simulator, places: Mapping[str, str]) -> Findings:
    """`places` has the furniture at which each thing is."""
    house, roster, stances = simulator.house, simulator.roster, simulator.stances
    points = np.array([house.rooms[0].box.centre, *(pose[:2] for pose in stances.values())])
    wanted = np.zeros((len(points), len(points)), bool)
    wanted[0] = True
    walks = dict(zip(stances, simulator.distances(points, wanted)[0, 1:].tolist(), strict=True))

    where = np.array([roster.furniture.index(places[t]) if t in places else UNKNOWN for t in roster.things])
    shots, shown = [Shot(0, pose=pose) for pose in stances.values()], []
    for ajar in (False, True):
        simulator.arrange([], where, np.full(len(roster.furniture), ajar))
        counts = (sight.pixels.things.tolist() for sight in simulator.look(shots) if sight.pixels)
        shown.append(
            dict(zip(stances, (dict(zip(roster.things, c, strict=True)) for c in counts), strict=True))
        )
    shut, wide = shown
    containers = {piece.name for piece in house.furniture if piece.container}
    drifts = simulator.ask("drift", seconds=1.0)
    return Findings(
        walks,
        {thing: wide[piece][thing] for thing, piece in places.items()},
        {roster.things[label - simulator.labels.things]: Drift(*way) for label, *way in drifts},
        {t: sum(frame[t] for frame in shut.values()) for t, piece in places.items() if piece in containers},
    )
