"""Maps, zones and goals as files spell them. Recordings and scenario files share this one spelling.

Kernels check no bounds, so nothing gets past here that would send one off the board.
"""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, field_validator

from otherminds.errors import InputError, unknown
from otherminds.files.models import Fault, Items, Model, OneOrMore, fold, within
from otherminds.files.names import NoOptions, checked_name
from otherminds.sim.construction.board import COLOURS, LETTERS, MAX_SIDE, Board, MapError, code
from otherminds.sim.construction.goals import BlockGoal, Build, Gather, Pair, Stock, Zone

MAX_ZONES, MAX_GOALS = 256, 5_000


def _colour(name: str) -> str:
    if fold(name) not in COLOURS:
        raise unknown("colour", name, COLOURS)
    return fold(name)


def _rows(value: Any) -> Any:
    return value.splitlines() if isinstance(value, str) else value


Colour = Annotated[str, AfterValidator(_colour)]
Rows = Annotated[Items[str], BeforeValidator(_rows)]
"""A list of rows, or one text with a row on each line."""


class ZoneEntry(Model):
    x: Annotated[int, Field(ge=0)]
    y: Annotated[int, Field(ge=0)]
    width: Annotated[int, Field(ge=1, le=MAX_SIDE)]
    height: Annotated[int, Field(ge=1, le=MAX_SIDE)]


class LotEntry(Model):
    colour: Colour
    count: Annotated[int, Field(ge=1, le=MAX_SIDE**2)]
    zone: str


class GoalEntry(Model):
    """One goal, or one for each colour and zone that it lists."""

    pair: Items[Colour] | None = None
    gather: OneOrMore[Colour] | None = None
    stock: Sequence[LotEntry] | None = None
    build: Rows | None = None
    name: Annotated[str, AfterValidator(lambda name: name and checked_name(name)), NoOptions] | None = None
    zone: Annotated[OneOrMore[str], Field(max_length=MAX_ZONES)] | None = None

    def goals(self, board: Board, zones: Mapping[str, Zone]) -> list[BlockGoal]:
        """`zones` is keyed by folded name."""
        if [self.pair, self.gather, self.stock, self.build].count(None) != 3:
            raise Fault(
                "A goal needs exactly one of 'pair', 'gather', 'stock' and 'build'. Start each with a '-'."
            )
        if self.name is not None and self.build is None:
            raise Fault("Only a 'build' goal has a name. Leave it out.", "name")
        if self.pair is not None:
            if len(self.pair) != 2 or self.pair[0] == self.pair[1]:
                raise Fault("A pair needs two different colours, such as [green, blue].", "pair")
            if self.zone is not None:
                raise Fault("A pair may lie anywhere. Leave out its zone.", "zone")
            return [Pair(*self.pair)]
        if self.stock is not None:
            if self.zone is not None:
                raise Fault("Each lot of a stock has its own zone. Leave this one out.", "zone")
            with within("stock"):
                return [_stock(self.stock, zones)]
        sites = self._sites(zones)
        if self.gather is not None:
            if len(self.gather) > len(COLOURS):
                raise Fault(f"There are only {len(COLOURS)} colours. List each once.", "gather")
            return [Gather(colour, count_of(colour, board), site) for colour in self.gather for site in sites]
        with within("build"):
            pattern = _pattern(self.build or [], sites)
        return [Build(self.name or "/".join(pattern), pattern, site) for site in sites]

    def _sites(self, zones: Mapping[str, Zone]) -> list[Zone]:
        if self.zone is None:
            raise Fault("This goal needs a place. Add 'zone', with a name from 'zones'.")
        return [_zone(name, zones, "zone", i) for i, name in enumerate(self.zone)]


class Plan(Model):
    """The keys that recordings and scenario files have in common, but for their goals."""

    map: Rows
    zones: Mapping[str, ZoneEntry] = Field(default_factory=dict)

    @field_validator("zones", mode="before")
    @classmethod
    def _few_enough(cls, zones: Any) -> Any:
        if isinstance(zones, dict) and len(zones) > MAX_ZONES:
            raise InputError(f"There are {len(zones):,} zones, and the limit is {MAX_ZONES}. List fewer.")
        return zones

    def board(self) -> Board:
        drawn = [i for i, row in enumerate(self.map) if row.strip()]
        try:
            return Board.parse([self.map[i].strip() for i in drawn])
        except MapError as error:
            raise Fault(str(error), "map", *drawn[error.row : error.row + 1]) from None

    def zones_on(self, board: Board) -> dict[str, Zone]:
        """By folded name."""
        zones: dict[str, Zone] = {}
        for name, entry in self.zones.items():
            with within("zones", name):
                zone = Zone(checked_name(name), entry.x, entry.y, entry.width, entry.height)
                if fold(name) in zones:
                    raise InputError(f"Two zones are called {name!r}. Rename one.")
                if zone.x + zone.width > board.width or zone.y + zone.height > board.height:
                    raise InputError(
                        f"The zone {name!r} sticks out of the {board.width}×{board.height} map. "
                        "Move it or shrink it: x and y count from 0, at the top left."
                    )
            zones[fold(name)] = zone
        return zones


def expand(
    entries: Sequence[GoalEntry], board: Board, zones: Mapping[str, Zone]
) -> list[tuple[int, BlockGoal]]:
    """Every goal in order, each with the index of its entry."""
    goals: list[tuple[int, BlockGoal]] = []
    for i, entry in enumerate(entries):
        with within("goals", i):
            goals += [(i, goal) for goal in entry.goals(board, zones)]
            if len(goals) > MAX_GOALS:
                raise InputError(f"This passes the limit of {MAX_GOALS:,} goals. List fewer.")
    return goals


def count_of(colour: str, board: Board) -> int:
    return int((board.grid == code(colour)).sum())


def check_stock(stock: Stock) -> None:
    if not stock.lots or len({colour for colour, _, _ in stock.lots}) < len(stock.lots):
        raise InputError("A stock needs at least one lot, each of a different colour. List a colour once.")
    places = [place for part in stock.parts for place in part.places]
    if len(set(places)) < len(places):
        raise InputError("The zones of this stock overlap. Give each lot a zone of its own.")


def _stock(lots: Sequence[LotEntry], zones: Mapping[str, Zone]) -> Stock:
    if len(lots) > len(COLOURS):
        raise InputError(f"There are only {len(COLOURS)} colours. List each once.")
    stock = Stock(
        tuple((lot.colour, lot.count, _zone(lot.zone, zones, i, "zone")) for i, lot in enumerate(lots))
    )
    check_stock(stock)
    return stock


def _zone(name: str, zones: Mapping[str, Zone], *where: str | int) -> Zone:
    if not zones:
        raise Fault("There are no zones. Add 'zones', with an x, y, width and height for each.", *where)
    if fold(name) not in zones:
        raise Fault(str(unknown("zone", name, (zone.name for zone in zones.values()))), *where)
    return zones[fold(name)]


def _pattern(rows: Sequence[str], sites: Sequence[Zone]) -> tuple[str, ...]:
    pattern = tuple(row.strip().lower() for row in rows if row.strip())
    if odd := set("".join(pattern)) - set(f".{LETTERS}"):
        raise InputError(
            f"The pattern has {min(odd)!r}. Write a list of rows, such as [gg, b.], "
            f"with one of {LETTERS!r} for a block and '.' for anything."
        )
    if not "".join(pattern).strip("."):
        raise InputError("The pattern has no blocks. Write a list of rows, such as [gg, b.].")
    if len(set(map(len, pattern))) > 1:
        raise InputError("The rows of the pattern differ in length. Fill the short ones with '.'.")
    for zone in sites:
        if len(pattern[0]) > zone.width or len(pattern) > zone.height:
            raise InputError(
                f"The pattern is {len(pattern[0])}×{len(pattern)}, but the zone {zone.name!r} is only "
                f"{zone.width}×{zone.height}. Enlarge the zone."
            )
    return pattern
