import os
from pathlib import Path

import pytest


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
