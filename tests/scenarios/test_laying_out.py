import pytest

from otherminds import InputError, Lineup, Task
from otherminds.scenarios.laying_out import load_world
from tests.grids import Fixed


def test_a_map_made_in_python_is_played():
    world, start, goals = load_world("construction", map=["0g..b1"], goals=[{"pair": ["green", "blue"]}])
    task = Task(world, start, goals, goals[0], limit=20)
    episode = Lineup(Fixed(task), "rational,rationality=100", "none").episode(0).run()
    assert episode.success and episode.tick == 5  # A step, a lift, two steps and a drop.


def test_a_house_made_in_python_is_played():
    world, start, goals = load_world(
        "household",
        rooms=[{"name": "kitchen", "x": 0, "y": 0, "width": 5, "depth": 5}],
        furniture=[{"name": "counter", "room": "kitchen"}, {"name": "desk", "room": "kitchen"}],
        things=[{"name": "mug", "place": "counter"}],
        agents={"person": "kitchen", "assistant": "kitchen"},
        goals=[{"name": "have the mug at the desk", "demands": {"thing": "mug", "place": "desk"}}],
    )
    assert Lineup(Fixed(Task(world, start, goals, goals[0], 40)), assistant="none").episode(0).run().success


def test_a_fault_is_told_as_in_a_file():
    with pytest.raises(InputError, match="Did you mean 'green'"):
        load_world("construction", map=["0g.b1"], goals=[{"pair": ["gren", "blue"]}])
