"""Scenarios turn a seed into a task."""

from os import PathLike, fspath
from typing import Any

from otherminds import plugins
from otherminds.sim.task import Scenario


def load_scenario(spec: Any, **options: Any) -> Scenario:
    """A scenario from its name, from the path of a scenario file, or as it was given."""
    if isinstance(spec, str | PathLike):
        name, typed = plugins.split(fspath(spec))
        if name.lower().endswith((".yaml", ".yml")):
            from otherminds.scenarios.file_kinds import reader_of

            return plugins.make(plugins.SCENARIO, reader_of(name), path=name, **typed | options)
        spec = fspath(spec)
    return plugins.make(plugins.SCENARIO, spec, **options)
