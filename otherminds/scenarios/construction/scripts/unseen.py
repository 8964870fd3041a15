"""Twelve scripts that are held out, to test a ToM module on habits that it wasn't built for.

Don't read on if you are writing such a module. Their names give nothing away, so scores can be shown
script by script.
"""

from otherminds.scenarios.construction.scripts.script import (
    ANTICLOCKWISE,
    CLOCKWISE,
    OPPOSITE,
    Room,
    Script,
    after,
    distance,
)
from otherminds.sim.construction.rules import DOWN, INTERACT, LEFT, RIGHT, STAY, UP


class Unseen01(Script):
    """Walks from where it started to the purple block, rests there for two steps, and walks back."""

    def begin(self, room: Room) -> None:
        self.home, self.outward, self.rested = room.here, True, 0

    def choose(self, room: Room) -> int:
        block = room.nearest(room.coloured("purple")) or self.home
        if room.here == self.home and not self.outward:
            self.outward, self.rested = True, 0
        if self.outward and room.here == block:
            if self.rested < 2:
                self.rested += 1
                return STAY
            self.outward = False
        return room.toward(block if self.outward else self.home)


class Unseen02(Script):
    """Goes straight for three steps, or until a wall is ahead, and then turns anticlockwise."""

    def begin(self, room: Room) -> None:
        self.heading, self.steps = UP, 0

    def choose(self, room: Room) -> int:
        for _ in range(4):
            if self.steps == 3 or room.wall(self.heading):
                self.heading, self.steps = ANTICLOCKWISE[self.heading], 0
        self.steps += 1
        return self.heading


class Unseen03(Script):
    """Carries the purple block to the farthest empty corner, goes back to where it started, and repeats."""

    carries = True

    def begin(self, room: Room) -> None:
        self.home, self.corner, self.returning = room.here, room.here, False

    def choose(self, room: Room) -> int:
        if room.load:
            move = room.toward(self.corner)
            self.returning = move == STAY
            return INTERACT if self.returning else move
        self.returning = self.returning and room.here != self.home
        block = room.nearest(room.coloured("purple"))
        if self.returning or block is None:
            return room.toward(self.home)
        if room.here != block:
            return room.toward(block)
        self.corner = max(room.bare(room.corners), key=lambda corner: distance(block, corner), default=block)
        return INTERACT


class Unseen04(Script):
    """Zigzags like a billiard ball: a step across, then a step up or down, each reversing at a wall."""

    def begin(self, room: Room) -> None:
        self.now, self.then = RIGHT, DOWN

    def choose(self, room: Room) -> int:
        move = OPPOSITE[self.now] if room.wall(self.now) else self.now
        self.now, self.then = self.then, move
        return move


class Unseen05(Script):
    """Goes straight. At a wall it waits for one step, and then turns clockwise."""

    def begin(self, room: Room) -> None:
        self.heading = DOWN

    def choose(self, room: Room) -> int:
        if room.wall(self.heading):
            self.heading = CLOCKWISE[self.heading]
            return STAY
        return self.heading


class Unseen06(Script):
    """Visits the blocks in reading order, lifting each one and putting it straight down again."""

    carries = True

    def begin(self, room: Room) -> None:
        self.visited = 0

    def choose(self, room: Room) -> int:
        if room.load:
            self.visited += 1
            return INTERACT
        if not room.blocks:
            return STAY
        block = list(room.blocks)[self.visited % len(room.blocks)]
        return INTERACT if room.here == block else room.toward(block)


class Unseen07(Script):
    """From where it started, walks out to the wall and back: up, then right, then down, then left."""

    def begin(self, room: Room) -> None:
        self.home, self.heading, self.outward = room.here, UP, True

    def choose(self, room: Room) -> int:
        for _ in range(4):
            self.outward = self.outward and not room.wall(self.heading)
            if not self.outward and room.here == self.home:
                self.heading, self.outward = CLOCKWISE[self.heading], True
        return self.heading if self.outward else OPPOSITE[self.heading]


class Unseen08(Script):
    """Carries the nearest block to the nearest gap in the bottom row, until the row is full or none is left.

    Then it does the same for the top row, and so on.
    """

    carries = True

    def begin(self, room: Room) -> None:
        top_left, _, bottom_right, _ = room.corners
        self.row, self.other = bottom_right[1], top_left[1]

    def choose(self, room: Room) -> int:
        for _ in range(2):
            gaps = room.bare(sorted(place for place in room.floor if place[1] == self.row))
            if room.load:
                gap = room.nearest(gap for gap in gaps if gap == room.here or room.toward(gap) != STAY)
                return INTERACT if gap is None or gap == room.here else room.toward(gap)
            block = room.nearest(place for place in room.blocks if place[1] != self.row)
            if block and gaps:
                return INTERACT if room.here == block else room.toward(block)
            self.row, self.other = self.other, self.row
        return STAY


class Unseen09(Script):
    """Paces up and down. At every third wall it steps one column aside: right, or left once that is shut."""

    def begin(self, room: Room) -> None:
        self.heading, self.aside, self.walls = DOWN, RIGHT, 0

    def choose(self, room: Room) -> int:
        if room.wall(self.heading):
            self.heading, self.walls = OPPOSITE[self.heading], self.walls + 1
            if self.walls % 3 == 0:
                self.aside = OPPOSITE[self.aside] if room.wall(self.aside) else self.aside
                return self.aside
        return self.heading


class Unseen10(Script):
    """Keeps its left hand on the wall, once it has walked up to one, and rests after every five steps."""

    def begin(self, room: Room) -> None:
        self.heading, self.touching, self.ticks = UP, False, 0

    def choose(self, room: Room) -> int:
        self.ticks += 1
        if self.ticks % 6 == 0:
            return STAY
        if self.touching:
            self.heading = ANTICLOCKWISE[self.heading]
        for _ in range(4):
            if room.wall(self.heading):
                self.heading, self.touching = CLOCKWISE[self.heading], True
        return self.heading


class Unseen11(Script):
    """Fetches the nearest blue block, paces left and right with it for four steps, puts it down and rests.

    After two steps of rest it picks the block up again.
    """

    carries = True

    def begin(self, room: Room) -> None:
        self.heading, self.paces, self.rest = LEFT, 0, 0

    def choose(self, room: Room) -> int:
        if room.load and self.paces == 4:
            self.paces, self.rest = 0, 2
            return INTERACT
        if room.load:
            if not room.bare([after(room.here, self.heading)]):
                self.heading = OPPOSITE[self.heading]
            self.paces += 1
            return self.heading
        block = room.nearest(room.coloured("blue"))
        if self.rest or block is None:
            self.rest = max(self.rest - 1, 0)
            return STAY
        return INTERACT if room.here == block else room.toward(block)


class Unseen12(Script):
    """Goes straight, and turns anticlockwise at a wall. It turns clockwise when it stands on a block."""

    def begin(self, room: Room) -> None:
        self.heading = RIGHT

    def choose(self, room: Room) -> int:
        if room.here in room.blocks:
            self.heading = CLOCKWISE[self.heading]
        for _ in range(4):
            if room.wall(self.heading):
                self.heading = ANTICLOCKWISE[self.heading]
        return self.heading


SCRIPTS: dict[str, type[Script]] = {script.__name__: script for script in (
    Unseen01, Unseen02, Unseen03, Unseen04, Unseen05, Unseen06,
    Unseen07, Unseen08, Unseen09, Unseen10, Unseen11, Unseen12,
)}  # fmt: skip
