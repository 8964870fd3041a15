"""`otherminds bench rote`."""

import json
import sys
from pathlib import Path

import pytest


def test_it_reports_each_measure_for_each_module_and_script(command):
    rows = command("bench rote --tom ngram --tom bayes --episodes 2 --by-script --json").rows
    assert {row["script"] for row in rows} == {None, "left_right", "up_down"}
    assert all(0 <= row["low"] <= row["accuracy"] <= row["high"] <= 1 for row in rows)
    assert {(row["tom"], row["frozen"]) for row in rows if row["measure"] == "transfer"} == {
        ("ngram", True),
        ("bayes", False),
    }


def test_by_default_it_runs_the_modules_that_can_run_beside_the_papers_figures(command, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    code, out, err = command("bench rote --episodes 1")
    assert code == 0
    assert "ngram" in out and "~0.43" in out
    assert "Leaving out cloning" in err


def test_its_rollouts_are_those_of_infer(command):
    command("run construction/scripts,limit=30 --seed 5 --record whole.jsonl")
    record = json.loads(Path("whole.jsonl").read_text(encoding="utf-8"))
    Path("start.jsonl").write_text(
        json.dumps(record | {"actions": record["actions"][:20], "final": None}), encoding="utf-8"
    )
    [inferred] = command("infer start.jsonl --tom ngram --json").rows
    right = sum(
        [guess] == step for guess, step in zip(inferred["rollout"], record["actions"][20:], strict=True)
    )
    rows = command("bench rote --file whole.jsonl --tom ngram --json").rows
    assert [row["accuracy"] for row in rows if row["measure"] == "open-loop"] == [right / 10]


def test_the_next_tool_is_easier_on_a_day_like_the_last(command):
    command("run household/chores --assistant none --record day.jsonl")
    day = json.dumps(json.loads(Path("day.jsonl").read_text(encoding="utf-8")) | {"person": "p"})
    Path("days.jsonl").write_text(f"{day}\n{day}\n", encoding="utf-8")
    rows = command("bench rote --file days.jsonl --tom ngram --json").rows
    accuracy = {row["measure"]: row["accuracy"] for row in rows}
    assert accuracy["first-tool"] < 0.8 < accuracy["next-tool"]


def test_generated_household_days_score_as_two_recorded_days_of_one_person_do(command):
    for day in (1, 2):
        command(f"run household/routine,day={day} --assistant none --seed 6 --record {day}.jsonl")
    Path("days.jsonl").write_text(
        Path("1.jsonl").read_text(encoding="utf-8") + Path("2.jsonl").read_text(encoding="utf-8"),
        encoding="utf-8",
    )
    recorded, generated = (
        {row["measure"]: row["accuracy"] for row in command(f"bench rote --tom ngram --json {source}").rows}
        for source in ("--file days.jsonl", "--scripts household --seed 6 --episodes 1")
    )
    assert set(generated) == {"first-tool", "next-tool"}
    assert generated["first-tool"] < generated["next-tool"] == pytest.approx(recorded["next-tool"], abs=0.02)


@pytest.mark.parametrize(("person", "label"), [("scripted", "up_down"), ("snake", None)])
def test_a_recording_names_the_script_that_was_dealt_only_if_it_was_followed(command, person, label):
    command(f"run construction/scripts,limit=2 --person {person} --seed 1 --record a.jsonl")
    assert json.loads(Path("a.jsonl").read_text(encoding="utf-8")).get("label") == label


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--tom ngrm", "Did you mean 'ngram'"),
        ("--tom ngram --scripts snak", "Did you mean 'snake'"),
        ("--file a.jsonl --slips 0.1", "--slips is for generated"),
        ("--slips nan", "from 0 to 1"),
        ("--tom ngram --scripts snake --carrying", "Leave out --carrying"),
        ("--tom ngram --scripts household --scripts snake", "scored apart"),
        ("--tom ngram --file a.jsonl", "Lower --context"),
    ],
)
def test_bad_input_gets_a_clear_message(command, options, message):
    command("run construction/scripts,limit=5 --record a.jsonl")
    code, _, err = command(f"bench rote {options}")
    assert code == 2
    assert message in err


def test_it_gives_the_same_figures_on_ray(command, root):
    line = "bench rote --episodes 3 --json --tom ngram --tom", f"{root}/examples/tally.py:Tally"
    assert command(*line, "--workers", 1).rows == command(*line).rows != []
