import json
import pickle
from pathlib import Path

import pytest

from otherminds.experiments.workers.pool import Pool

MINE = """
import re
from itertools import count

from tests.models import Scripted

class First:
    def answer(self, question):
        with open("seen.jsonl", "a") as file:
            print(question.model_dump_json(), file=file)
        return [1] + [0] * (len(question.choices) - 1)

class Mute:
    def answer(self, question):
        return None

class Broken:
    def answer(self, question):
        return "tin"

def reader():
    return Scripted(logprob=lambda prompt, text: -9.0 * (f"{text.strip()}. She believes so" not in prompt))

def talker():
    numbers = count()
    return Scripted(reply=lambda prompt: f"thing {next(numbers)}")
"""
STORY = (
    "Uma entered the shed. Piet entered the shed. The fig is in the tub. Piet exited the shed. "
    "Uma moved the fig to the tin."
)


@pytest.fixture(autouse=True)
def _files(command):
    Path("mine.py").write_text(MINE, encoding="utf-8")
    rows = (
        f"Uma poured cup {n}.;Does Uma believe it is hot?;She believes so.;She doesn't.\n" for n in range(100)
    )
    Path("big.csv").write_text("".join(rows), encoding="utf-8")
    asked = {"Where will Piet look for the fig?": "tub", "Where is the fig really?": "tin"}
    lines = (
        {"story": STORY, "question": q, "choices": ["tin", "tub"], "answer": a} for q, a in asked.items()
    )
    Path("tomi.jsonl").write_text("\n".join(map(json.dumps, lines)), encoding="utf-8")


def overall(outcome):
    assert outcome.code == 0, outcome.err
    rows = (row for row in outcome.rows if row.get("group") == "all")
    return {(row["method"], row["perturbation"]): row for row in rows}


def test_a_method_sees_no_answer_and_gains_nothing_from_the_published_order(command):
    rows = overall(command("bench bigtom big.csv --method mine.py:First --method mine.py:Mute --json"))
    assert 0.35 < rows["mine.py:First", None]["accuracy"] < 0.65
    assert (rows["mine.py:Mute", None]["accuracy"], rows["mine.py:Mute", None]["null"]) == (0, 100)
    seen = [json.loads(line) for line in Path("seen.jsonl").read_text(encoding="utf-8").splitlines()]
    assert {key for line in seen for key, value in line.items() if value} == {"story", "question", "choices"}


def test_the_model_is_asked_directly_once_a_question_and_a_second_run_is_cached(command):
    line = "bench bigtom big.csv --lm mine.py:reader --method direct --limit 10 --perturb reorder --json"
    first, again = (overall(command(line)) for _ in range(2))
    assert [first["direct", None][key] for key in ("questions", "accuracy", "calls")] == [10, 1, 1]
    assert first["direct", "reorder"]["change"] == 0
    assert [rows["direct", None]["lm"]["cached"] for rows in (first, again)] == [0, 10]


def test_auto_is_reported_by_type_beside_the_published_figures(command):
    out = command("bench tomi tomi.jsonl --perturb rename --perturb irrelevant --answers all.jsonl").out
    table = {line.split("  ")[0]: line for line in out.splitlines()}
    assert all("100.0 (" in table[row] for row in ("all", "reality", "rename: auto", "irrelevant: auto"))
    assert "~88.3" in out and "doesn't rank the two" in out and "far larger language models" in out
    assert [
        json.loads(line)["right"] for line in Path("all.jsonl").read_text(encoding="utf-8").splitlines()
    ] == [True] * 6


def test_the_job_that_workers_are_sent_holds_no_type_and_gives_the_same_figures(command, monkeypatch):
    def figures():
        rows = command("bench tomi tomi.jsonl --method mine.py:First --json").rows
        return [row | {"milliseconds": None} for row in rows]

    def sent(pool, job, piles, cargo):
        parcel = pickle.dumps(job)
        assert b"first-order" not in parcel
        return run(pool, pickle.loads(parcel), piles, cargo)

    here, run = figures(), Pool.run
    monkeypatch.setattr(Pool, "run", sent)
    assert figures() == here != []


def test_generated_conversations_load_in_bench_tomato(command):
    made = command(
        "generate conversations --lm mine.py:talker,cache=none --out talks.jsonl --transcripts full.jsonl"
    )
    assert made.code == 0 and "model-labelled" in made.err and "Never train on ToMATO itself" in made.err
    assert len(Path("full.jsonl").read_text(encoding="utf-8").splitlines()) == 5
    rows = command("bench tomato talks.jsonl --method mine.py:Mute --json").rows
    sizes = {(row["by"], row["group"]): row["questions"] for row in rows if "by" in row}
    assert (sizes[None, "all"], sizes["state", "emotion"], sizes["order", "2"]) == (70, 14, 35)
    assert {"false belief", "openness", "neuroticism"} <= {by for by, _ in sizes}


@pytest.mark.parametrize("evidence", ["text", "recording", "both"])
def test_auto_answers_generated_stories_from_each_kind_of_evidence(command, evidence):
    types = "--type goal --type true-belief --type deception"
    command(f"generate stories --count 3 {types} --evidence {evidence} --out new.jsonl --record all.jsonl")
    row = overall(command("bench stories new.jsonl --json"))["auto", None]
    assert (row["accuracy"], row["unread"]) == (1, 0)
    assert [row["matches"] for row in command("replay all.jsonl --json").rows] == [True] * 3


def test_a_story_comes_with_its_video(command):
    [line] = command(
        "generate stories --count 1 --length 10 --type deception --evidence both --videos films"
    ).rows
    assert Path(line["video"]).read_bytes()[4:8] == b"ftyp"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("bench tomi nothing.txt", "There is no such file"),
        ("bench tomi tomi.jsonl --perturb renam", "Did you mean 'rename'?"),
        ("bench tomi tomi.jsonl --method direct", "needs a language model"),
        ("bench tomi tomi.jsonl --method mine.py:Broken", "Return a weight from 0 up for each of the 2"),
        ("bench tomi tomi.jsonl --answers tomi.jsonl --overwrite", "Give each its own file"),
        ("generate stories --type goals", "Did you mean 'goal'?"),
        ("generate stories --out big.csv", "already exists"),
        ("generate stories --videos big.csv", "Name a folder"),
        ("generate conversations", "needs a language model"),
    ],
)
def test_bad_input_gets_one_message(command, line, message):
    outcome = command(line)
    assert (outcome.code, outcome.out) == (2, "") and message in outcome.err
