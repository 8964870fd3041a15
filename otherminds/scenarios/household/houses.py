"""Drawing a house: rooms on a grid, doors between them, furniture along the walls, and things."""

from collections.abc import Collection
from random import Random

from otherminds.sim.household.catalogue import ROOMS, THINGS, Piece
from otherminds.sim.household.house import Box, Door, Furniture, House, Point, Room, Roster
from otherminds.sim.household.placing import DOOR_WIDTH, against_wall, around

ALWAYS = 3
"""So many of the catalogue's rooms are in every house."""
_SHORTEST, _LONGEST = 4.6, 6.0
_EXTRA_DOOR = 0.25

Cell = tuple[int, int]


def roster(wings: int) -> Roster:
    furniture = [kind for pieces in ROOMS.values() for kind in pieces]
    return Roster(
        *(
            tuple(_named(kind, wing) for wing in range(wings) for kind in kinds)
            for kinds in (ROOMS, furniture, THINGS)
        )
    )


def draw_house(rng: Random, rooms: int | None, needed: Collection[str], wings: int = 1) -> House:
    """`needed` things are always there. Each further wing is another house's worth, with numbered names."""
    chosen, things = [], []
    for wing in range(wings):
        kinds = list(ROOMS)
        count = rooms or rng.randint(ALWAYS + 1, len(kinds))
        chosen += [(kind, wing) for kind in kinds[:ALWAYS] + rng.sample(kinds[ALWAYS:], count - ALWAYS)]
        extras = [kind for kind in THINGS if kind not in needed]
        present = {*needed, *rng.sample(extras, rng.randint(max(0, 30 - len(needed)), len(extras)))}
        things += [
            thing._replace(name=_named(kind, wing)) for kind, thing in THINGS.items() if kind in present
        ]
    rng.shuffle(chosen)
    cells, links = _grow(rng, len(chosen))
    boxes = _boxes(rng, cells)
    names = {cell: _named(*room) for cell, room in zip(cells, chosen, strict=True)}
    doors = [Door((names[a], names[b]), _between(boxes[min(a, b)], a[1] == b[1])) for a, b in links]
    furniture = [
        piece for cell, room in zip(cells, chosen, strict=True) for piece in _furnish(rng, *room, boxes[cell])
    ]
    return House(
        tuple(Room(names[cell], boxes[cell]) for cell in cells), tuple(doors), tuple(furniture), tuple(things)
    )


def _named(kind: str, wing: int) -> str:
    return f"{kind} {wing + 1}" if wing else kind


def _grow(rng: Random, count: int) -> tuple[list[Cell], list[tuple[Cell, Cell]]]:
    """Add each room beside an earlier one, within a square, with a door to it and perhaps to others."""
    side = int((count - 1) ** 0.5) + 1
    cells, links = [(rng.randrange(side), rng.randrange(side))], []
    while len(cells) < count:
        parent = rng.choice(cells)
        cell = rng.choice(_beside(parent))
        if cell not in cells and 0 <= min(cell) <= max(cell) < side:
            links += [
                (near, cell)
                for near in _beside(cell)
                if near == parent or (near in cells and rng.random() < _EXTRA_DOOR)
            ]
            cells.append(cell)
    return cells, links


def _beside(cell: Cell) -> list[Cell]:
    x, y = cell
    return [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]


def _boxes(rng: Random, cells: list[Cell]) -> dict[Cell, Box]:
    spans = []
    for axis in range(2):
        start, span = 0.0, {}
        for line in sorted({cell[axis] for cell in cells}):
            span[line] = start, round(rng.uniform(_SHORTEST, _LONGEST), 1)
            start = round(sum(span[line]), 1)
        spans.append(span)
    return {(x, y): Box(spans[0][x][0], spans[1][y][0], spans[0][x][1], spans[1][y][1]) for x, y in cells}


def _between(first: Box, side_by_side: bool) -> tuple[float, float]:
    x, y = first.centre
    return (
        (round(first.x + first.width, 2), round(y, 2))
        if side_by_side
        else (round(x, 2), round(first.y + first.depth, 2))
    )


def _furnish(rng: Random, kind: str, wing: int, room: Box) -> list[Furniture]:
    """Each wall has a place on either side of where a door would be. Deal until nothing is in the way."""
    while True:
        placed, taken = [], list[Box]()
        for (name, piece), slot in zip(
            ROOMS[kind].items(), rng.sample(range(8), len(ROOMS[kind])), strict=True
        ):
            box, (x, y) = _in_slot(room, piece, slot)
            claims = [box, around((x, y))]
            if any(claim.overlaps(other) for claim in claims for other in taken):
                break
            taken += claims
            placed.append(
                Furniture(
                    _named(name, wing),
                    name,
                    _named(kind, wing),
                    box,
                    piece.height,
                    (x, y),
                    piece.container,
                    piece.tap,
                )
            )
        else:
            return placed


def _in_slot(room: Box, piece: Piece, slot: int) -> tuple[Box, Point]:
    side = 1 if slot & 4 else -1
    along = room.centre[slot & 1] + side * (DOOR_WIDTH + piece.width + 0.1) / 2
    return against_wall(room, piece, slot & 3, along)
