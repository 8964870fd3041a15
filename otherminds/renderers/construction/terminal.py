"""A board in a terminal's colours. It uses the letters of a map, so it reads without them too."""

from otherminds.renderers import palette
from otherminds.renderers.palette import Colour
from otherminds.sim.construction.board import COLOURS, FLOOR, LETTERS, WALL, Board
from otherminds.sim.construction.world import Construction

_ZONE_FLOOR = palette.mix(palette.TILES[0], palette.ZONE, 0.25)


def coloured_map(world: Construction, board: Board) -> str:
    """Two characters a cell, which makes it square. An agent's number is followed by its load."""
    zoned = {place for zone in world.zones for place in zone.places}
    agents = {place: number for number, place in enumerate(board.agents)}
    loads, lines = board.carrying, []
    for y, row in enumerate(board.grid.tolist()):
        line = ""
        for x, thing in enumerate(row):
            mark, ink, ground = _cell(thing, (x, y) in zoned)
            if (agent := agents.get((x, y))) is not None:
                load = loads[agent]
                line += _painted(str(agent), palette.PAGE, palette.INK)
                if load:
                    line += _painted(_letter(load).upper(), palette.PAGE, palette.BLOCKS[load])
                else:
                    line += _painted(mark[0] if thing > FLOOR else " ", ink, ground)
            else:
                line += _painted(mark, ink, ground)
        lines.append(line)
    lines += [f"{agent} carries {colour}" for agent, colour in enumerate(loads) if colour]
    for zone in world.zones:
        name = "".join(letter if letter.isprintable() else " " for letter in zone.name)
        lines.append(f"{name} zone: ({zone.x}, {zone.y}) to {zone.places[-1]}")
    return "\n".join(lines)


def _cell(thing: int, zoned: bool) -> tuple[str, Colour, Colour]:
    if thing == WALL:
        return "##", palette.WALL_FACE, palette.WALL_TOP
    if thing == FLOOR:
        return ("::", palette.ZONE, _ZONE_FLOOR) if zoned else (". ", palette.WALL_TOP, palette.TILES[0])
    return LETTERS[thing - 1] + (":" if zoned else " "), palette.PAGE, palette.BLOCKS[COLOURS[thing - 1]]


def _letter(colour: str) -> str:
    return LETTERS[COLOURS.index(colour)]


def _painted(text: str, ink: Colour, ground: Colour) -> str:
    return "\x1b[38;2;{};{};{};48;2;{};{};{}m{}\x1b[0m".format(*ink, *ground, text)
