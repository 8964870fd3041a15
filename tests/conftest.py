import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def outside_data():
    folder = os.environ.get("OTHERMINDS_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("needs outside data: point OTHERMINDS_DATA at its folder")
    return Path(folder)
