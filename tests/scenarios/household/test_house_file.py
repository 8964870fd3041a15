import json
import re
from collections import Counter
from itertools import combinations
from pathlib import Path

import pytest
import yaml

from otherminds.agents.lineup import Lineup
from otherminds.errors import InputError
from otherminds.scenarios import load_scenario
from otherminds.sim.household.dynamics.goals import Chore, Demand, Stance
from otherminds.sim.household.dynamics.setting import setting_of
from otherminds.sim.household.houses.house import Box, Door
from otherminds.sim.task import Cast, Role

FLAT = Path(__file__).parents[3] / "examples" / "flat.yaml"
TEXT = """\
rooms:
  - {name: kitchen, x: 0, y: 0, width: 4, depth: 4}
  - {name: study, x: 4, y: 1, width: 3, depth: 5, private: true}
doors:
  - [kitchen, study]
furniture:
  - {name: cupboard, room: kitchen}
  - {name: sink, room: kitchen}
  - {name: desk, room: study}
things:
  - {name: mug, place: cupboard}
  - {name: book, place: desk}
agents:
  person: study
  assistant: kitchen
goals:
  - name: drink
    weight: 3
    demands:
      - {thing: mug, place: desk, conditions: [clean, filled]}
  - name: read
    demands:
      - {thing: book, place: hand}
"""


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("houses") / "house.yaml"


def load(path, text, **options):
    path.write_bytes(text.encode())
    return load_scenario(path, **options)


def test_the_person_reaches_every_goal_of_the_example_alone():
    lineup = Lineup(load_scenario(FLAT), assistant="none")
    episodes = [lineup.episode(seed).run() for seed in range(30)]
    assert len({episode.goal for episode in episodes}) == 4
    assert all(episode.success for episode in episodes)


def test_the_catalogue_and_the_plan_fill_in_what_is_left_out(path):
    house = load(path, TEXT).world.house
    assert house.doors == (Door(("kitchen", "study"), (4, 2.5)),)
    assert [(piece.container, piece.tap) for piece in house.furniture] == [(1, 0), (0, 1), (0, 0)]
    assert house.furniture[2].box == Box(4, 1, 1.2, 0.6)
    assert house.things[0].usual == ("desk", "cupboard", "bookshelf")


def test_furniture_keeps_within_its_room_and_clear_of_doors_and_other_pieces(path):
    more = "".join(f"  - {{name: chest {i}, kind: chest, room: kitchen}}\n" for i in range(6))
    fixed = "  - {name: bed, room: kitchen, x: 0, y: 0}\n"
    house = load(path, TEXT.replace("things:", f"{more}{fixed}things:")).world.house
    boxes = [piece.box for piece in house.furniture if piece.room == "kitchen"]
    inner = [Box(x + 1e-6, y + 1e-6, width - 2e-6, depth - 2e-6) for x, y, width, depth in boxes]
    assert len(boxes) == 9 and boxes[-1] == Box(0, 0, 1.2, 1.9)
    assert all(x >= 0 and y >= 0 and x + width <= 4 and y + depth <= 4 for x, y, width, depth in inner)
    assert not any(a.overlaps(b) for a, b in combinations([*inner, Box(3.6, 2.1, 0.8, 0.8)], 2))


def test_rooms_touch_although_sums_of_metres_are_inexact(path):
    text = TEXT.replace("x: 0, y: 0, width: 4", "x: 0.1, y: 0, width: 4.1").replace("x: 4,", "x: 4.2,")
    assert load(path, text).world.house.doors[0].at == (4.2, 2.5)


def test_seeds_draw_goals_by_weight_and_memories_by_chance(path):
    scenario = load(path, TEXT + "familiar: 0.25\nmapped: 1\n")
    tasks = [scenario.task(seed) for seed in range(400)]
    memories = [setting_of(task.world, task.start).remembered for task in tasks]
    assert Counter(task.goal.name for task in tasks)["drink"] == pytest.approx(300, abs=30)
    assert sum("mug" in person for person, _ in memories) == pytest.approx(100, abs=30)
    assert all(assistant == {"mug": "cupboard", "book": "desk"} for _, assistant in memories)
    assert scenario.task(7).start == load_scenario(path).task(7).start


def test_stated_beliefs_replace_drawn_ones(path):
    text = TEXT.replace("person: study", "person: {room: study, remembers: {MUG: Sink}}")
    text = text.replace("assistant: kitchen", "assistant: {remembers: {book: null}}")
    task = load(path, text, familiar=1, mapped=1, limit=9).task(0)
    setting = setting_of(task.world, task.start)
    assert setting.remembered == ({"mug": "sink", "book": "desk"}, {"mug": "cupboard"})
    assert (setting.agents, task.limit) == (("study", "kitchen"), 9)


def test_a_housemate_pursues_the_goal_that_the_cast_gives(path):
    text = TEXT.replace("goals:", "  housemate: study\ngoals:") + (
        "cast:\n  person: slow\n  assistant: none\n"
        "  others: [{goal: {name: wash up, demands: {thing: mug, place: sink}}}]\n"
    )
    scenario = load(path, text)
    assert scenario.cast == Cast(
        "slow", "none", (Role("rational", Chore("wash up", (Demand("mug", "sink"),))),)
    )
    episode = Lineup(scenario, driven=[0]).episode(0)
    for _ in range(40):
        episode.step({0: 0})
    assert episode.world.summary(episode.state)["things"]["mug"] == "sink"


FAULTS = [
    ("doors:\n  - [kitchen, study]\n", "", 3, "'study' can't be reached from 'kitchen'"),
    ("mug, place: cupboard", "mug, place: cubpoard", 11, "'mug'.*'cubpoard'. Did you mean 'cupboard'"),
    ("x: 4,", "x: 3,", 3, "'study' overlaps 'kitchen'"),
    ("x: 4,", "x: 4.5,", 5, "'kitchen' and 'study' don't touch"),
    ("y: 1,", "y: 4,", 5, "don't touch"),
    ("[kitchen, study]", "[kitchen, attic]", 5, "Unknown room 'attic'"),
    ("[kitchen, study]", "[study, Study]", 5, "to itself"),
    ("[kitchen, study]", "[kitchen, study]\n  - [study, kitchen]", 6, "already a door"),
    ("[kitchen, study]", "{rooms: [kitchen, study], at: [4, 5]}", 5, r"from \[4, 1\] to \[4, 4\]"),
    ("name: study", "name: KITCHEN", 3, "'KITCHEN' is given twice"),
    ("name: sink", "name: Cupboard", 8, "'Cupboard' is given twice"),
    ("name: book", "name: MUG", 12, "'MUG' is given twice"),
    ("name: read", "name: Drink", 21, "'Drink' is given twice"),
    ("name: sink", "name: hand, kind: sink", 8, "'hand' is the name of"),
    ("name: sink", "name: study, kind: sink", 8, "'study' is the name of a room"),
    ("name: sink", "name: tap, kind=sink", 8, "For a key, write ': '"),
    ("name: sink", "name: snik", 8, "Did you mean 'sink'"),
    ("name: book", "name: tuba", 12, "'tuba'.*'size'"),
    ("name: book", "name: book, usual: [dsek]", 12, "'book'.*Did you mean 'desk'"),
    ("name: book", "name: book, conditions: clean", 12, "'book' can't be 'clean'"),
    ("name: sink", "name: sink, open: true", 8, "'sink' is a surface"),
    ("name: sink", "name: sink, x: 1", 8, "both 'x' and 'y'"),
    ("name: sink", "name: sink, x: 3.5, y: 0", 8, "'sink' sticks out of 'kitchen'"),
    ("name: sink", "name: sink, x: 1, y: 0, stand: [9, 9]", 8, "outside 'kitchen'"),
    ("name: sink", "name: sink, width: 5", 8, "no space for 'sink'"),
    ("room: kitchen}", "room: kitchen, x: 1, y: 1}", 8, "'sink' overlaps 'cupboard'"),
    ("room: ", "container: true, room: ", 6, "no surface"),
    ("name: sink", "name: counter", 20, "'mug' clean, but the house has no tap"),
    ("[clean, filled]", "[on]", 20, "'mug' can't be 'on'"),
    ("[clean, filled]", "[full]", 20, "Unknown condition 'full'"),
    ("hand}", "hand}\n      - {thing: Book, place: sink}", 24, "two demands on 'book'"),
    ("hand}", "hand}\n      - {thing: mug, place: hand}", 24, "two things in hand"),
    ("place: hand", "place: desk", 21, "'to read' is achieved at the start"),
    (
        "book, place: hand",
        "mug, place: desk, conditions: [filled, clean]",
        21,
        "'to read' repeats 'to drink'",
    ),
    ("thing: book", "thing: pen", 23, "'read'.*Unknown thing 'pen'"),
    ("assistant: kitchen", "assistant: study", 15, "'study', which is private"),
    ("person: study", "person: {remembers: {mug: bed}}", 14, "Unknown furniture 'bed'"),
    ("goals:", "  housemate:\n  guest:\n  lodger:\ngoals:", 18, "at most 4 agents"),
    ("goals:", "  guest: study\ngoals:", 16, "'housemate'"),
    ("goals:", "cast: {others: [{person: slow}]}\ngoals:", 16, "no agent 2"),
    ("goals:", "limit: 30001\ngoals:", 16, "'limit'.*30000"),
    ("goals:", "version: 2\ngoals:", 16, "Upgrade"),
    ("goals:", "world: houshold\ngoals:", 16, "Did you mean 'household'"),
    ("goals:", "world: construction\ngoals:", 1, "Unknown key 'rooms'"),
    ("goals:", "map: ['0']\ngoals:", 1, "Keep one"),
    ("rooms:", "room:", 1, "Did you mean 'rooms'"),
    ("width: 3", "width: 31", 3, "'width'.*30"),
    ("x: 4,", "x: nan,", 3, "'x'"),
]


@pytest.mark.parametrize(("old", "new", "line", "message"), FAULTS, ids=[fault[-1] for fault in FAULTS])
def test_a_fault_is_named_with_its_line(old, new, line, message, path):
    with pytest.raises(InputError, match=f"house.yaml, line {line}: .*{message}"):
        load(path, TEXT.replace(old, new))


def damaged(value):
    """The value with each of its parts, in turn, left out or replaced."""
    yield from (None, "", "-1", [], {}, [[]])
    if isinstance(value, dict):
        for key, item in value.items():
            yield {other: kept for other, kept in value.items() if other != key}
            yield from ({**value, key: changed} for changed in damaged(item))
    elif isinstance(value, list):
        for i, item in enumerate(value):
            yield from ([*value[:i], changed, *value[i + 1 :]] for changed in damaged(item))


def test_a_damaged_file_gives_a_message_or_a_task(path):
    refused = 0
    for document in damaged(yaml.safe_load(TEXT)):
        try:
            task = load(path, json.dumps(document, indent=1)).task(0)
        except InputError as error:
            refused += 1
            assert re.search(r"line \d+: ", str(error))
        else:
            assert not task.world.achieved(task.start, task.goal)
    assert refused > 300


def mansion(rooms, pieces, things):
    return json.dumps(
        {
            "rooms": [{"name": f"r{i}", "x": 30 * i, "y": 0, "width": 30, "depth": 30} for i in range(rooms)],
            "doors": [[f"r{i - 1}", f"r{i}"] for i in range(1, rooms)],
            "furniture": [{"name": f"f{i}", "kind": "desk", "room": f"r{i % rooms}"} for i in range(pieces)],
            "things": [{"name": f"t{i}", "kind": "pen", "place": f"f{i % pieces}"} for i in range(things)],
            "goals": [{"name": "write", "demands": {"thing": "t0", "place": f"f{pieces - 1}"}}],
            "familiar": 1,
        }
    )


def test_the_largest_house_can_be_crossed(path):
    assert Lineup(load(path, mansion(128, 512, 1024)), assistant="none").episode(0).run().success


@pytest.mark.parametrize(
    ("sizes", "key"), [((129, 2, 1), "rooms"), ((2, 513, 1), "furniture"), ((2, 2, 1025), "things")]
)
def test_a_larger_house_is_told_the_limit(sizes, key, path):
    with pytest.raises(InputError, match=f"'{key}' has .* the limit is {max(sizes) - 1:,}"):
        load(path, mansion(*sizes))


def test_a_goal_can_be_tastes(path):
    text = TEXT + "  - name: browse\n    weight: 1e9\n    tastes: {Book: 30, mug: -1}\nguessing: 1\n"
    episode = Lineup(load(path, text), assistant="none").episode(0).run()
    assert episode.goal.tastes == (("book", 30), ("mug", -1))
    assert episode.world.summary(episode.state)["things"]["book"] == "person"


def test_a_housemate_can_have_an_attitude(path):
    text = TEXT.replace("agents:", "attitude: hindering\nlying: yes\nagents:\n  housemate: study")
    task = load(path, text).task(0)
    assert task.cast.others[0].goal == Stance(False, task.goal)
    assert "lie about mug" in task.world.actions


def test_a_hinderer_with_nowhere_to_hide_a_thing_leaves_it(path):
    text = TEXT.replace("agents:", "attitude: Hindering\nagents:\n  housemate: kitchen")
    episode = Lineup(load(path, text.replace("weight: 3", "weight: 1e9")), driven=[0, 1]).episode(0)
    costs = episode.world.solver.pilot(2).costs(episode.view(2).percept, episode.task.cast.others[0].goal)
    assert costs.argmin() == 0


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ("attitude: helping", "Add 'housemate'"),
        ("  - name: idle", "either 'demands' or 'tastes'"),
        ("  - {name: browse, tastes: {boook: 3}}", "'book'"),
    ],
)
def test_a_bad_taste_or_attitude_is_named(path, more, words):
    with pytest.raises(InputError, match=words):
        load(path, f"{TEXT}{more}\n")
