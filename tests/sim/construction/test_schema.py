import json

import pytest

from otherminds.errors import InputError
from otherminds.scenarios import load_scenario
from otherminds.sim.construction import schema
from otherminds.sim.construction.board import Board
from otherminds.sim.construction.goals import Build, Gather, Pair, Stock, Visit, Zone

MAP = ["#######", "#0.g.g#", "#..b..#", "#.....#", "#######"]
LOT = {"colour": "green", "count": 1, "zone": "shed"}
SHED, YARD = Zone("Shed", 1, 2, 2, 2), Zone("café", 4, 2, 2, 2)
ZONES = {"Shed": {"x": 1, "y": 2, "width": 2, "height": 2}, "café": {"x": 4, "y": 2, "width": 2, "height": 2}}


def test_lists_of_colours_and_zones_expand_in_order_in_any_letter_case():
    entries = [
        {"Pair": ["GREEN", "blue"]},
        {"gather": ["green", "blue"], "zone": ["shed", "CAFE\u0301"]},
        {"build": ["Gg", "b."], "name": "hut", "zone": "shed", "remark": "ignored"},
    ]
    assert schema.read({"map": MAP, "zones": ZONES, "goals": entries, "other": 1}) == (
        Board.parse(MAP),
        (SHED, YARD),
        (
            Pair("green", "blue"),
            Gather("green", 2, SHED),
            Gather("green", 2, YARD),
            Gather("blue", 1, SHED),
            Gather("blue", 1, YARD),
            Build("hut", ("gg", "b."), SHED),
        ),
    )


@pytest.mark.parametrize(("name", "entries"), [("pair", 28), ("gather", 4), ("blueprint", 132)])
def test_built_in_tasks_round_trip_with_zones_grouped(name, entries):
    task = load_scenario(f"construction/{name}").task(0)
    written = json.loads(json.dumps(schema.write(task.start, task.world.zones, task.goals)))
    assert len(written["goals"]) == entries
    assert schema.read(written) == (task.start, task.world.zones, task.goals)


def test_a_stock_is_read_back_with_its_zones():
    board, stock = Board.parse(MAP), Stock((("green", 1, SHED), ("blue", 1, YARD)))
    written = json.loads(json.dumps(schema.write(board, [], [stock])))
    assert schema.read(written) == (board, (SHED, YARD), (stock,))


def test_goals_are_derived_from_a_bare_map():
    names = ["top-left", "top-right", "bottom-left", "bottom-right"]
    stores = [Zone(n, *at, 2, 2) for n, at in zip(names, [(1, 1), (4, 1), (1, 2), (4, 2)], strict=True)]
    spots = [Zone(n, *at, 1, 1) for n, at in zip(names, [(1, 1), (5, 1), (1, 3), (5, 3)], strict=True)]
    board, zones, goals = schema.read({"map": MAP})
    assert goals == (
        Pair("green", "blue"),
        *(Gather("green", 2, zone) for zone in stores),
        *(Gather("blue", 1, zone) for zone in stores),
        *(Visit(zone) for zone in spots),
    )
    assert schema.write(board, zones, goals) == {"map": MAP}


def test_a_derived_corner_grows_until_the_blocks_fit_between_its_walls():
    _, _, goals = schema.read({"map": ["#...", ".0gg", "..gg", "...."]})
    assert [goal.zone.width for goal in goals if isinstance(goal, Gather)] == [3, 2, 2, 2]


def test_even_a_single_cell_has_a_goal():
    assert schema.read({"map": ["0"]})[2] == (Visit(Zone("top-left", 0, 0, 1, 1)),)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"map": ["###", "#0", "###"]}, "Row 2 of the map is 2 wide"),
        ({"map": []}, "map is empty"),
        ({"zones": {"a": {"x": 6, "y": 0, "width": 2, "height": 1}}}, "sticks out of the 7×5 map"),
        ({"zones": {"a": {"x": 0, "y": 4, "width": 1, "height": 2}}}, "sticks out"),
        ({"zones": {"a": {"x": -1, "y": 0, "width": 1, "height": 1}}}, "'x' of 'a' of 'zones' is -1"),
        ({"zones": {"a": {"x": 0, "y": 0, "width": 0, "height": 1}}}, "'width' of 'a' of 'zones' is 0"),
        ({"zones": ZONES | {"shed": ZONES["Shed"]}}, "Two zones"),
        ({"zones": {str(i): ZONES["Shed"] for i in range(257)}}, "limit is 256"),
        ({"goals": [{"pair": ["green", "Green"]}]}, "two different colours"),
        ({"goals": [{"pair": ["green"]}]}, "two different colours"),
        ({"goals": [{"pair": ["green", "bleu"]}]}, "Did you mean 'blue'"),
        ({"goals": [{"pair": ["green", "blue"], "gather": "green"}]}, "exactly one of"),
        ({"goals": [{"gather": "green"}]}, "Add 'zone'"),
        ({"goals": [{"stock": []}]}, "at least one lot"),
        ({"goals": [{"stock": [LOT, LOT | {"zone": "café"}]}]}, "List a colour once"),
        ({"goals": [{"stock": [LOT, LOT | {"colour": "blue"}]}]}, "overlap"),
        ({"goals": [{"stock": [LOT | {"zone": "shde"}]}]}, "Did you mean 'Shed'"),
        ({"goals": [{"stock": [LOT | {"count": 0}]}]}, "'count'"),
        ({"goals": [{"gather": "green", "zone": "shde"}]}, "Did you mean 'Shed'"),
        ({"goals": [{"gather": "green", "zone": ["shed"] * 257}]}, "at most 256"),
        ({"goals": [{"gather": "green", "zone": ["shed"] * 256}] * 20}, "5,000 goals"),
        ({"goals": [{"build": ["ggg"], "zone": "shed"}]}, "3×1, but the zone 'Shed' is only 2×2"),
        ({"goals": [{"build": ["g", "g", "g"], "zone": "shed"}]}, "1×3"),
        ({"goals": [{"build": ["g", "ggg"], "zone": "shed"}]}, "differ in length"),
        ({"goals": [{"build": ["gx"], "zone": "shed"}]}, "has 'x'"),
        ({"goals": [{"build": [".."], "zone": "shed"}]}, "no blocks"),
    ],
)
def test_nothing_unsafe_reaches_the_kernels(change, words):
    with pytest.raises(InputError, match=words):
        schema.read({"map": MAP, "zones": ZONES} | change)


@pytest.mark.parametrize("goal", [Gather("green", 1, SHED), Visit(SHED)])
def test_a_goal_that_would_read_back_as_another_is_not_written(goal):
    with pytest.raises(InputError, match="Can't record the goal"):
        schema.write(Board.parse(MAP), [SHED], [goal])
