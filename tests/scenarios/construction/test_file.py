import contextlib
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from otherminds.agents.lineup import Lineup
from otherminds.errors import InputError
from otherminds.scenarios import load_scenario
from otherminds.sim.construction.goals import Pair
from otherminds.sim.task import Cast, Role

WORKSHOP = Path(__file__).parents[3] / "examples" / "workshop.yaml"
MAP = """\
map: |
  #########
  #0.g..#r#
  #.....###
  #1.b.g..#
  #########
"""
TEXT = f"""{MAP}\
zones:
  shed: {{x: 1, y: 1, width: 2, height: 2}}
goals:
  - pair: [green, blue]
    weight: 3
  - {{gather: green, zone: shed}}
"""


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("my scenarios") / "café, v2.yaml"


def load(path, text, **options):
    path.write_bytes(text.encode())
    return load_scenario(path, **options)


def test_the_person_reaches_every_goal_of_the_example_alone():
    lineup = Lineup(load_scenario(WORKSHOP), assistant="none")
    episodes = [lineup.episode(seed).run() for seed in range(40)]
    assert len({episode.goal for episode in episodes}) == 6
    assert all(episode.success for episode in episodes)


def test_the_map_is_fixed_and_goals_are_drawn_by_weight(path):
    scenario = load(path, TEXT)
    tasks = [scenario.task(seed) for seed in range(1000)]
    assert {tuple(task.start.rows()) for task in tasks} == {tuple(MAP.split()[2:])}
    assert 700 < Counter(task.goal for task in tasks)[Pair("green", "blue")] < 800
    assert tasks[0].cast == Cast("rational", "helper", ())


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + TEXT.replace("\n", "  \r\n\r\n"),
        TEXT.upper() + "CAST: {PERSON: RATIONAL}",
        TEXT.replace(MAP, f"map: {MAP.split()[2:]}\n"),
    ],
)
def test_other_ways_of_typing_give_the_same_task(path, text):
    plain, other = load(path, TEXT).task(0), load(path, text).task(0)
    assert (other.start, other.limit, other.cast) == (plain.start, plain.limit, plain.cast)
    assert [goal.parts for goal in other.goals] == [goal.parts for goal in plain.goals]


def test_the_limit_option_replaces_the_files(path):
    assert load(path, TEXT + "limit: 77").limit == 77
    assert load(path, TEXT + "limit: 77", limit=2).limit == 2


def test_a_map_without_agent_1_has_no_assistant(path):
    scenario = load(path, TEXT.replace("#1", "#."))
    assert scenario.cast.assistant == "none"
    assert Lineup(scenario).episode(0).run().success


def test_others_pursue_their_own_goals_or_else_keep_out_of_it(path):
    scenario = load(
        path,
        "map: ['0g.........b', '1...........', '2r.y.......3']\ngoals: {pair: [green, blue]}\n"
        "cast: {assistant: none, others: [{person: Slow, goal: {pair: [red, yellow]}}]}",
    )
    assert scenario.cast.others[0] == Role("slow", Pair("red", "yellow"))
    episode = Lineup(scenario).episode(0).run()
    assert episode.success
    assert episode.world.achieved(episode.state, Pair("red", "yellow"))
    assert 5 not in {step[-1] for step in episode.history}


def test_a_casts_file_is_found_beside_the_scenario(path, tmp_path, monkeypatch):
    (path.parent / "mine.py").write_text(
        "from otherminds.agents.people import noisy as Clumsy", encoding="utf-8"
    )
    monkeypatch.chdir(path.parent.parent)
    scenario = load(path.relative_to(Path.cwd()), TEXT + "cast:\n  person: mine.py:Clumsy, epsilon=0.5")
    monkeypatch.chdir(tmp_path)
    assert Lineup(scenario, assistant="none").person.traits.slip == 0.5


def test_a_walled_off_block_that_is_already_in_place_counts(path):
    text = "map: [0g.#g]\nzones: {end: {x: 2, y: 0, width: 3, height: 1}}\ngoals: {gather: green, zone: end}"
    assert Lineup(load(path, text)).episode(0).run().success


def test_a_long_job_is_not_mistaken_for_a_stuck_one(path):
    rows = ["0" + "g" * 19, *["g" * 20] * 4, *["." * 20] * 15]
    zones = "{yard: {x: 4, y: 8, width: 10, height: 10}}"
    scenario = load(path, f"map: {rows}\nzones: {zones}\ngoals: {{gather: green, zone: yard}}")
    assert scenario.limit > 99 * 8  # No round trip is shorter than 8 steps.


UNQUOTED_LIST = "map:\n  - '#####'\n  - #0g.b\ngoals: {pair: [green, blue]}"
CORRIDOR = "map: [0grb]\nzones: {end: {x: 3, y: 0, width: 1, height: 1}}\ngoals: {gather: green, zone: end}"


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (TEXT.replace("#.....###", "#....###"), 4, "Row 3 of the map is 8 wide"),
        (TEXT.replace("  #1.b", "\n\n  #1.x"), 7, "has 'x'"),
        (TEXT.replace("map: |", "map:"), 1, "Write 'map: |'"),
        (TEXT.replace("map: |", "map:").replace("#0", ".0"), 1, "Write 'map: |'"),
        (TEXT.replace("map: |", "map: >"), 1, "Write 'map: |'"),
        (TEXT.replace("  #1.b", " #1.b"), 5, "indented less"),
        (UNQUOTED_LIST, 3, "for a comment. Quote it"),
        (TEXT + "version: 2\nweather: rain", 13, "version 2"),
        (TEXT + "limt: 9", 13, "Did you mean 'limit'"),
        (TEXT.replace("x: 1", "x: 8"), 8, "sticks out"),
        (TEXT.replace("weight: 3", "weight: 0"), 11, "'weight' of item 1 of 'goals'"),
        (TEXT + "  - pair: [blue, green]", 13, "repeats an earlier one"),
        (TEXT + "  - pair: [green, pink]", 13, "the map has no pink block"),
        (TEXT + "  - pair: [green, red]", 13, "it takes 1 red, and the person can get to 0"),
        (TEXT + "  - {build: [bb], zone: shed}", 13, "it takes 2 blue, and the person can get to 1"),
        (
            TEXT.replace("1, y: 1", "5, y: 0"),
            12,
            "2 of the zone's cells for green, and the person can get to 1",
        ),
        (TEXT.replace("b.g", "bg."), 10, "already achieved"),
        (CORRIDOR, 3, "The planner found no way"),
        (TEXT + "limit: 8", 12, "limit of 8 steps is too low"),
        (TEXT + "cast:\n  person: noisey", 14, "Did you mean 'noisy'"),
        (TEXT + "cast:\n  person: noisy,epsilon=2", 14, "epsilon=2 won't do"),
        (TEXT + "cast:\n  assistant: absent.py:Mine", 14, "from the scenario file's folder"),
        (TEXT.replace("#1", "#.") + "cast:\n  assistant: helper", 14, "Put agent 1 on it"),
        (TEXT + "cast:\n  others:\n    - person: slow", 15, "no agent 2"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_fault_is_named_with_its_line(path, text, line, words):
    with pytest.raises(InputError) as caught:
        load(path, text)
    assert str(caught.value).startswith(f"{path}, line {line}: ")
    assert words in str(caught.value)


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.integers(0, len(TEXT)), st.integers(0, 3), st.text("#.012gb-:[]{},\n ", max_size=3))
def test_no_slip_of_the_hand_gives_a_traceback(path, at, deleted, typed):
    with contextlib.suppress(InputError):
        task = load(path, TEXT[:at] + typed + TEXT[at + deleted :]).task(0)
        assert not task.world.achieved(task.start, task.goal)
