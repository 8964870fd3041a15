"""A built-in world on a map or in a house that a scenario of one's own has made."""

from typing import Any

from otherminds import plugins
from otherminds.sim.view import Goal, State
from otherminds.sim.world import World


def load_world(name: str, /, **keys: Any) -> tuple[World, State, tuple[Goal, ...]]:
    """The world, the start and the candidate goals that these keys of a recording describe."""
    kind: type[World] = plugins.find(plugins.WORLD, name)
    return kind.load(keys)
