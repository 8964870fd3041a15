"""From a file's entries to a house.

Kernels check no bounds, so nothing gets past here that isn't a house in which every spot can be reached.
"""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from otherminds.errors import unknown
from otherminds.files.models import Fault, fold, within
from otherminds.files.names import Names
from otherminds.sim.household.files.spelling import (
    HAND,
    DoorEntry,
    FurnitureEntry,
    Plan,
    RoomEntry,
    ThingEntry,
    bits,
)
from otherminds.sim.household.houses import placing
from otherminds.sim.household.houses.catalogue import PIECES, THINGS, Piece
from otherminds.sim.household.houses.house import Box, Door, Furniture, House, Point, Room, Thing
from otherminds.sim.household.words import AGENT_NAMES

T = TypeVar("T")


def build(plan: Plan) -> House:
    names = Names("room", "rooms", (entry.name for entry in plan.rooms))
    # One name says where an agent or a thing is, so furniture can't share it with another kind of place.
    places = {fold(entry.name): "a room" for entry in plan.rooms} | dict.fromkeys(AGENT_NAMES, "an agent")
    Names(
        "furniture",
        "furniture",
        (entry.name for entry in plan.furniture),
        places | {HAND: "the person's hand"},
    )
    Names("thing", "things", (entry.name for entry in plan.things))

    rooms = _rooms(plan.rooms)
    boxes, doors, things = {room.name: room.box for room in rooms}, list[Door](), []
    for i, door in enumerate(plan.doors):
        with within("doors", i):
            doors.append(_door(door, names, boxes, doors))
    _check_joined(rooms, doors)
    furniture = _furniture(plan.furniture, names, boxes, doors)
    if all(piece.container for piece in furniture):
        raise Fault(
            "The house has no surface to put things down on. Add one, such as a counter.", "furniture"
        )
    for i, thing in enumerate(plan.things):
        with within("things", i):
            things.append(_thing(thing))
    return House(rooms, tuple(doors), furniture, tuple(things))


def _rooms(entries: Sequence[RoomEntry]) -> tuple[Room, ...]:
    rooms = tuple(Room(e.name, Box(e.x, e.y, e.width, e.depth), e.private) for e in entries)
    for i, room in enumerate(rooms):
        for other in rooms[:i]:
            if placing.clash(room.box, other.box):
                problem = f"The room {room.name!r} overlaps {other.name!r}."
                raise Fault(f"{problem} Move or shrink one: x and y give the top left corner.", "rooms", i)
    return rooms


def _door(entry: DoorEntry, names: Names, boxes: Mapping[str, Box], earlier: Sequence[Door]) -> Door:
    first, second = (names.find(name, "In a door", "rooms", i) for i, name in enumerate(entry.rooms))
    pair = f"{first!r} and {second!r}"
    if first == second:
        raise Fault(f"This door joins {first!r} to itself. Name two different rooms.")
    if any({first, second} == set(door.rooms) for door in earlier):
        raise Fault(f"There is already a door between {pair}. Keep one.")
    if (wall := placing.shared_wall(boxes[first], boxes[second])) is None:
        raise Fault(f"The rooms {pair} don't touch, so no door can join them. Give them a wall in common.")
    x, y = entry.at or (round(metres, 3) for metres in wall.centre)
    if not placing.holds(wall, placing.around((x, y), 0)):
        ends = f"[{wall.x:g}, {wall.y:g}] to [{wall.x + wall.width:g}, {wall.y + wall.depth:g}]"
        raise Fault(f"The door between {pair} isn't in their wall. Put it on the line from {ends}.", "at")
    return Door((first, second), (x, y))


def _check_joined(rooms: Sequence[Room], doors: Sequence[Door]) -> None:
    """The largest group of joined rooms is taken to be the house, so that the message names a stray one."""
    groups = {room.name: {room.name} for room in rooms}
    for door in doors:
        joined = groups[door.rooms[0]] | groups[door.rooms[1]]
        groups |= dict.fromkeys(joined, joined)
    main = max(groups, key=lambda name: len(groups[name]))
    for i, room in enumerate(rooms):
        if room.name not in groups[main]:
            problem = f"The room {room.name!r} can't be reached from {main!r}. Add a way to it in 'doors'."
            raise Fault(problem, "rooms", i)


def _furniture(
    entries: Sequence[FurnitureEntry], names: Names, boxes: Mapping[str, Box], doors: Sequence[Door]
) -> tuple[Furniture, ...]:
    """Those with a position go in first, and the rest fit in round them."""
    made: dict[int, Furniture] = {}
    for i, entry in sorted(enumerate(entries), key=lambda item: item[1].x is None):
        with within("furniture", i):
            room, piece = names.find(entry.room, f"The room of {entry.name!r}", "room"), _piece(entry)
            others = [other for other in made.values() if other.room == room]
            if entry.x is None and entry.y is None and entry.stand is None:
                ways_in = [door.at for door in doors if room in door.rooms]
                box, stand = _by_a_wall(entry, piece, boxes[room], others, ways_in)
            else:
                box, stand = _as_given(entry, piece, boxes[room], others)
        kind = fold(entry.kind or entry.name)
        made[i] = Furniture(entry.name, kind, room, box, piece.height, stand, piece.container, piece.tap)
    return tuple(made[i] for i in range(len(entries)))


def _piece(entry: FurnitureEntry) -> Piece:
    given = {key: value for key in Piece._fields if (value := getattr(entry, key)) is not None}
    if {"width", "depth", "height"} <= given.keys() and fold(entry.kind or entry.name) not in PIECES:
        piece = Piece(**given)
    else:
        piece = _from_catalogue(PIECES, "furniture", entry, "'width', 'depth' and 'height'")._replace(**given)
    if entry.open and not piece.container:
        raise Fault(f"{entry.name!r} is a surface, so it can't be open. Add 'container: true'.", "open")
    return piece


def _by_a_wall(
    entry: FurnitureEntry, piece: Piece, room: Box, others: Sequence[Furniture], doors: Sequence[Point]
) -> tuple[Box, Point]:
    taken = [claim for other in others for claim in (other.box, placing.around(other.stand))]
    taken += [placing.around(door, placing.DOOR_WIDTH) for door in doors]
    if (found := placing.free_place(room, piece, taken, len(others))) is None:
        raise Fault(
            f"There is no space for {entry.name!r} along the walls of {entry.room!r}. "
            "Enlarge the room, or give the piece an 'x' and a 'y'."
        )
    return found


def _as_given(
    entry: FurnitureEntry, piece: Piece, room: Box, others: Sequence[Furniture]
) -> tuple[Box, Point]:
    if entry.x is None or entry.y is None:
        raise Fault(f"{entry.name!r} has only part of a position. Give it both 'x' and 'y', or no position.")
    box = Box(entry.x, entry.y, piece.width, piece.depth)
    if not placing.holds(room, box):
        raise Fault(
            f"{entry.name!r} sticks out of {entry.room!r}. Move it: x and y give its top left corner "
            "on the plan of the whole house."
        )
    for other in others:
        if placing.clash(box, other.box):
            raise Fault(f"{entry.name!r} overlaps {other.name!r}. Move one.")
    x, y = entry.stand or placing.beside(room, box)
    if not placing.holds(room, placing.around((x, y), 0)):
        raise Fault(f"To use {entry.name!r}, one would stand outside {entry.room!r}. Set 'stand' within it.")
    return box, (x, y)


def _thing(entry: ThingEntry) -> Thing:
    kind = fold(entry.kind or entry.name)
    if entry.size is None:
        base = _from_catalogue(THINGS, "thing", entry, "'size'")
    else:
        width, depth, height = entry.size
        base = THINGS.get(kind, Thing(kind, kind, (0, 0, 0)))._replace(size=(width, depth, height))
    usual = base.usual if entry.usual is None else tuple(map(fold, entry.usual))
    can_be = base.can_be if entry.can_be is None else bits(entry.can_be)
    return Thing(entry.name, kind, base.size, usual, can_be, entry.private)


def _from_catalogue(
    catalogue: Mapping[str, T], noun: str, entry: FurnitureEntry | ThingEntry, needs: str
) -> T:
    kind = entry.kind or entry.name
    if fold(kind) not in catalogue:
        problem = unknown(f"kind of {noun}", kind, catalogue)
        raise Fault(f"{problem} Name a known one under 'kind', or give {needs} for one of your own.", "kind")
    return catalogue[fold(kind)]
