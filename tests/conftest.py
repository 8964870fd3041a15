import os
from pathlib import Path
from uuid import uuid4

import pytest


@pytest.fixture(scope="session", autouse=True)
def _shared_data_folder(tmp_path_factory):
    """For fixtures that outlive a test."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("OTHERMINDS_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(autouse=True)
def _own_data_folder(tmp_path_factory, monkeypatch):
    """No test meets the user's data, or another test's."""
    monkeypatch.setenv("OTHERMINDS_HOME", str(tmp_path_factory.getbasetemp() / f"home-{uuid4().hex}"))


@pytest.fixture(scope="session")
def outside_data():
    folder = os.environ.get("OTHERMINDS_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("needs outside data: point OTHERMINDS_DATA at its folder")
    return Path(folder)


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parents[1]


@pytest.fixture(scope="session")
def pantry(root):
    """The name of the plain, partly observed scenario."""
    return f"{root / 'examples' / 'pantry.py'}:Breakfast"
