"""An episode in which four simulated people act one at a time, in a house with a few things shut away."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Self

import numpy as np

from otherminds.scenarios.household.base import TaskRandom
from otherminds.scenarios.household.houses import Houses
from otherminds.sim.household.dynamics.goals import Chore, Demand
from otherminds.sim.household.dynamics.scene import AGENTS, DOING, MAX_AGENTS, SPOT, TRUTH, WHERE, Scene, at
from otherminds.sim.household.dynamics.setting import Setting, stage
from otherminds.sim.household.houses.catalogue import THINGS
from otherminds.sim.household.houses.tables import ROOM
from otherminds.sim.household.world import Household
from otherminds.sim.view import IDLE

PEOPLE = range(MAX_AGENTS)
FOCUS = 0
"""The thing that most of the plot is about."""

_NAMES = (
    "Aisha Amir Beatriz Bruno Carmen Chen Dara Dmitri Elif Emeka Farah Felix Greta Gustavo Hana Hugo Imani "
    "Ivan Jonah Julia Kenji Kirsten Leila Luca Marta Mateo Nadia Nikhil Olga Omar Pablo Priya Rafael Rosa "
    "Samir Sofia Tariq Tessa Uma Viktor Wanda Yara Yusuf Zainab"
)
_THINGS = (
    "plate bowl mug fork knife spoon napkin apple book magazine lamp radio vase jug phone wallet laptop pen "
    "torch umbrella scarf towel sponge kettle candle diary"
)
"""All singular, and none is a part of another's name or of a place's."""
_UNUSED = ("filing cabinet", "washer")
"""Their names overlap those of other containers, which would tell on a count of words."""
_ROOMS, _PROPS, _HUB, _AT_HUB = 4, 6, "kitchen", 0.85
_NO_CHANCE = np.random.default_rng(0)


@dataclass
class Tale:
    world: Household
    people: tuple[str, ...]
    """Their names, by their numbers."""
    states: list[Scene]
    actions: list[tuple[int, ...]]
    opening: int | None = None
    """The tick at which a script ends and the person starts to choose, if there is one."""

    @property
    def tick(self) -> int:
        return len(self.actions)

    @property
    def containers(self) -> list[int]:
        return [number for number, piece in self.world.pieces.items() if piece.container]

    def spot(self, agent: int, tick: int = -1) -> int:
        return self.states[tick].array.item(TRUTH, AGENTS, at(agent, SPOT))

    def room(self, spot: int) -> int:
        return self.world.tables.spots.item(spot, ROOM)

    def company(self, room: int, tick: int = -1) -> list[int]:
        spots = (self.spot(agent, tick) for agent in range(len(self.people)))
        return [agent for agent, spot in enumerate(spots) if spot >= 0 and self.room(spot) == room]

    def place(self, thing: int, owner: int = TRUTH, tick: int = -1) -> int:
        """Where the thing is, or where the owner's memory has it."""
        return self.states[tick].array.item(owner, WHERE, thing)

    def haunts(self, thing: int) -> set[int]:
        """The furniture that has held it."""
        places = {state.array.item(TRUTH, WHERE, thing) for state in self.states}
        return {place for place in places if place >= 0}

    def step(self, agent: int, action: int) -> None:
        actions = tuple(action if other == agent else IDLE for other in PEOPLE)
        self.states.append(self.world.step(self.states[-1], actions, _NO_CHANCE))
        self.actions.append(actions)

    def do(self, agent: int, *names: str) -> None:
        """See each action through, or one leg of a walk, while the others wait."""
        for action in map(self.world.actions.index, names):
            self.step(agent, action)
            while self.states[-1].array.item(TRUTH, AGENTS, at(agent, DOING)) == action != IDLE:
                self.step(agent, action)

    def walk(self, agent: int, piece: int) -> None:
        while self.spot(agent) != piece:
            self.do(agent, f"navigate {self.world.roster.furniture[piece]}")

    def enter(self, agent: int, room: int) -> None:
        while self.spot(agent) != len(self.world.roster.furniture) + room:
            self.do(agent, f"explore {self.world.roster.rooms[room]}")

    def copy(self) -> Self:
        return replace(self, states=list(self.states), actions=list(self.actions))


def blank_tale(rng: TaskRandom) -> Tale:
    """Nobody knows where anything is, and no thing's name is a clue to its place."""
    drawn, _ = _houses().draw(rng.words)
    furniture = tuple(piece for piece in drawn.furniture if piece.name not in _UNUSED)
    containers = [piece.name for piece in furniture if piece.container]
    names = rng.sample(_THINGS.split(), _PROPS)
    things = (THINGS[name]._replace(usual=tuple(rng.sample(containers, len(containers)))) for name in names)
    rooms = tuple(room._replace(private=False) for room in drawn.rooms)
    world = Household(
        replace(drawn, rooms=rooms, furniture=furniture, things=tuple(t._replace(can_be=0) for t in things)),
        [Chore(f"get the {name}", (Demand(name, None),)) for name in names],
        familiar=0,
        lying=True,
    )
    places = {name: rng.choice(containers) for name in names}
    places[names[FOCUS]] = rng.choice([p.name for p in furniture if p.container and p.room == _HUB])
    starts = tuple(_HUB if rng.random() < _AT_HUB else rng.choice(rooms).name for _ in PEOPLE)
    start = stage(world, Setting(starts, places, tuple({} for _ in PEOPLE)))
    return Tale(world, tuple(rng.sample(_NAMES.split(), len(PEOPLE))), [start], [])


@cache
def _houses() -> Houses:
    return Houses((), _ROOMS, 1, (0, 0))
