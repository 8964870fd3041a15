"""The household's keys in a recording: the house, how things stand at the start, and the goals.

All that the catalogue would give is written out, so that no change to it can alter an old recording.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any, TypeVar

import numpy as np
from pydantic import Field

from otherminds.errors import InputError
from otherminds.files.models import Fault, Model, check
from otherminds.sim.household.dynamics.goals import Appetite, Chore
from otherminds.sim.household.dynamics.scene import LOOKED, LOST, TRUTH, VISITED, WHERE, Scene
from otherminds.sim.household.dynamics.setting import Setting, setting_of, stage
from otherminds.sim.household.files import spelling
from otherminds.sim.household.files.building import build
from otherminds.sim.household.files.references import References
from otherminds.sim.household.files.spelling import HAND, condition_names
from otherminds.sim.household.houses.body import Survey
from otherminds.sim.household.houses.house import Furniture, House, Room, Thing
from otherminds.sim.household.houses.tables import FAR, spot_points
from otherminds.sim.household.words import AGENT_NAMES
from otherminds.sim.household.world import Household
from otherminds.sim.view import ASSISTANT

H = TypeVar("H", bound=Household)
Item = TypeVar("Item", Room, Furniture, Thing)


# Another program, or a later release, may add keys of its own at any level of a recording.
class _Room(spelling.RoomEntry, extra="ignore"):
    pass


class _Door(spelling.DoorEntry, extra="ignore"):
    pass


class _Furniture(spelling.FurnitureEntry, extra="ignore"):
    pass


class _Thing(spelling.ThingEntry, extra="ignore"):
    pass


class _Agent(spelling.AgentEntry, extra="ignore"):
    out: bool = False
    """They were taken out of the house before the first step, having seen their room."""


class _Demand(spelling.DemandEntry, extra="ignore"):
    pass


class _Goal(spelling.GoalEntry, extra="ignore"):
    demands: Sequence[_Demand] = ()


class _Survey(Model, extra="ignore"):
    own_scene: bool = False
    stride: Annotated[float, Field(ge=0.1, le=10)]
    metres: Sequence[Annotated[float, Field(ge=0, le=FAR)]]
    """Of each leg that a walk can have, by the spot where it starts and then by that where it ends."""


class _Recorded(spelling.Plan, extra="ignore"):
    survey: _Survey | None = None
    rooms: Annotated[Sequence[_Room], Field(min_length=1)]
    doors: Sequence[_Door] = ()
    furniture: Sequence[_Furniture]
    things: Sequence[_Thing]
    agents: Mapping[str, _Agent]
    goals: Annotated[Sequence[_Goal], Field(min_length=1)]


def read(cls: type[H], record: Mapping[str, Any]) -> tuple[H, Scene]:
    plan = check(_Recorded, record)
    house = build(plan)
    given = References(plan, house)
    out = [name in plan.agents and plan.agents[name].out for name in AGENT_NAMES]
    for agent, (room, _) in enumerate(given.agents):
        if agent != ASSISTANT and (room is None or out[agent]):
            name = AGENT_NAMES[agent]
            raise Fault(f"Only the assistant can be out of the house. Give the {name} a room in 'agents'.")
    world = cls(
        house,
        given.goals,
        familiar=plan.familiar,
        survey=_survey(house, plan.survey) if plan.survey else None,
        guessing=plan.guessing,
        lying=plan.lying,
    )
    remembered = tuple({t: place for t, place in agent.remembers.items() if place} for agent in given.agents)
    rooms = tuple(agent.room for agent in given.agents)
    return world, _staged(
        world, Setting(rooms, given.places, remembered, given.conditions, given.opened), out[ASSISTANT]
    )


def write(world: Household, start: Scene) -> dict[str, Any]:
    """What `read` turns back into the same house, start and goals, numbered by the house's own roster."""
    house, roster, (setting, out) = world.house, world.roster, _setting(world, start)
    # Ties between equally short walks go by the order of the spots, so it must stay the roster's.
    record = {
        "rooms": [
            {"name": room.name, **room.box._asdict(), **_unless_empty(private=room.private)}
            for room in _in_order(house.rooms, roster.rooms)
        ],
        "doors": [{"rooms": list(door.rooms), "at": list(door.at)} for door in house.doors],
        "furniture": [_piece(piece, setting) for piece in _in_order(house.furniture, roster.furniture)],
        "things": [_thing(thing, setting) for thing in _in_order(house.things, roster.things)],
        "agents": {
            name: _unless_empty(room=room, out=out and agent == ASSISTANT, remembers=dict(known))
            for agent, (name, room, known) in enumerate(
                zip(AGENT_NAMES, setting.agents, setting.remembered, strict=False)
            )
        },
        "familiar": world.familiar,
        **_unless_empty(guessing=world.guessing, lying=world.lying),
        "goals": [_goal(goal) for goal in world.goals],
    }
    if survey := world.survey:
        record["survey"] = {
            "stride": survey.stride,
            **_unless_empty(own_scene=survey.own_scene),
            "metres": survey.metres[spot_points(house, roster).legs()].tolist(),
        }
    _check_readable(world, start, record)
    return record


def _survey(house: House, entry: _Survey) -> Survey:
    legs = spot_points(house, house.roster).legs()
    if len(entry.metres) != legs.sum():
        raise Fault(
            f"The survey has {len(entry.metres)} lengths for {legs.sum()} legs. Record it again.",
            "survey",
        )
    metres = np.full(legs.shape, np.inf)
    metres[legs] = entry.metres
    return Survey(metres, entry.stride, entry.own_scene)


def _setting(world: Household, start: Scene) -> tuple[Setting, bool]:
    """A setting that gives exactly this start, and whether the assistant is then taken out."""
    problem = InputError(
        "Can't record this start. Make it with `stage`, from a `Setting` that gives every thing a place."
    )
    spots = world.summary(start)["agents"]
    if any(spot is not None and spot not in world.roster.rooms for spot in spots):
        raise problem
    setting = setting_of(world, start)
    rooms, remembered = list(setting.agents), [dict(known) for known in setting.remembered]
    for agent, sheet in enumerate(start.array[:TRUTH]):
        # One who was taken out still has the room that they first saw.
        if rooms[agent] is None and len(seen := np.flatnonzero(sheet[VISITED] == 0)):
            rooms[agent] = world.roster.rooms[seen[0]]
        # A memory that the first look proved wrong is the same wherever in view it had the thing.
        for piece in np.flatnonzero(sheet[LOOKED] == 0)[:1]:
            missed = (world.roster.things[thing] for thing in np.flatnonzero(sheet[WHERE] == LOST))
            remembered[agent] |= dict.fromkeys(missed, world.roster.furniture[piece])
    out = tuple(rooms) != setting.agents
    setting = replace(setting, agents=tuple(rooms), remembered=tuple(remembered))
    if len(setting.places) < len(world.house.things) or _staged(world, setting, out) != start:
        raise problem
    return setting, out


def _staged(world: Household, setting: Setting, out: bool) -> Scene:
    start = stage(world, setting)
    return world.without(start, ASSISTANT) if out else start


def _check_readable(world: Household, start: Scene, record: Mapping[str, Any]) -> None:
    """A house made in Python has had no checks, and its recording mustn't fail only when it is read."""
    try:
        _, again = read(Household, record)
    except InputError as error:
        raise InputError(f"Can't record this house. {error}") from None
    if again.count != start.count:
        raise InputError(
            "Can't record a start with one agent. Give the assistant a room, or None if it is out."
        )


def _in_order(items: Sequence[Item], names: Sequence[str]) -> list[Item]:
    by_name = {item.name: item for item in items}
    return [by_name[name] for name in names if name in by_name]


def _piece(piece: Furniture, setting: Setting) -> dict[str, Any]:
    return {
        "name": piece.name,
        "room": piece.room,
        **piece.box._asdict(),
        "height": piece.height,
        "stand": list(piece.stand),
        "container": piece.container,
        "tap": piece.tap,
        **_unless_empty(kind=piece.kind != piece.name and piece.kind, open=piece.name in setting.opened),
    }


def _thing(thing: Thing, setting: Setting) -> dict[str, Any]:
    return {
        "name": thing.name,
        "place": setting.places[thing.name],
        "size": list(thing.size),
        "usual": list(thing.usual),
        "can_be": condition_names(thing.can_be),
        **_unless_empty(
            kind=thing.kind != thing.name and thing.kind,
            conditions=condition_names(setting.conditions.get(thing.name, 0)),
            private=thing.private,
        ),
    }


def _goal(goal: Chore | Appetite) -> dict[str, Any]:
    if isinstance(goal, Appetite):
        return {"name": goal.name, "tastes": dict(goal.tastes)}
    demands = [
        {"thing": thing, "place": place or HAND, **_unless_empty(conditions=condition_names(needs))}
        for thing, place, needs in goal.demands
    ]
    return {"name": goal.name, "demands": demands}


def _unless_empty(**values: Any) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value}
