import pickle

import numpy as np
import pytest

from otherminds.errors import InputError
from otherminds.sim.construction import rules
from otherminds.sim.construction.board import Board
from otherminds.sim.construction.world import Construction
from tests.grids import after

MOVES = {"right": (1, 0), "left": (-1, 0), "down": (0, 1), "up": (0, -1)}


def by_the_book(floor, blocks, agents, loads, names):
    """The four rules as the docs state them, on sets and dicts."""
    targets = [
        (x + MOVES[n][0], y + MOVES[n][1]) if n in MOVES else None
        for (x, y), n in zip(agents, names, strict=True)
    ]
    moved, lying = list(agents), set(blocks)
    for i, target in enumerate(targets):
        if (
            target in floor
            and target not in agents
            and target not in targets[:i]
            and not (loads[i] and target in lying)
        ):
            moved[i] = target
        elif names[i] == "interact" and loads[i]:
            blocks[agents[i]], loads[i] = loads[i], None
        elif names[i] == "interact":
            loads[i] = blocks.pop(agents[i], None)
    return moved


@pytest.mark.parametrize(
    ("width", "height", "count"), [(4, 1, 2), (4, 4, 8), (7, 5, 3), (64, 64, 8), (1, 6, 1)]
)
def test_random_play_follows_the_rules_as_written(width, height, count):
    rng = np.random.default_rng(width)
    marks = rng.choice(list("#....gbr"), size=width * height)
    marks[rng.choice(min(width * height, 20), count, replace=False)] = list("01234567"[:count])
    board = Board.parse(["".join(row) for row in marks.reshape(height, width)])
    world, agents, loads = Construction.around(board), board.agents, board.carrying
    floor = {(i % width, i // width) for i, mark in enumerate(marks) if mark != "#"}
    blocks = {(x, y): colour for x, y, colour in board.blocks}
    for actions in rng.integers(6, size=(400, count)).tolist():
        board = world.step(board, actions, None)
        agents = by_the_book(floor, blocks, agents, loads, [rules.ACTIONS[a] for a in actions])
        assert (board.agents, board.carrying) == (agents, loads)
        assert board.blocks == sorted((*place, colour) for place, colour in blocks.items())


@pytest.mark.parametrize(
    ("rows", "steps", "agents"),
    [
        (["01"], ["right left"], [(0, 0), (1, 0)]),
        (["01."], ["right right"], [(0, 0), (2, 0)]),
        (["1.0"], ["right left"], [(2, 0), (0, 0)]),
        (["1.0"], ["left right"], [(1, 0), (0, 0)]),
        (["0gb1"], ["right stay", "interact stay", "right left"], [(1, 0), (3, 0)]),
        (["0gb."], ["right", "right", "right"], [(3, 0)]),
    ],
    ids=["no swap", "no following", "off the map", "lower first", "failed move still blocks", "over blocks"],
)
def test_who_gets_to_move(rows, steps, agents):
    assert after(rows, *steps).agents == agents


def test_a_batch_steps_as_single_boards_do():
    board, rng = Board.parse(["0g.", ".b1", "2.#"]), np.random.default_rng(0)
    world, singles, batch = Construction.around(board), [board] * 20, np.tile(board.array, (20, 1))
    for actions in rng.integers(6, size=(50, 20, 3)):
        rules.step_all(batch, actions)
        singles = [
            world.step(single, own.tolist(), None) for single, own in zip(singles, actions, strict=True)
        ]
    assert [Board(array) for array in batch] == singles
    assert len(set(singles)) > 10


def test_the_mask_holds_what_works():
    board = after(["#1#", "0gb", "#.#"], "right stay", "interact stay")
    legal = Construction.around(board).legal(board, 0)
    assert [name for name, works in zip(rules.ACTIONS, legal, strict=True) if works] == [
        "stay",
        "left",
        "down",
        "interact",
    ]


def test_a_board_is_a_value():
    board = after(["0g"], "right", "interact")
    assert {pickle.loads(pickle.dumps(board)), board} == {board}
    assert board != after(["0g"], "right")


def test_removing_the_assistant_renumbers_the_rest():
    board = Board.parse(["0.1g2"])
    assert Construction.around(board).without(board, 1) == Board.parse(["0..g1"])


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        (["0..", "..", "..."], "Row 2 .* 2 wide"),
        (["0x"], "'x'"),
        (["00"], "twice"),
        (["02"], "no agent 1"),
        (["0" + "." * 64], "limit is 64"),
        ([], "empty"),
    ],
)
def test_a_bad_map_says_what_is_wrong(rows, words):
    with pytest.raises(InputError, match=words):
        Board.parse(rows)
