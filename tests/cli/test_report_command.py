import json
import re
import shlex
from html import unescape
from pathlib import Path

import numpy as np
from PIL import Image

from otherminds import load_results, run_experiment
from tests.experiments.report.folders import episodes, save


def commands_in(page):
    blocks = re.findall(r'<pre class="command">(.*?)</pre>', Path(page).read_text(encoding="utf-8"))
    return [shlex.split(unescape(re.sub("<.*?>", "", block))) for block in blocks]


def test_a_report_gives_the_figures_and_the_best_and_worst_episodes(command):
    run_experiment({"scenarios": "construction/pair", "seeds": 6}, "my results", workers=0)
    outcome = command("report --json", "my results")
    table = load_results("my results").to_pylist()
    alone, helped = (
        np.array([row["steps"] for row in table if row["assistant"] == name]) for name in ("none", "helper")
    )
    assert [row["assistant"] for row in outcome.rows] == ["none", "oracle", "helper"]
    assert outcome.rows[2]["speed_up"] == np.mean(alone / helped - 1)
    folder = Path("my results/report")
    for end, seed in (("best", np.argmax(alone / helped)), ("worst", np.argmin(alone / helped))):
        assert json.loads((folder / f"{end}-bayes.jsonl").read_text(encoding="utf-8"))["seed"] == seed
        with Image.open(folder / f"{end}-bayes.gif") as gif:
            assert gif.n_frames > helped[seed]
    replay, again, *_ = commands_in(folder / "report.html")
    assert command("replay", *(word for word in replay[2:] if word != "--window")).code == 0
    assert command("run --json", *again[2:]).rows[0]["steps"] == helped[np.argmax(alone / helped)]


def test_recordings_have_no_help_to_report(command):
    command("run construction/pair --assistant none --episodes 2 --record games.jsonl")
    run_experiment({"recordings": "games.jsonl"}, "results", workers=0)
    outcome = command("report results")
    assert "Inference in games.jsonl" in outcome.out
    assert "Speed-up" not in outcome.out
    assert Path("results/report/calibration-games-jsonl.pdf").read_bytes().startswith(b"%PDF")


def test_a_world_of_ones_own_is_never_loaded(command, tmp_path):
    (tmp_path / "mine.py").write_text("raise SystemExit(9)", encoding="utf-8")
    recording = {"format": "otherminds.episode", "version": 1, "world": "mine.py:World", "actions": []}
    save(tmp_path / "results", episodes("none", [5], recording=json.dumps(recording)))
    assert command("report results").code == 0
    assert [words[1] for words in commands_in("results/report/report.html")] == ["run", "run"]


def test_a_report_replaces_only_an_earlier_report(command, tmp_path):
    save(tmp_path / "results", episodes("none", [5]))
    assert [command("report results --out paper").code for _ in range(2)] == [0, 0]
    refused = command("report results --out results")
    assert (refused.code, refused.out) == (2, "")
    assert "holds other things" in refused.err


def test_a_folder_without_results_is_refused(command):
    outcome = command("report nowhere")
    assert outcome.code == 2
    assert "no results here" in outcome.err
    assert not Path("nowhere").exists()
