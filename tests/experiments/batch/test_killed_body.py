"""An experiment outlives the simulator's process."""

import json
import subprocess
import sys

import pyarrow.dataset
import pytest

from otherminds.experiments.workers.cargo import Site
from otherminds.experiments.workers.job import Bench
from otherminds.experiments.workers.patience import Patience
from otherminds.sim.household.habitat.process import Child
from tests.sim.household.habitat.test_process import STAND_IN

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Habitat's process needs POSIX")

ASSASSIN = '''
import os, signal
from pathlib import Path
from otherminds.sim.household.habitat import process

class Assassin:
    """Waits, and once only kills Habitat's process in the middle of an episode."""

    def reset(self, briefing, rng):
        pass

    def act(self, view):
        deed = Path(__file__).with_name("deed")
        if view.tick == 5 and not deed.exists():
            deed.touch()
            os.kill(process.shared().pid, signal.SIGKILL)
        return 0
'''


def test_results_are_complete_after_the_child_is_killed(habitat_sim, tmp_path):
    (tmp_path / "assassin.py").write_text(ASSASSIN, encoding="utf-8")
    design = {
        "scenarios": ["household/chores,rooms=3,body=habitat"],
        "assistants": ["assassin.py:Assassin"],
        "seeds": 3,
    }
    (tmp_path / "design.yaml").write_text(json.dumps(design), encoding="utf-8")
    tables = []
    for out in ("killed", "spared"):
        line = f"experiment design.yaml --out {out} --workers 0".split()
        subprocess.run([sys.executable, "-m", "otherminds", *line], cwd=tmp_path, check=True)
        assert (tmp_path / "deed").exists()
        rows = pyarrow.dataset.dataset(tmp_path / out / "episodes").to_table().to_pylist()
        tables.append(
            sorted(
                (row["assistant"], row["seed"], row["steps"], row["success"], row["error"]) for row in rows
            )
        )
    assert tables[0] == tables[1]
    assert [row[3:] for row in tables[0] if "Assassin" in row[0]] == [(True, None)] * 3


def test_a_hung_child_gets_another_try_though_the_steps_timeout_is_shorter():
    bench, tries = Bench(Site(), Patience(0.3)), []

    def episode():
        tries.append(None)
        if len(tries) == 1:
            child.call("hang", patience=1.5)
        return "done"

    child = Child(sys.executable, STAND_IN)
    with bench.patience.watching():
        assert (bench.attempt(episode), len(tries)) == ("done", 2)
