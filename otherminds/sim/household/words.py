"""Scenes, memories and speech in words."""

from typing import TYPE_CHECKING

from otherminds.sim.household.dynamics.menu import ANSWER, ASK, MISLEAD, TELL
from otherminds.sim.household.dynamics.scene import (
    AGENTS,
    AJAR,
    CONDITION,
    IN_HAND,
    LOOKED,
    MET,
    NEVER,
    SPOT,
    TICK,
    WHEN,
    WHERE,
    Memory,
    at,
)
from otherminds.sim.household.dynamics.speech import claim
from otherminds.sim.household.houses.house import CLEAN, FILLED, ON
from otherminds.sim.household.houses.tables import CAN_BE, CONTAINER, ROOM
from otherminds.sim.jit import Array
from otherminds.sim.view import Event

if TYPE_CHECKING:
    from otherminds.sim.household.world import Household

AGENT_NAMES = ("person", "assistant", "housemate", "guest")
_ADJECTIVES = {CLEAN: ("dirty", "clean"), FILLED: ("empty", "filled"), ON: ("off", "on")}


def place_name(world: "Household", place: int) -> str | None:
    """A piece of furniture or an agent, or None where it isn't known."""
    if place >= 0:
        return world.roster.furniture[place]
    return AGENT_NAMES[IN_HAND - place] if place <= IN_HAND else None


def spot_name(world: "Household", spot: int) -> str | None:
    """The furniture at a spot, or else its room."""
    if 0 <= spot < len(world.roster.furniture):
        return world.roster.furniture[spot]
    return world.roster.rooms[world.tables.spots[spot, ROOM]] if spot >= 0 else None


def at_place(world: "Household", place: int) -> str:
    return f"{'in' if world.tables.spots[place, CONTAINER] else 'on'} the {world.roster.furniture[place]}"


def scene_graph(
    world: "Household", sheet: Array, count: int, only_in_view: bool, shown: tuple[int, ...] | None = None
) -> str:
    """Rooms, with who is in each, its furniture, and what that holds. A camera has only some `shown`."""
    tick, spots, lines = sheet[AGENTS, TICK], world.tables.spots, []
    for room, name in enumerate(world.roster.rooms):
        present = [
            agent
            for agent in range(count)
            if (spot := sheet[AGENTS, at(agent, SPOT)]) >= 0
            and spots[spot, ROOM] == room
            and (sheet[AGENTS, at(agent, MET)] == tick or not only_in_view)
        ]
        pieces = [
            piece
            for piece in sorted(world.pieces)
            if spots[piece, ROOM] == room and (shown is None or piece in shown)
        ]
        if room not in world.rooms or (only_in_view and not present and not (shown and pieces)):
            continue
        lines.append(name)
        for agent in present:
            spot = sheet[AGENTS, at(agent, SPOT)]
            where = f", at the {spot_name(world, spot)}" if spot < len(world.roster.furniture) else ""
            load = _contents(world, sheet, IN_HAND - agent)
            lines.append(f"  {AGENT_NAMES[agent]}{where}{f', holding {load}' if load else ''}")
        for piece in pieces:
            door = f" ({'open' if sheet[AJAR, piece] else 'closed'})" if spots[piece, CONTAINER] else ""
            if only_in_view and sheet[LOOKED, piece] != tick:
                glimpsed = _contents(world, sheet, piece, since=tick)
                holds = glimpsed and f": {glimpsed}, and perhaps more"
            else:
                holds = f": {_contents(world, sheet, piece) or 'nothing'}"
            lines.append(f"  {world.roster.furniture[piece]}{door}{holds}")
    return "\n".join(lines)


def utterance(world: "Household", speaker: Memory, action: int) -> str | None:
    """What a speech act says. A report gives what was last known and when, and a guess is worded as one."""
    verb, topic = world.tables.actions[action].tolist()
    if verb in (TELL, MISLEAD) and speaker.array[WHERE, topic] >= 0:
        place, when = (
            claim(world.tables, speaker.array, speaker.agent, verb, topic),
            speaker.array[WHEN, topic],
        )
        return f"Last I knew, {f'at step {when}, ' if when >= 0 else ''}{_report(world, topic, place)}"
    if verb == ASK:
        return f"I think you want {world.goals[topic]}. Is that right?"
    return f"I want {world.goals[topic]}." if verb == ANSWER else None


def place_claimed(world: "Household", event: Event) -> int:
    """The piece of furniture that a listener hears named, or -1 if the event is no statement."""
    verb, thing = world.tables.actions[event.action].tolist()
    pieces = range(len(world.roster.furniture) if verb == TELL else 0)
    return next((piece for piece in pieces if (event.words or "").endswith(_report(world, thing, piece))), -1)


def _report(world: "Household", thing: int, place: int) -> str:
    return f"you could find the {world.roster.things[thing]} {at_place(world, place)}."


def _contents(world: "Household", sheet: Array, place: int, since: int = NEVER) -> str:
    names = []
    for thing, name in enumerate(world.roster.things):
        if sheet[WHERE, thing] == place and sheet[WHEN, thing] >= since:
            can_be, condition = world.tables.things[thing, CAN_BE], sheet[CONDITION, thing]
            adjectives = [pair[bool(condition & bit)] for bit, pair in _ADJECTIVES.items() if can_be & bit]
            names.append(f"{name} ({', '.join(adjectives)})" if adjectives else name)
    return ", ".join(names)
