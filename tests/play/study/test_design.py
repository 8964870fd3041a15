import pytest

from otherminds.errors import InputError
from otherminds.play.study.schedule import Rating, Trial, schedule
from otherminds.play.study.study import Study
from tests.play.study.taking_part import edit

ROOM = """
map: ['#######', '#0.g.b#', '#1...r#', '#######']
goals: [{pair: [green, blue]}, {pair: [green, red]}]
"""


def test_no_plan_of_the_example_repeats_a_task_or_names_a_condition(root):
    study = Study(root / "examples" / "study.yaml")
    for plan in range(1, 19):
        trials = [item for item in schedule(study.protocol, plan) if isinstance(item, Trial)]
        assert len({trial.seed for trial in trials}) == len(trials) == 7
        assert not any(trial.place.condition in trial.title for trial in trials[1:])
        assert not any(study.stage.setup(trial.block).panel for trial in trials)
    for matched in zip(*study.protocol.tasks.steps_alone, strict=True):
        assert max(matched) <= 1.15 * min(matched)


def test_ratings_come_where_they_are_asked_for(design):
    more = "  - {name: each, question: Well, after: Game, conditions: Playing}\n"
    design.write_text(
        design.read_text(encoding="utf-8") + more + "  - {name: all, question: Well, after: study}\n",
        encoding="utf-8",
    )
    items = schedule(Study(design).protocol, 1)
    names = [item.scale.name if isinstance(item, Rating) else item.place.condition for item in items]
    assert names == ["playing", "each", "fun", "watching", "fun", "all"]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("May we?", "Можно? Zoë 你好", "line 2: .*font has no '你好'"),
        ("name: small", "version: 2\nnew: key", "line 1: .*version 2.*Upgrade"),
        ("consent: May we?", "", "no 'consent'"),
        ("games: 1", "gmaes: 1", "line 4: .*Did you mean 'games'"),
        ("games: 1", "games: 51", "line 4: .*50"),
        ("gather", "gahter", "line 3: .*Did you mean 'construction/gather'"),
        ("scenario: ", "debrief: ", "line 6: .*no 'scenario'"),
        ("name: watching", "name: Playing", "line 7: .*given twice"),
        ("name: watching", "name: practice", "line 7: .*practice games"),
        ("    assistant: none", "    assistant: helpr", "line 9: .*Did you mean 'helper'"),
        ("role: spectator", "role: person", "line 10: .*Set 'role'"),
        ("role: spectator", "role: assistant", "line 9: .*participant is the assistant"),
        ("after: 2, times", "after: 8, times", "line 10: .*at most 8 steps"),
        ("fun.}", "fun., points=5}", "line 12: .*For a key, write ': '"),
        ("{name: fun,", "{name: fun, points=5,", "line 12: .*For a key, write ': '"),
        pytest.param("fun.}", "fun" * 100 + ".}", "line 12: .*at most 300 characters", id="long question"),
        ("fun.}", "fun., conditions: plying}", "line 12: .*Did you mean 'playing'"),
    ],
)
def test_a_fault_is_named_with_its_line_before_anyone_starts(design, old, new, words):
    edit(design, old, new)
    with pytest.raises(InputError, match=words):
        Study(design).returning("P1")


def test_a_scenario_file_must_have_enough_tasks_and_keep_them(design):
    room = design.with_name("room.yaml")
    room.write_text(ROOM, encoding="utf-8")
    edit(design, "construction/gather,size=10,limit=8", "room.yaml")
    Study(design).enrol("P1")
    edit(room, "#1...r#", "#.1..r#")
    with pytest.raises(InputError, match=r"changed .* the tasks"):
        Study(design).returning("P2")
    edit(design, "games: 1", "games: 2")
    with pytest.raises(InputError, match=r"line 4: This needs 4 tasks .* only 2"):
        Study(design, design.with_name("other")).returning("P1")


def test_a_design_is_fixed_while_it_has_participants(design):
    Study(design).enrol("P1")
    edit(design, "games: 1", "GAMES:   1  # for now")
    assert Study(design).returning("P2") is None
    edit(design, "choices: 4", "choices: 5")
    with pytest.raises(InputError, match="in 'choices' of item 1 of 'pauses' of item 2 of 'conditions'"):
        Study(design).returning("P2")
    assert "choices: 4" in Study(design).folder.design_copy.read_text(encoding="utf-8")
    Study(design).folder.withdraw("P1")
    Study(design).enrol("P2")
    assert "choices: 5" in Study(design).folder.design_copy.read_text(encoding="utf-8")


def test_a_plug_in_beside_the_design_is_found_and_fixed_too(design):
    person = design.with_name("people.py")
    person.write_text("from otherminds.agents.people import slow as mine\n", encoding="utf-8")
    edit(design, "role: spectator", "role: spectator\n    person: people.py:mine,pause=0.3")
    Study(design).enrol("P1")
    edit(person, "slow as mine", "slow as mine, noisy")
    with pytest.raises(InputError, match=r"the code in people\.py"):
        Study(design).returning("P2")
