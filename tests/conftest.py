import os
import sys
from pathlib import Path
from uuid import uuid4

import pytest

# Tests run side by side, and torch's idle threads would spin on the cores that the others need.
os.environ.setdefault("OMP_NUM_THREADS", "1")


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


@pytest.fixture(scope="session")
def scene_cache(tmp_path_factory):
    """Meshes are kept apart from the user's."""
    from otherminds.sim.household.habitat import assets

    with pytest.MonkeyPatch.context() as patch:
        folder = tmp_path_factory.mktemp("scenes")
        patch.setattr(assets, "folder", lambda: folder)
        yield folder


@pytest.fixture(scope="session")
def habitat_sim(scene_cache):
    from otherminds.errors import InputError
    from otherminds.sim.household.habitat import interpreter

    try:
        return interpreter.find()
    except InputError:
        pytest.skip(f"needs Habitat-Sim: point {interpreter.VARIABLE} at a Python that has it")


@pytest.fixture(scope="session")
def habitat_assets(habitat_sim):
    folder = os.environ.get("OTHERMINDS_HABITAT_ASSETS")
    if not folder or not Path(folder).is_dir():
        pytest.skip("needs Habitat-Sim's data/test_assets: point OTHERMINDS_HABITAT_ASSETS at that folder")
    return Path(folder)


@pytest.fixture(params=["flatland", "habitat"])
def simulator(request, monkeypatch):
    """Runs a test of `body="habitat"` on a stand-in, and again on Habitat-Sim where there is one."""
    from otherminds.sim.household.habitat import client, process
    from tests.flatland import Flatland

    if request.param == "habitat":
        request.getfixturevalue("habitat_sim")
    else:
        monkeypatch.setattr(client, "Simulator", Flatland)
        monkeypatch.setattr(process, "shared", lambda: None)


@pytest.fixture
def no_habitat(monkeypatch):
    from otherminds.sim.household.habitat import interpreter, process

    monkeypatch.delenv(interpreter.VARIABLE, raising=False)
    monkeypatch.setattr(process, "_shared", None)
    monkeypatch.setitem(sys.modules, "habitat_sim", None)
