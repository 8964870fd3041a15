import json

import pytest

GOOD = {"story": "Ines puts the fig in the jar.", "question": "Where is the fig?", "choices": ["tin", "jar"]}


def written(tmp_path, *rows):
    (tmp_path / "q.jsonl").write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")
    return "q.jsonl"


def test_each_question_gets_an_answer_or_a_reason(command, tmp_path):
    read, unread = command("answer --json", written(tmp_path, GOOD, GOOD | {"question": "Why?"})).rows
    assert (read["answer"], read["reason"]) == ("jar", None)
    assert read["p"] == pytest.approx([0, 1], abs=0.01)
    assert read["explanation"]["evidence"] == [GOOD["story"]]
    assert (unread["answer"], unread["p"]) == (None, None) and "can't read the question" in unread["reason"]


def test_the_given_answer_is_only_scored(command, tmp_path):
    asked = GOOD | {"answer": "tin", "story": f"{GOOD['story']} Thunder rolled."}
    out = command("answer --explain", written(tmp_path, asked)).out
    assert "  jar (100%)" in out and "not read: Thunder rolled." in out and "0 of 1 match" in out


def test_a_bad_line_is_refused_before_anything_is_answered(command, tmp_path):
    outcome = command("answer", written(tmp_path, GOOD, {"story": "", "question": "Where?"}))
    assert (outcome.code, outcome.out) == (2, "") and "line 2" in outcome.err and "'choices'" in outcome.err
