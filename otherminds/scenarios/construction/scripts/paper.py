"""The ten scripts of ROTE (arXiv 2510.01272), written from descriptions of them.

Where a map has several blocks of a colour, "the first" is the first in reading order.
"""

from otherminds.scenarios.construction.scripts.script import (
    ANTICLOCKWISE,
    CLOCKWISE,
    MOVES,
    OPPOSITE,
    Room,
    Script,
    beside,
    distance,
)
from otherminds.sim.construction.rules import DOWN, INTERACT, LEFT, RIGHT, STAY, UP

BLOCK_COST = 5


class LeftRight(Script):
    """Starts left, and reverses when a wall is ahead."""

    first = LEFT

    def begin(self, room: Room) -> None:
        self.heading = self.first

    def choose(self, room: Room) -> int:
        if room.wall(self.heading):
            self.heading = OPPOSITE[self.heading]
        return self.heading


class UpDown(LeftRight):
    """Starts up, and reverses when a wall is ahead."""

    first = UP


class ClockwisePatrol(Script):
    """Finds a wall, then goes straight, and turns clockwise when a wall is ahead."""

    first, turn = RIGHT, CLOCKWISE

    def begin(self, room: Room) -> None:
        self.searching, self.last, self.heading = True, LEFT, self.first

    def choose(self, room: Room) -> int:
        self.searching = self.searching and not any(room.wall(move) for move in MOVES)
        if self.searching:
            self.last = UP if self.last == LEFT else LEFT
            return self.last
        if room.wall(self.heading):
            self.heading = self.turn[self.heading]
        return self.heading


class CounterPatrol(ClockwisePatrol):
    """Finds a wall, then goes straight, and turns anticlockwise when a wall is ahead."""

    first, turn = LEFT, ANTICLOCKWISE


class PatternL(Script):
    """Goes down to a wall, right to a wall, left to its starting column, and up to a wall."""

    def begin(self, room: Room) -> None:
        self.heading, self.column = DOWN, room.here[0]

    def choose(self, room: Room) -> int:
        arrived = room.here[0] <= self.column if self.heading == LEFT else room.wall(self.heading)
        if arrived:
            self.heading = {DOWN: RIGHT, RIGHT: LEFT, LEFT: UP, UP: DOWN}[self.heading]
        return self.heading


class Snake(Script):
    """Sweeps a row, steps down and sweeps back. Where it can't step, it reverses both directions."""

    def begin(self, room: Room) -> None:
        self.across, self.onward = RIGHT, DOWN

    def choose(self, room: Room) -> int:
        if not room.wall(self.across):
            return self.across
        self.across = OPPOSITE[self.across]
        if not room.wall(self.onward):
            return self.onward
        self.onward = OPPOSITE[self.onward]
        return self.across


class PatrolWithAStar(Script):
    """Visits the four corners clockwise, by cheapest paths on which a block's cell costs 5."""

    def begin(self, room: Room) -> None:
        self.corners, self.next = room.corners, 0

    def choose(self, room: Room) -> int:
        if room.here == self.corners[self.next]:
            self.next = (self.next + 1) % len(self.corners)
        return room.toward(self.corners[self.next], BLOCK_COST)


class BlockCycle(Script):
    """Walks greedily to the first green, blue and purple block in turn, and backs up when blocked."""

    def begin(self, room: Room) -> None:
        self.next, self.last = 0, STAY

    def choose(self, room: Room) -> int:
        stops = [found[0] for colour in ("green", "blue", "purple") if (found := room.coloured(colour))]
        if not stops:
            return STAY
        if room.here == stops[self.next % len(stops)]:
            self.next += 1
        (x, y), (to_x, to_y) = room.here, stops[self.next % len(stops)]
        across = [RIGHT if to_x > x else LEFT] if to_x != x else []
        along = [DOWN if to_y > y else UP] if to_y != y else []
        wanted = across + along if self.last in (UP, DOWN) else along + across
        back = OPPOSITE.get(self.last, STAY) if wanted else STAY
        self.last = next((move for move in wanted if not room.wall(move)), back)
        return self.last


class PairBlue(Script):
    """Carries one blue block next to another, then stays."""

    carries = True

    def choose(self, room: Room) -> int:
        blues = room.coloured("blue")
        if room.load:
            spot = room.nearest(room.bare(beside(blues[0]))) if blues else None
            return INTERACT if spot in (None, room.here) else room.toward(spot or room.here)
        if len(blues) < 2 or any(distance(one, other) == 1 for one in blues for other in blues):
            return STAY
        return INTERACT if room.here == blues[0] else room.toward(blues[0])


class PickupGreenAStar(Script):
    """Carries green blocks to the top-left 2×2 area, then parks at the top right."""

    carries = True

    def choose(self, room: Room) -> int:
        (left, top), parking, *_ = room.corners
        area = [(left + dx, top + dy) for dx in range(2) for dy in range(2)]
        strays = [place for place in room.coloured("green") if place not in area]
        target = next(iter(room.bare(area)), None) if room.load else room.nearest(strays)
        if target is None:
            return room.toward(parking)
        return INTERACT if room.here == target else room.toward(target)


SCRIPTS: dict[str, type[Script]] = {
    "left_right": LeftRight,
    "up_down": UpDown,
    "clockwise_patrol": ClockwisePatrol,
    "counter_patrol": CounterPatrol,
    "pattern_l": PatternL,
    "snake": Snake,
    "patrol_with_a_star": PatrolWithAStar,
    "block_cycle": BlockCycle,
    "pair_blue": PairBlue,
    "pickup_green_a_star": PickupGreenAStar,
}
