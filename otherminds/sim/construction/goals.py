"""What a person can want in Construction."""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from otherminds.sim.construction.board import COLOURS, LETTERS


class Zone(NamedTuple):
    """A named rectangle of the map."""

    name: str
    x: int
    y: int
    width: int
    height: int

    @property
    def places(self) -> list[tuple[int, int]]:
        return [(self.x + dx, self.y + dy) for dy in range(self.height) for dx in range(self.width)]


class Part(NamedTuple):
    """So many blocks of one colour, on any of these places."""

    colour: str
    need: int
    places: list[tuple[int, int]]


@dataclass(frozen=True)
class Pair:
    """A block of one colour lies beside a block of the other."""

    first: str
    second: str

    @property
    def parts(self) -> list[Part]:
        return [Part(self.first, 1, []), Part(self.second, 1, [])]

    def __str__(self) -> str:
        return f"{self.first} beside {self.second}"


@dataclass(frozen=True)
class Gather:
    """All `count` blocks of a colour lie in the zone."""

    colour: str
    count: int
    zone: Zone

    @property
    def parts(self) -> list[Part]:
        return [Part(self.colour, self.count, self.zone.places)]

    def __str__(self) -> str:
        return f"{self.colour} blocks in the {self.zone.name} zone"


@dataclass(frozen=True)
class Stock:
    """Several gathers at once: each lot is a colour, a count and a zone. No two zones may overlap."""

    lots: tuple[tuple[str, int, Zone], ...]

    @property
    def parts(self) -> list[Part]:
        return [Part(colour, count, zone.places) for colour, count, zone in self.lots]

    def __str__(self) -> str:
        return ", ".join(f"{count} {colour} in the {zone.name} zone" for colour, count, zone in self.lots)


@dataclass(frozen=True)
class Build:
    """Blocks lie as in the pattern, from the zone's top left corner. A dot may hold anything."""

    name: str
    pattern: tuple[str, ...]
    zone: Zone

    @property
    def parts(self) -> list[Part]:
        places: dict[str, list[tuple[int, int]]] = {}
        for dy, row in enumerate(self.pattern):
            for dx, letter in enumerate(row):
                if letter != ".":
                    colour = COLOURS[LETTERS.index(letter)]
                    places.setdefault(colour, []).append((self.zone.x + dx, self.zone.y + dy))
        return [Part(colour, len(slots), slots) for colour, slots in places.items()]

    def __str__(self) -> str:
        return f"{' on '.join(part.colour for part in self.parts)} {self.name} in the {self.zone.name} zone"


@dataclass(frozen=True)
class Visit:
    """The person stands in the zone. It explains walks in recordings that come with no goals."""

    zone: Zone

    @property
    def parts(self) -> list[Part]:
        return []

    def __str__(self) -> str:
        return f"to be in the {self.zone.name} zone"


BlockGoal: TypeAlias = Pair | Gather | Stock | Build | Visit
