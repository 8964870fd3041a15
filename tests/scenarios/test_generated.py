from collections import Counter

import pytest
from scipy import ndimage, stats

from otherminds import InputError
from otherminds.agents.lineup import Lineup
from otherminds.scenarios import load_scenario


@pytest.mark.parametrize(
    ("name", "side", "goals", "blocks"),
    [("pair", 10, 28, 8), ("gather", 12, 16, 12), ("blueprint", 14, 528, 16)],
)
def test_each_scenario_is_as_described(name, side, goals, blocks):
    task = load_scenario(f"construction/{name}").task(0)
    assert task.start.grid.shape == (side, side)
    assert len(set(map(str, task.goals))) == goals
    assert len(task.start.blocks) == blocks


@pytest.mark.parametrize(
    "spec",
    [
        "pair",
        "gather",
        "blueprint",
        "pair,size=8,clutter=0.4",
        "gather,size=10,clutter=0.4",
        "blueprint,size=13,clutter=0.3",
        "gather,size=64",
    ],
)
def test_every_task_is_open_and_the_person_can_do_it(spec):
    lineup = Lineup(load_scenario(f"construction/{spec}"), assistant="none")
    for seed in range(100 if "64" not in spec else 5):
        episode = lineup.episode(seed)
        assert ndimage.label(episode.state.grid == 0)[1] == 1
        assert not any(episode.world.achieved(episode.state, goal) for goal in episode.task.goals[:28])
        assert episode.run().success


def test_the_layout_says_nothing_of_the_goal():
    scenario, counts = load_scenario("construction/gather"), Counter()
    for task in map(scenario.task, range(4000)):
        x, y = task.start.agents[0]
        nearest = min(task.start.blocks, key=lambda block: abs(block[0] - x) + abs(block[1] - y))[2]
        counts[nearest, task.goal] += 1
    assert len(counts) == 4 * 16
    assert stats.chisquare(list(counts.values())).pvalue > 0.001


def test_clutter_adds_walls():
    walls = [
        (load_scenario(f"construction/gather,clutter={c}").task(0).start.grid[1:-1, 1:-1] < 0).sum()
        for c in (0, 0.1)
    ]
    assert walls == [0, 10]


@pytest.mark.parametrize("options", ["size=5", "size=65", "clutter=0.9", "clutter=nan", "size=big"])
def test_an_option_out_of_range_is_refused(options):
    with pytest.raises(InputError, match=f"option {options}"):
        load_scenario(f"construction/gather,{options}")
