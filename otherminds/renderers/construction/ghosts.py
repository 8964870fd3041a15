"""What the guesses would build, drawn on the map as faintly as they are unlikely."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import product

from pygame import Rect, Surface, Vector2

from otherminds.renderers import palette
from otherminds.renderers.construction.blocks import ghost
from otherminds.renderers.pen import disc, faded
from otherminds.renderers.snapshot import Guess
from otherminds.sim.construction.board import FLOOR, WALL, Board, code
from otherminds.sim.construction.goals import Build, Gather, Pair, Stock, Visit

_SHADES = 12
"""A ghost whose probability barely changes keeps its pixels, which keeps a GIF small."""


def draw_ghosts(
    surface: Surface,
    box: Rect,
    board: Board,
    guesses: Sequence[Guess],
    blocks: Sequence[tuple[Vector2, str]],
) -> None:
    """`box` is the map, and `blocks` has the cell of every block, whether it lies or is carried."""
    cell = box.width // board.width
    for (x, y), (colour, p) in wanted(board, guesses).items():
        surface.blit(faded(ghost(colour, cell), _opacity(p)), box.move(x * cell, y * cell))

    def dot(place: Vector2, colour: palette.Colour, p: float) -> None:
        sprite = faded(disc(colour, max(cell // 8, 2)), _opacity(p))
        surface.blit(sprite, sprite.get_rect(center=(place + Vector2(0.5)) * cell + box.topleft))

    for guess in reversed(guesses):
        if isinstance(goal := guess.goal, Visit):
            for place in goal.zone.places:
                dot(Vector2(place), palette.INK, guess.p)
        elif isinstance(goal, Pair) and _opacity(guess.p):
            # A pair may be made anywhere, so its ghost is a thread between the nearest two blocks.
            ends = [[place for place, colour in blocks if colour == part.colour] for part in goal.parts]
            threads = [(start, end) for start, end in product(*ends) if start != end]
            if threads:
                start, end = min(threads, key=lambda thread: thread[0].distance_to(thread[1]))
                count = max(round(4 * start.distance_to(end)), 1)
                for i in range(count):
                    colour = goal.first if 2 * i < count else goal.second
                    dot(start.lerp(end, i / count), palette.BLOCKS[colour], guess.p)


def wanted(board: Board, guesses: Sequence[Guess]) -> dict[tuple[int, int], tuple[str, float]]:
    """For each cell that a guess would fill, the likeliest colour, with all the probability behind it."""
    grid = board.grid
    votes: dict[tuple[int, int], dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for guess in guesses:
        for colour, need, places in (
            guess.goal.parts if isinstance(guess.goal, Gather | Stock | Build) else ()
        ):
            unfilled = [(x, y) for x, y in places if grid[y, x] not in (WALL, code(colour))]
            unfilled.sort(key=lambda place: bool(grid[place[1], place[0]] != FLOOR))
            laid = sum(grid[y, x] == code(colour) for x, y in places)
            for place in unfilled[: max(need - laid, 0)]:
                votes[place][colour] += guess.p
    return {place: max(tally.items(), key=lambda vote: vote[1]) for place, tally in votes.items()}


def _opacity(p: float) -> float:
    return round(min(p, 1) ** 0.6 * _SHADES) / _SHADES
