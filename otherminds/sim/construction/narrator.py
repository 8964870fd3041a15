"""A choice in Construction, in words. Language models count cells badly, so the counting is done for them."""

from collections.abc import Iterable, Iterator
from typing import cast

import numpy as np

from otherminds.sim.choices import Choice
from otherminds.sim.construction.board import Board
from otherminds.sim.construction.goals import BlockGoal, Visit
from otherminds.sim.construction.rules import INTERACT, STAY
from otherminds.sim.view import Goal
from otherminds.sim.world import World

_NEAREST = 3
"""How many places of each kind are named."""
Place = tuple[int, int]


def grid_choice(world: World, agent: int, board: Board, goal: Goal) -> Choice:
    here, load = board.agents[agent], board.carrying[agent]
    ways = [f"{name}: {_ways(here, places)}" for name, places in _landmarks(board, goal) if places]
    facts = (
        (f"Map (# is a wall, a letter a block, and {agent} the person)", "\n".join(["", *board.rows()])),
        ("State", f"holding {f'a {load} block' if load else 'nothing'}"),
        ("Goal", str(goal)),
        ("Belief", "; ".join(ways)),
    )
    actions = np.flatnonzero(world.legal(board, agent)).tolist()
    words = {STAY: "wait", INTERACT: "put down" if load else "take the block"}
    return Choice(facts, tuple(words.get(a, f"go {world.actions[a]}") for a in actions), tuple(actions))


def _landmarks(board: Board, goal: Goal) -> Iterator[tuple[str, list[Place]]]:
    """The blocks that are still to be moved, and the free places that they may go to."""
    if isinstance(goal, Visit):
        yield "zone", goal.zone.places
    blocks = {(x, y): colour for x, y, colour in board.blocks}
    for colour, _, places in cast(BlockGoal, goal).parts:
        yield f"{colour} block", [at for at, kind in blocks.items() if kind == colour and at not in places]
        yield f"place for {colour}", [at for at in places if at not in blocks]


def _ways(here: Place, places: Iterable[Place]) -> str:
    offsets = sorted(((x - here[0], y - here[1]) for x, y in places), key=lambda to: abs(to[0]) + abs(to[1]))
    return ", or ".join(_way(*offset) for offset in offsets[:_NEAREST])


def _way(across: int, down: int) -> str:
    legs = ((across, "right"), (-across, "left"), (down, "down"), (-down, "up"))
    return " ".join(f"{steps} {way}" for steps, way in legs if steps > 0) or "here"
