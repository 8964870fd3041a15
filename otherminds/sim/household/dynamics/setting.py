"""How things stand at the start of an episode, by name."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from otherminds.sim.household.dynamics import rules
from otherminds.sim.household.dynamics.scene import (
    AGENTS,
    AJAR,
    CONDITION,
    EARLIER,
    MET,
    SPOT,
    TRUTH,
    WHEN,
    WHERE,
    Scene,
    at,
    blank_scene,
)

if TYPE_CHECKING:
    from otherminds.sim.household.world import Household


@dataclass(frozen=True)
class Setting:
    agents: tuple[str | None, ...]
    """The room in whose middle each agent stands, or None for one who is out. Everyone knows these."""
    places: Mapping[str, str]
    """The furniture that holds each thing."""
    remembered: tuple[Mapping[str, str], ...]
    """For each agent, where they last saw some of the things. It needn't be where they are."""
    conditions: Mapping[str, int] = field(default_factory=dict)
    opened: frozenset[str] = frozenset()


def stage(world: "Household", setting: Setting) -> Scene:
    rooms, pieces, things = ({name: i for i, name in enumerate(names)} for names in world.roster)
    array = blank_scene(len(setting.agents), max(map(len, world.roster)))
    for agent, room in enumerate(setting.agents):
        if room is not None:
            array[:, AGENTS, at(agent, SPOT)] = len(pieces) + rooms[room]
            array[:, AGENTS, at(agent, MET)] = EARLIER
    array[TRUTH, AJAR, [pieces[name] for name in setting.opened]] = 1
    for sheet, places in zip(array, (*setting.remembered, setting.places), strict=True):
        known = [things[name] for name in places]
        sheet[WHERE, known], sheet[WHEN, known] = [pieces[name] for name in places.values()], EARLIER
        sheet[CONDITION, known] = [setting.conditions.get(name, 0) for name in places]
    for agent in range(len(setting.agents)):
        rules.look(world.tables, array, agent)
    return Scene(array)


def setting_of(world: "Household", start: Scene) -> Setting:
    """The inverse of `stage`. What an agent sees at the start counts as remembered."""
    roster, truth = world.roster, start.array[TRUTH]
    *remembered, places = (
        {
            name: roster.furniture[place]
            for name, place in zip(roster.things, sheet[WHERE].tolist(), strict=False)
            if place >= 0
        }
        for sheet in start.array
    )
    spots = [truth[AGENTS, at(agent, SPOT)] for agent in range(start.count)]
    return Setting(
        tuple(roster.rooms[spot - len(roster.furniture)] if spot >= 0 else None for spot in spots),
        places,
        tuple(remembered),
        {name: bits for name, bits in zip(roster.things, truth[CONDITION].tolist(), strict=False) if bits},
        frozenset(name for name, ajar in zip(roster.furniture, truth[AJAR], strict=False) if ajar),
    )
