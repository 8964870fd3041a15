"""Where every movable object is, and which of them the child has yet to hear of."""

import math
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from otherminds.errors import InputError
from otherminds.sim.household.dynamics.scene import IN_HAND, UNKNOWN
from otherminds.sim.household.habitat.models import Shelf
from otherminds.sim.household.habitat.poses import EYE_HEIGHT, Pose
from otherminds.sim.household.habitat.shapes import placed
from otherminds.sim.household.habitat.shelving import Shelving, largest_level
from otherminds.sim.household.habitat.staging import Fixture, Staged
from otherminds.sim.jit import Array

_SOUNDINGS = 16


class Props:
    def __init__(self, staged: Staged) -> None:
        self._staged, self._shelving = staged, dict[int, Shelving]()
        self._where = np.full(max(staged.things, default=-1) + 1, UNKNOWN)
        self._ajar = np.zeros(max(staged.fixtures) + 1, bool)
        self._held: list[tuple[int, int]] = []
        self._stale: set[int] = set()
        """The pieces of furniture at which something has changed."""
        self._taken: set[int] = set()
        """The things that have moved."""

    def furnish(self, stances: Mapping[str, Pose], ask: Callable[..., Any]) -> None:
        for number, fixture in self._staged.fixtures.items():
            x, y, heading, pitch = stances[fixture.piece.name]
            eye = placed((x, EYE_HEIGHT, y), -heading - math.pi / 2) @ placed((0, 0, 0), pitch, "x")
            model = fixture.model._replace(shelves=fixture.model.shelves or [_sound(fixture, ask)])
            self._shelving[number] = Shelving(model, np.linalg.inv(eye) @ fixture.frame)

    def arrange(self, where: Array, ajar: Array) -> None:
        where, ajar = np.asarray(where)[: len(self._where)], np.asarray(ajar)[: len(self._ajar)] != 0
        if (where == self._where).all() and (ajar == self._ajar).all():
            return
        things, changed = self._staged.things, np.flatnonzero(where != self._where)
        touched = self._shelving.keys() & {*self._where[changed].tolist(), *where[changed].tolist()}
        self._stale.update(touched, np.flatnonzero(ajar != self._ajar).tolist())
        self._taken.update(things.keys() & changed.tolist())
        self._where, self._ajar = where.copy(), ajar
        self._held = [
            (IN_HAND - int(where[t]), number) for t, (number, _) in things.items() if where[t] <= IN_HAND
        ]
        for piece in touched:
            there = things.keys() & np.flatnonzero(where == piece).tolist()
            self._shelving[piece].hold({thing: things[thing][1] for thing in there})

    def changes(self) -> dict[str, Any]:
        """What has changed since they were last asked for. What is shut away is out of the scene."""
        staged, joints = self._staged, []
        moved: dict[int, Array | None] = {staged.things[thing][0]: None for thing in self._taken}
        for number in self._stale & self._shelving.keys():
            fixture, ajar = staged.fixtures[number], bool(self._ajar[number])
            for leaf, (_, opened) in zip(fixture.leaves, fixture.model.leaves, strict=True):
                moved[leaf] = fixture.frame @ opened if ajar else fixture.frame if fixture.built else None
            for thing, place in self._shelving[number].places.items():
                shown = ajar or not fixture.piece.container
                matrix = fixture.frame @ placed(tuple(place.middle), place.yaw)
                moved[staged.things[thing][0]] = matrix if shown else None
            if fixture.piece.container and not fixture.built:
                joints.append((staged.labels.furniture + number, ajar))
        self._stale, self._taken = set(), set()
        matrices = [(number, None if matrix is None else matrix.tolist()) for number, matrix in moved.items()]
        return {"moved": matrices, "held": self._held, "joints": joints}

    def forget(self) -> None:
        """The child has loaded the house afresh, and so has to be told everything."""
        self._stale = set(self._staged.fixtures)

    def position(self, thing: int) -> tuple[float, float, float] | None:
        if thing not in self._staged.things or (piece := int(self._where[thing])) not in self._shelving:
            return None
        x, height, y, _ = self._staged.fixtures[piece].frame @ (
            *self._shelving[piece].places[thing].middle,
            1,
        )
        return float(x), float(y), float(height)


def _sound(fixture: Fixture, ask: Callable[..., Any]) -> Shelf:
    """Find the flat top of a surface in a user's scene, by dropping rays onto it."""
    size = fixture.size
    xs, zs = (np.linspace(*span, _SOUNDINGS) for span in (size.across(0.02), size.along(0.02)))
    points = [
        (fixture.frame @ (x, min(size.height + 0.1, EYE_HEIGHT - 0.2), z, 1))[[0, 2, 1]].tolist()
        for x in xs
        for z in zs
    ]
    heights = np.array(ask("heights", points=points), float).reshape(len(xs), len(zs))
    if (shelf := largest_level(np.where(heights > 0.1, heights, np.nan), xs, zs)) is None:
        raise InputError(
            f"The scene has no flat top where {fixture.piece.name!r} is marked. Check its position and its "
            "height, or list it under the scene's 'added' to have one built."
        )
    return shelf
