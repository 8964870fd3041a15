"""The household, for programs in Python."""

from typing import cast

from otherminds.sim.household.dynamics.scene import AGENTS, AJAR, CONDITION, HELD, SPOT, WHERE, at
from otherminds.sim.household.houses.house import CLEAN, FILLED, ON
from otherminds.sim.household.houses.tables import CAN_BE, NEXT, ROOM
from otherminds.sim.household.programs.senses import HouseSenses
from otherminds.sim.household.words import spot_name
from otherminds.sim.household.world import Household
from otherminds.sim.programs.primer import Observation, Primer
from otherminds.sim.programs.repertoire import Senses
from otherminds.sim.solver import Belief

_RULES = """\
The person is in a house, and holds one thing at a time. The actions are "navigate FURNITURE", "explore \
ROOM", "pick THING", "switch THING", "place", "open", "close", "clean", "fill" and "wait". To take a thing \
or to put one down, they must be at the furniture, and a container must be open. Things are cleaned and \
filled at a tap. An action runs to its end before the next is chosen."""

_FIELDS = {
    "room": "the room that the person is in",
    "at": "the furniture that they stand at, or None",
    "holding": "the thing in their hand, or None",
    "contents": "a dict from each piece of furniture to the list of things that are known to be there",
    "rooms": "a dict from each room to the list of its furniture",
    "via": "a dict from each piece or room to the next room on the way there, where that is another room",
    "closed": "the list of containers that are closed",
    "open": "those that are open",
    "taps": "the list of furniture with a tap",
    "dirty": "the list of dirty things",
    "empty": "those that can be filled",
    "off": "those that can be switched on",
}

_HELPERS = '''
def where_is(obs, thing):
    """The furniture at which the thing is known to be, or None."""
    for piece, things in obs["contents"].items():
        if thing in things:
            return piece
    return None

def go_to(obs, place):
    """The next action on the way to a piece of furniture or a room, a room at a time. "wait" on arrival."""
    if place in (obs["at"], obs["room"]):
        return "wait"
    place = obs["via"].get(place, place)
    return ("explore " if place in obs["rooms"] else "navigate ") + place

def do_at(obs, piece, action):
    """The next action toward going to the furniture, opening it if need be, and doing that there."""
    if obs["at"] != piece:
        return go_to(obs, piece)
    return "open" if piece in obs["closed"] else action

def fetch(obs, thing):
    """The next action toward picking the thing up. "wait" if its place isn't known."""
    piece = where_is(obs, thing)
    return do_at(obs, piece, "pick " + thing) if piece else "wait"
'''


class HousePrimer(Primer):
    world: Household
    rules, fields, helpers = _RULES, _FIELDS, _HELPERS

    def observe(self, agent: int, belief: Belief, senses: Senses) -> Observation:
        """It goes by the senses, which know what an observer has moved behind the agent's back."""
        world, sheet = self.world, cast(HouseSenses, senses).sheet
        roster, pieces, count = world.roster, world.pieces, len(world.roster.things)
        here, held = sheet[AGENTS, [at(agent, SPOT), at(agent, HELD)]].tolist()
        contents: dict[str, list[str]] = {piece.name: [] for piece in pieces.values()}
        for thing, place in zip(roster.things, sheet[WHERE, :count].tolist(), strict=True):
            if place >= 0:
                contents[roster.furniture[place]].append(thing)
        doors = {piece.name: sheet[AJAR, number] for number, piece in pieces.items() if piece.container}
        lacks = (world.tables.things[:, CAN_BE] & ~sheet[CONDITION, :count]).tolist()
        return {
            "room": roster.rooms[world.tables.spots[here, ROOM]] if here >= 0 else None,
            "at": pieces[here].name if here in pieces else None,
            "holding": roster.things[held] if held >= 0 else None,
            "contents": contents,
            "rooms": {
                room.name: [piece.name for piece in pieces.values() if piece.room == room.name]
                for room in world.house.rooms
            },
            "via": self._via(here) if here >= 0 else {},
            "closed": [name for name, ajar in doors.items() if not ajar],
            "open": [name for name, ajar in doors.items() if ajar],
            "taps": [piece.name for piece in pieces.values() if piece.tap],
        } | {
            key: [thing for thing, lack in zip(roster.things, lacks, strict=True) if lack & bit]
            for key, bit in (("dirty", CLEAN), ("empty", FILLED), ("off", ON))
        }

    def setting(self, observation: Observation) -> str:
        lines = []
        for room, pieces in observation["rooms"].items():
            holds = {piece: observation["contents"][piece] for piece in pieces}
            lines.append(f"{room}: {holds}")
        return "\n".join(lines + [f"{key}: {observation[key]}" for key in ("closed", "taps", "dirty")])

    def situation(self, observation: Observation) -> str:
        piece, held = observation["at"], observation["holding"]
        load = f", holding {held}{' (dirty)' * (held in observation['dirty'])}" if held else ""
        return f"in {observation['room']}" + f", at {piece}" * bool(piece) + load

    def _via(self, here: int) -> dict[str, str]:
        """A place is left out if the way to the next room isn't the way to the place."""
        world, first = self.world, len(self.world.roster.furniture)
        legs, rooms = world.tables.ways[0, NEXT, here].tolist(), world.tables.spots[:, ROOM].tolist()
        return {
            str(spot_name(world, spot)): world.roster.rooms[room]
            for spot in (*world.pieces, *(first + number for number in world.rooms))
            if legs[spot] >= 0
            and (room := rooms[legs[spot]]) != rooms[here]
            and legs[first + room] == legs[spot]
        }
