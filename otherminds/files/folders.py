"""Where a user's own data is kept."""

import os
from pathlib import Path

from platformdirs import user_data_path

VARIABLE = "OTHERMINDS_HOME"


def data_folder() -> Path:
    """The folder for games, studies and memory, which may not exist yet. `OTHERMINDS_HOME` moves it."""
    moved = os.environ.get(VARIABLE)
    return Path(moved).expanduser() if moved else user_data_path("otherminds", appauthor=False)
