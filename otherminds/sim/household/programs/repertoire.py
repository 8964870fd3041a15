"""The household's verbs, features and manners."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, cast

import numpy as np

from otherminds.sim.household.dynamics.scene import Scene
from otherminds.sim.household.houses.house import ON
from otherminds.sim.household.programs import deeds
from otherminds.sim.household.programs.outcomes import outcome
from otherminds.sim.household.programs.senses import HouseSenses
from otherminds.sim.programs.performer import Performer
from otherminds.sim.programs.repertoire import WAIT, Feature, Manner, Repertoire, Verb
from otherminds.sim.programs.rollouts import Act
from otherminds.sim.view import Goal

if TYPE_CHECKING:
    from otherminds.sim.household.world import Household

_FEATURES = (Feature("carrying", 1.0), Feature("carrying_something_dirty", 1.0))
_WALKS = {"a room at a time": 1, "straight there": 0}
_CHOICES = {"first": 0, "last": 1000, "second": 1, "third": 2, "fourth": 3, "fifth": 4}

_Entry = tuple[Verb, list[tuple[int, int]]]


class HouseRepertoire(Repertoire):
    def __init__(self, world: "Household") -> None:
        verbs, rows = zip(*_entries(world), strict=True)
        ways = [(walk, choice) for walk in _WALKS for choice in _CHOICES]
        manners = [
            Manner(f"{walk}, the {choice} thing", 8 if choice == "first" else 1) for walk, choice in ways
        ]
        super().__init__(verbs, _FEATURES, manners)
        self.world, self.rows = world, np.array([row for some in rows for row in some], np.int64)
        self.styles = np.array([(_WALKS[walk], _CHOICES[choice]) for walk, choice in ways], np.int64)

    def senses(self, agent: int) -> "HouseSenses":
        return HouseSenses(self, agent)

    def outcome(self, state: Scene, performer: Performer, goals: Sequence[Goal], proven: bool) -> Goal | None:
        return outcome(self.world, state, performer, proven)

    def act(self, performer: Performer) -> Act:
        return Act.of(performer, self.rows, self.styles, cast(HouseSenses, performer.senses).trail)


def _entries(world: "Household") -> Iterator[_Entry]:
    """Each verb, with the kernels' row for each of its objects."""
    house, roster = world.house, world.roster

    def errand(name: str, words: str, weight: float, how: int, objects: Mapping[str, int]) -> _Entry:
        verb = Verb(name, words, weight, tuple(objects), errand=True, telling=weight / 20)
        return verb, [(how, number) for number in objects.values()]

    pieces = {piece.name: roster.furniture.index(piece.name) for piece in house.furniture}
    taps = {piece.name: pieces[piece.name] for piece in house.furniture if piece.tap}
    rooms = {room.name: len(roster.furniture) + roster.rooms.index(room.name) for room in house.rooms}
    things = {thing.name: roster.things.index(thing.name) for thing in house.things}
    devices = {thing.name: things[thing.name] for thing in house.things if thing.can_be & ON}
    yield WAIT._replace(weight=4), [(deeds.PAUSE, 0)]
    yield errand("open", "open it", 1, deeds.OPEN, {"": 0})
    yield errand("close", "close it", 5, deeds.CLOSE, {"": 0})
    yield errand("go_to", "go to the {}", 6, deeds.GO, pieces)
    yield errand("enter", "look into the {}", 6, deeds.ENTER, rooms)
    yield errand("go_back", "go back to the start", 0.5, deeds.GO_BACK, {"": 0})
    yield errand("take_from", "take something from the {}", 20, deeds.TAKE, pieces)
    yield errand("fetch", "fetch the {}", 8, deeds.FETCH, things)
    yield errand("put_at", "put it at the {}", 25, deeds.PUT, pieces)
    yield errand("put_back", "put it back", 1, deeds.PUT_BACK, {"": 0})
    yield errand("wash_at", "wash it at the {} if dirty", 8, deeds.WASH, taps)
    yield errand("fill_at", "fill it at the {}", 2, deeds.FILL, taps)
    yield errand("switch_on", "switch on the {}", 2, deeds.SWITCH_ON, devices)
    yield errand("switch_off", "switch off the {}", 1, deeds.SWITCH_OFF, devices)
