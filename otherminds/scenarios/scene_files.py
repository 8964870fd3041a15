"""The files that a task rests on besides its scenario's own."""

import os

from otherminds.sim.household.world import Household
from otherminds.sim.task import Task


def scene_files(task: Task) -> list[str]:
    """The user's own Habitat scene and its dataset's configuration, but not the files that those name."""
    if not (task.body and isinstance(task.world, Household) and (backdrop := task.world.house.backdrop)):
        return []
    return [path for path in (backdrop.path, backdrop.dataset) if path and os.path.isfile(path)]  # noqa: PTH113
