import shutil
from pathlib import Path

import pytest


@pytest.fixture
def desk(tmp_path, monkeypatch):
    """The current folder, far from the package, with a user's plug-ins in `mine.py`."""
    shutil.copy(Path(__file__).with_name("faulty.py"), tmp_path / "mine.py")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture(scope="session")
def outcomes():
    """Reads a folder's rows, timings aside."""
    from otherminds import load_results
    from otherminds.experiments.results.schema import TIMINGS

    def read(folder, per_step=False):
        table = load_results(folder, per_step=per_step)
        return table.drop_columns([name for name in TIMINGS if name in table.column_names]).to_pylist()

    return read
