"""A body's answers in a recording, and the body that repeats them.

A recording numbers only what its house has, where an episode may number all that its scenario can have.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from otherminds.errors import InputError
from otherminds.files.models import Model, check
from otherminds.sim.household.dynamics.scene import Scene
from otherminds.sim.household.embodied.answers import Answer, Answers, act, awaken, perceive
from otherminds.sim.household.files.spelling import Coordinate
from otherminds.sim.household.habitat.poses import Pose
from otherminds.sim.household.houses.tables import FAR, PRESENT, ROOM
from otherminds.sim.household.world import Household

_Number = Annotated[int, Field(ge=0)]


class _Entry(Model, extra="ignore"):
    pose: Annotated[list[Coordinate], Field(min_length=4, max_length=4)]
    spot: _Number
    agents: Sequence[_Number] = ()
    furniture: Sequence[_Number] = ()
    searched: Sequence[_Number] = ()
    things: Sequence[_Number] = ()
    surveyed: bool = False
    detour: Annotated[int, Field(ge=0, le=FAR)] = 0


class Answering:
    """What every household body does with its answers."""

    def __init__(self, world: Household, given: list[Answers]) -> None:
        self._world, self._given = world, given

    def answers(self, first: int, end: int | None = None) -> list[Any]:
        return [[answer and self._entry(answer) for answer in tick] for tick in self._given[first:end]]

    def echo(self) -> "Echo":
        return Echo(self._world, self._given)

    @cached_property
    def _numbers(self) -> tuple[list[int], list[int]]:
        """Of each spot and each thing, in a recording."""
        spots, things = self._world.tables.spots[:, ROOM] >= 0, self._world.tables.things[:, PRESENT] != 0
        return (np.cumsum(spots) - 1).tolist(), (np.cumsum(things) - 1).tolist()

    def _entry(self, answer: Answer) -> dict[str, Any]:
        spots, things = self._numbers
        optional = {
            "agents": list(answer.agents),
            "furniture": [spots[piece] for piece in answer.furniture],
            "searched": [spots[piece] for piece in answer.searched],
            "things": [things[thing] for thing in answer.things],
            "surveyed": answer.surveyed,
            "detour": answer.detour,
        }
        return {
            "pose": list(answer.pose),
            "spot": spots[answer.spot],
            **{key: value for key, value in optional.items() if value},
        }


class Echo(Answering):
    def begin(self, start: Scene) -> Scene:
        self._tick = 0
        return perceive(self._world.tables, awaken(start), self._given[0])

    def step(self, state: Scene, actions: Sequence[int]) -> Scene:
        self._tick += 1
        house, answers = self._world.tables, self._given[self._tick]
        detours = [answer.detour if answer else 0 for answer in answers]
        return perceive(house, act(house, state, actions, detours), answers)


def read_answers(world: Household, start: Scene, ticks: Sequence[Any]) -> Echo:
    given = []
    for number, tick in enumerate(ticks):
        try:
            given.append(_answers(world, start, tick))
        except InputError as error:
            raise InputError(f"The body's answers at step {number}: {error}") from None
    return Echo(world, given)


def _answers(world: Household, start: Scene, tick: Any) -> Answers:
    """Kernels check no bounds, so every number is checked here."""
    present = [world.has(start, agent) for agent in range(start.count)]
    if not isinstance(tick, list) or [isinstance(entry, dict) for entry in tick] != present:
        raise InputError("Give a list with an object for each agent, or null for one who is out.")
    answers = tuple(
        _answer(check(_Entry, entry)) if here else None for entry, here in zip(tick, present, strict=True)
    )
    things, pieces = world.tables.usual.shape
    for answer in filter(None, answers):
        for key, numbers, known in (
            ("spot", [answer.spot], range(len(world.tables.spots))),
            ("agents", answer.agents, [agent for agent, here in enumerate(present) if here]),
            ("furniture", answer.furniture, range(pieces)),
            ("searched", answer.searched, range(pieces)),
            ("things", answer.things, range(things)),
        ):
            if (stray := next((number for number in numbers if number not in known), None)) is not None:
                raise InputError(
                    f"{key!r} has {stray}, and the house has none of that number. Record it again."
                )
    return answers


def _answer(entry: _Entry) -> Answer:
    agents, furniture, searched, things = map(
        tuple, (entry.agents, entry.furniture, entry.searched, entry.things)
    )
    return Answer(
        Pose(*entry.pose), entry.spot, agents, furniture, searched, things, entry.surveyed, entry.detour
    )
