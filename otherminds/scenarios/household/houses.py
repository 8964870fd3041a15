"""Generated houses by name: the catalogue as a recipe for the kernel, and its draws as `House`s."""

from collections.abc import Iterable, Sequence
from itertools import compress

import numpy as np

from otherminds.sim.household.dynamics.goals import Appetite, Chore
from otherminds.sim.household.houses import layouts
from otherminds.sim.household.houses.catalogue import PIECES, ROOMS, THINGS
from otherminds.sim.household.houses.house import Box, Door, Furniture, House, Room, Roster
from otherminds.sim.household.houses.layouts import Recipe
from otherminds.sim.household.houses.tables import habits
from otherminds.sim.jit import Array

_PRIVATE_THINGS, _PRIVATE_ROOM = ("medicine", "diary"), "bathroom"


class Houses:
    """All those that have what the goals need.

    Each further wing is another house's worth, with numbered names. A few things are private, and so is
    the bathroom unless it is the way to another room.
    """

    def __init__(
        self, goals: Sequence[Chore | Appetite], rooms: int | None, wings: int, known: Sequence[float]
    ) -> None:
        homes, self._kinds, things = (_named(kinds, wings) for kinds in (ROOMS, PIECES, THINGS))
        self.roster = Roster(tuple(homes), tuple(self._kinds), tuple(things))
        self._things = [
            THINGS[kind]._replace(name=name, private=kind in _PRIVATE_THINGS) for name, kind in things.items()
        ]
        pieces = [(room, piece) for room, kind in enumerate(homes.values()) for piece in ROOMS[kind].values()]
        demands = {(demand.thing, demand.place) for goal in goals for demand in goal.demands}
        needed = {thing for thing, _ in demands}
        self.recipe = Recipe(
            wings=wings,
            rooms=rooms or 0,
            secluded=np.array([kind == _PRIVATE_ROOM for kind in homes.values()]),
            spots=np.array([(room, piece.container, piece.tap) for room, piece in pieces], np.int32),
            sizes=np.array([(piece.width, piece.depth) for _, piece in pieces]),
            things=np.array([(True, thing.can_be, thing.private) for thing in self._things], np.int32),
            needed=np.array([kind in needed for kind in things.values()]),
            wanted=np.array([[(thing, piece) in demands for piece in self._kinds] for thing in things]),
            habits=habits(self.roster, self._kinds, {thing.name: thing.usual for thing in self._things}),
            known=np.array(known, float),
        )

    def draw(self, words: Array) -> tuple[House, Array]:
        """A house, and which of the roster's rooms are private in it."""
        layout = layouts.blank_layout(self.recipe)
        layouts.draw(self.recipe, words, layout)
        points, inside, sources, private = (array.tolist() for array in layout.paths)
        names, boxes, pieces = self.roster.rooms, layout.boxes.tolist(), len(self._kinds)
        rooms = (
            Room(name, Box(*boxes[pieces + i]), private[i])
            for i, name in enumerate(names)
            if inside[pieces + i] >= 0
        )
        doors = (
            Door((names[inside[spot]], names[sources[spot]]), tuple(points[spot]))
            for spot in range(len(boxes), len(points), 2)
            if inside[spot] >= 0
        )
        furniture = []
        for (name, kind), room, box, stand in zip(self._kinds.items(), inside, boxes, points, strict=False):
            if room >= 0:
                _, _, height, container, tap = PIECES[kind]
                furniture.append(
                    Furniture(name, kind, names[room], Box(*box), height, tuple(stand), container, tap)
                )
        things = compress(self._things, layout.present)
        return House(tuple(rooms), tuple(doors), tuple(furniture), tuple(things)), layout.paths.private


def _named(kinds: Iterable[str], wings: int) -> dict[str, str]:
    """The kind that goes by each name."""
    return {f"{kind} {wing + 1}" if wing else kind: kind for wing in range(wings) for kind in kinds}
