"""An experiment outlives the simulator's process."""

import json
import subprocess
import sys

import pyarrow.dataset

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
    (tmp_path / "assassin.py").write_text(ASSASSIN)
    design = {
        "scenarios": ["household/chores,rooms=3,body=habitat"],
        "assistants": ["assassin.py:Assassin"],
        "seeds": 3,
    }
    (tmp_path / "design.yaml").write_text(json.dumps(design))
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
