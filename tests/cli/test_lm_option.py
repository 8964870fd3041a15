"""`--lm`, and `lm` in files, with a back end that prefers short replies."""

import json
import shlex
from pathlib import Path

import pytest

from otherminds import load_results
from otherminds.experiments.report.contents import Report
from otherminds.experiments.report.highlights import highlights
from tests.models import tiny_model

LM = "tests.models:Scripted"
ASKER = """
from otherminds.tom.asking import Asking

class Mine(Asking):
    def __init__(self, lm):
        lm.count(unusable=0)  # It comes as a model, and not as a name.
        super().__init__(lm)
"""


def test_run_reports_and_records_the_counts_and_a_second_run_is_cached(command):
    line = f"run construction/pair --tom llm --lm {LM} --episodes 2 --json"
    first, second = command(line, "--record", "games.jsonl"), command(line)
    counts = [row["lm"] for row in first.rows]
    assert f"Language model: calls {sum(count['calls'] for count in counts)} " in first.err
    assert [row["lm"] for row in second.rows] == [count | {"cached": count["calls"]} for count in counts]
    recorded = [json.loads(line) for line in Path("games.jsonl").read_text(encoding="utf-8").splitlines()]
    assert [(game["cast"]["lm"], game["lm"]) for game in recorded] == [(LM, count) for count in counts]
    assert command("replay games.jsonl").code == 0


def test_infer_gives_the_model_to_a_module_of_ones_own(command):
    Path("mine.py").write_text(ASKER, encoding="utf-8")
    command("run construction/pair --assistant none --record games.jsonl")
    [row] = command(f"infer games.jsonl --tom mine.py:Mine --lm {LM},logprobs=none --horizon 0 --json").rows
    assert [row["lm"][name] for name in ("calls", "unusable", "fallbacks")] == [1, 1, 1]


def test_the_model_reaches_the_proposer_inside_a_mixture(command):
    pytest.importorskip("pydantic_monty")
    command("run construction/scripts,limit=12 --record games.jsonl")
    tom = "mixture,proposer=lm"
    [row] = command(f"infer games.jsonl --tom {tom} --lm {LM} --horizon 0 --json").rows
    assert row["lm"]["unusable"] > 0  # Its replies are empty, and so no programs.


def test_bench_rote_counts_for_each_module(command):
    rows = command(
        f"bench rote --tom llm --tom ngram --lm {LM} --episodes 1 --context 3 --horizon 2 --json"
    ).rows
    assert {row["tom"]: "lm" in row for row in rows} == {"llm": True, "ngram": False}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("run construction/pair --tom llm", "needs a language model"),
        (f"run construction/pair --tom ngram --lm {LM}", "Leave out --lm"),
        (f"play construction/pair --tom ngram --lm {LM}", "Leave out --lm"),
        (f"run construction/pair --lm {LM}", "bayes,policy=lm"),
        (f"run construction/pair --tom programs --lm {LM}", "programs,proposer=lm"),
        ("run construction/pair --tom llm --lm localhost:8000/v1,model=big", "begins with http://"),
        ("run construction/pair --tom llm --lm steerd,large=a,tuned=b", "Did you mean 'steered'"),
        ("run construction/pair --tom bayes,lm=http://me:word@127.0.0.1/v1", "has a password"),
        ("play --lm ./missing", "There is no folder"),
    ],
)
def test_a_missing_or_useless_model_is_explained(command, line, message):
    outcome = command(line)
    assert outcome.code == 2
    assert message in outcome.err


def test_an_experiment_stores_the_counts_and_will_not_mix_models(command):
    Path("in").mkdir()
    design = "scenarios: construction/pair\nassistants: helper\ntoms: [llm, bayes]\nseeds: 1\nlm: model\n"
    Path("in/plan.yaml").write_text(design, encoding="utf-8")
    tiny_model(Path("in/model"))
    line = "experiment in/plan.yaml --out results --workers 0 --json"
    [summary], rows = command(line).rows, load_results("results").to_pylist()
    [asked] = [row for row in rows if row["lm_calls"]]
    assert (asked["tom"], asked["lm_calls"], summary["failed"]) == ("llm", summary["lm"]["calls"], 0)
    assert json.loads(asked["recording"])["cast"]["lm"] == str(Path("in/model").resolve())
    assert [row["tom"] for row in rows if "--lm" in row["command"]] == ["llm"]
    report = Report(Path("results"))
    shown = {one.title: one.commands for one in highlights(report.results, report.labels, Path())}
    assert all(" --lm " in line for line in shown["llm: best"].values())
    [again] = command("", *shlex.split(asked["command"])[1:], "--json").rows
    assert (again["steps"], again["lm"]["cached"]) == (asked["steps"], asked["lm_calls"])
    tiny_model(Path("in/model"), seed=1)
    assert "the language model of llm was at version" in command(line).err


def test_a_bad_model_in_an_experiment_is_reported_at_its_line(command):
    Path("plan.yaml").write_text("scenarios: construction/pair\ntoms: llm\nlm: ./missing\n", encoding="utf-8")
    assert "plan.yaml, line 3: There is no folder" in command("experiment plan.yaml --dry-run").err


def test_a_study_gives_its_model_to_each_game_and_records_the_counts(command):
    Path("study.yaml").write_text(
        f"name: s\nconsent: Yes?\nscenario: construction/pair\ngames: 1\nlm: '{LM}'\n"
        f"conditions:\n  - name: asked\n    tom: llm\n",
        encoding="utf-8",
    )
    outcome = command("study study.yaml --pilot 1 --data kept")
    assert "Language model: calls" in outcome.err
    games = [
        line
        for path in Path().rglob("*.jsonl")
        for line in path.read_text(encoding="utf-8").splitlines()
        if '"cast"' in line
    ]
    assert [json.loads(game)["lm"]["calls"] > 0 for game in games] == [True]
