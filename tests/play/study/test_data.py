import json
import shutil
import sys

import pytest

from otherminds.cli import main
from otherminds.errors import InputError
from otherminds.files.folders import data_folder
from otherminds.play.study.merge import merge
from otherminds.play.study.plans import Machine
from otherminds.play.study.session import Session
from otherminds.play.study.study import Study
from tests.play.study.taking_part import contents, edit, rows, take_part


@pytest.fixture
def command(monkeypatch, capsys, design):
    monkeypatch.chdir(design.parent)

    def run(*arguments, code=0):
        monkeypatch.setattr(sys, "argv", ["otherminds", "study", design.name, *map(str, arguments)])
        with pytest.raises(SystemExit) as ending:
            main()
        printed = capsys.readouterr()
        assert ending.value.code == code, printed.err
        return printed

    return run


@pytest.fixture
def machines(design, tmp_path):
    return [Study(design, tmp_path / name) for name in ("one", "two", "all")]


def test_odd_ids_stay_text(design, command, tmp_path):
    edit(design, "name: small", "name: ../CON")
    ids = ["../x", "=1+1", "CON", "a/b\\c", "/tmp/x", "..", "Zoë, “Z”", "007"]
    study = Study(design)
    for one in ids:
        study.enrol(one)
    assert study.folder.path.parent == data_folder() / "studies"
    assert {path.parent.parent for path in data_folder().rglob("log.jsonl")} == {study.folder.people}
    command("--withdraw", "..")
    command("--export", "out")
    exported = [row["participant"] for row in rows(tmp_path / "out" / "participants.csv")]
    assert sorted(exported) == sorted(["../x", "'=1+1", "CON", "a/b\\c", "/tmp/x", "Zoë, “Z”", "007"])


@pytest.mark.parametrize(
    ("participant", "words"),
    [
        ("P1", "has finished"),
        ("p1", "too like 'P1'"),
        ("P2", "window is open"),
        (" ", "won't do"),
        ("a\nb", "won't do"),
    ],
)
def test_an_id_that_would_mix_people_up_is_refused(design, participant, words):
    study = Study(design)
    take_part(study, "P1")
    session = Session(study, study.enrol("P2"))
    with pytest.raises(InputError, match=words):
        study.returning(participant)
    session.close()


def test_withdrawing_leaves_no_trace_and_frees_the_plan(design, command):
    study = Study(design)
    assert [take_part(study, one).enrolment.plan for one in ("first", "second", "third")] == [1, 2, 3]
    assert "Did you mean 'second'" in command("--withdraw", "secnod", code=2).err
    command("--withdraw", "second")
    assert not any(b'second"' in data for data in contents(data_folder()).values())
    assert len(list(study.folder.people.iterdir())) == 2
    assert study.enrol("fourth").enrolment.plan == 2


def test_the_summary_is_over_participants_who_finished(design, command, tmp_path):
    edit(design, "games: 1", "games: 2\npractice: {assistant: none}")
    edit(design, "fun.}", "fun., after: game}")
    study = Study(design)
    for one, rating in {"a": 2, "b": 4, "c": 6}.items():
        take_part(study, one, rating)
    take_part(study, "left early", rating=7, items=3)
    edit(design, "name: playing", "name: renamed")
    command("--export", "out")
    summary = {(r["measure"], r["condition"], r["minus"]): r for r in rows(tmp_path / "out" / "summary.csv")}
    fun = summary["rating_fun", "playing", ""]
    # The standard deviation is 2, and t with two degrees of freedom is 4.3027.
    assert [float(fun[key]) for key in ("participants", "mean", "low", "high")] == pytest.approx(
        [3, 4, -0.9683, 8.9683], abs=1e-4
    )
    paired = summary["rating_fun", "watching", "playing"]
    assert [float(paired[key]) for key in ("mean", "low", "high")] == [0, 0, 0]
    assert summary["reaction_time", "playing", ""]["mean"] == "0.5"
    assert "practice" not in {condition for _, condition, _ in summary}
    assert len(rows(tmp_path / "out" / "ratings.csv")) == 3 * 4 + 1
    assert sum(row["participant"] == "a" for row in rows(tmp_path / "out" / "steps.csv")) == 3 * 8
    assert "--overwrite" in command("--export", "out", code=2).err


@pytest.mark.parametrize("scenario", ["construction/gather,size=10", "household/chores"])
def test_the_truth_of_a_question_is_what_the_recording_shows(design, scenario):
    edit(design, "construction/gather,size=10,limit=8", f"{scenario},limit=40")
    edit(design, "role: spectator", "role: spectator\n    person: noisy,epsilon=0.5")
    edit(design, "times: 2", "times: 5")
    one = take_part(Study(design), "P1", plan=2)
    goal, *nexts, played = [entry for entry in one.entries if entry.item == 0]
    actions = one.saved_game(0)["actions"]
    assert (goal.truth, len(set(goal.choices))) == (played.goal, 4)
    assert len({answer.step for answer in nexts}) == 5
    assert [answer.truth for answer in nexts] == [actions[answer.step][0] for answer in nexts]
    assert all({a.truth, *a.model_answers} <= set(a.choices) for a in (goal, *nexts))


def test_a_pilot_is_kept_apart_and_called_simulated(design, command, tmp_path):
    take_part(Study(design), "real")
    command("--export", "out")
    before = contents(tmp_path / "out")
    edit(
        design,
        "{name: playing, assistant: none}",
        "{name: helping, role: assistant}\n  - {name: foe, role: opponent}",
    )
    command("--pilot", 1)
    printed = command("--pilot", 3, "--export", "out", "--json")
    assert {json.loads(line)["simulated"] for line in printed.out.splitlines()} == {True}
    assert before.items() < contents(tmp_path / "out").items()
    games = rows(tmp_path / "out" / "simulated_games.csv")
    assert {(row["participant"], row["simulated"]) for row in games} == {
        (f"simulated-00{i}", "1") for i in "123"
    }
    folder = Study(design).folder
    assert not any(b'"human"' in data for data in contents(folder.path / "pilot").values())
    assert [one.id for one in folder.participants()] == ["real"]
    assert "simulated" in command("--merge", folder.path / "pilot", code=2).err
    assert "simulated" in command("--data", folder.path / "pilot", code=2).err


def test_merging_adds_updates_and_can_be_repeated(machines, command, tmp_path):
    one, two, _ = machines
    take_part(one, "P1", machine=Machine(1, 2))
    take_part(two, "P1", machine=Machine(2, 2), items=1)
    before, merging = (
        contents(one.folder.path),
        ("--data", "all", "--merge", "one", "--merge", "two", "--json"),
    )
    printed = command(*merging)
    assert json.loads(printed.out) == {"added": 2, "updated": 0, "deleted": 0}
    assert "More than one machine gave out 'P1'" in printed.err
    take_part(two, "P1")
    assert json.loads(command(*merging).out) == {"added": 0, "updated": 1, "deleted": 0}
    assert json.loads(command(*merging).out) == {"added": 0, "updated": 0, "deleted": 0}
    assert contents(one.folder.path) == before
    command("--data", "all", "--export", "out")
    people = rows(tmp_path / "out" / "participants.csv")
    assert [(row["plan"], row["machine"], row["finished"]) for row in people] == [
        ("1", "1", "1"),
        ("2", "2", "1"),
    ]
    assert len({row["participant"] for row in people}) == 2


def test_no_merge_brings_back_someone_who_withdrew(machines):
    one, two, both = (study.folder for study in machines)
    for study, participant in zip(machines, ("P1", "P2", "P3"), strict=True):
        study.enrol(participant)
    merge([one, two], both, "small")
    one.withdraw("P1")
    both.withdraw("P2")
    assert merge([one, two], both, "small") == (0, 0, 1, [two])
    assert [kept.id for kept in both.participants()] == ["P3"]
    assert len(list(both.people.iterdir())) == 1


def test_a_merge_that_would_mix_designs_or_histories_changes_nothing(machines, design, tmp_path):
    one, two, both = machines
    take_part(one, "P1", items=1)
    shutil.copytree(one.folder.path, two.folder.path)
    take_part(one, "P1", rating=1)
    take_part(two, "P1", rating=7)
    with pytest.raises(InputError, match="carried on in two places"):
        merge([one.folder, two.folder], both.folder, "small")
    edit(design, "May we?", "Please?")
    other = Study(design, tmp_path / "other")
    other.enrol("P2")
    with pytest.raises(InputError, match="differing in 'consent'"):
        merge([one.folder, other.folder], both.folder, "small")
    assert not contents(both.folder.path)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("--participant P1 --pilot 2", "don't go together"),
        ("--machine 1/2", "Add --participant"),
        ("--participant P1 --plan 5", "from 1 to 4"),
        ("--export out", "Nobody has taken part"),
        ("--merge nowhere", "study.json"),
        ("--data small.yaml", "This is a file"),
    ],
)
def test_a_bad_command_gets_one_message_and_stores_nothing(command, line, words):
    assert words in command(*line.split(), code=2).err
    assert not data_folder().exists()


def test_checking_a_design_lists_who_has_taken_part(design, command):
    take_part(Study(design), "P1", items=1)
    assert "P1: plan 1, 1 of 4 screens done" in command().out
    assert json.loads(command("--json").out) == {"participant": "P1", "plan": 1, "finished": False}
