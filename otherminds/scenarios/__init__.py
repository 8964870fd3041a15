"""Scenarios turn a seed into a task."""

from os import PathLike, fspath
from typing import Any

from otherminds import plugins
from otherminds.sim.task import Scenario


def load_scenario(spec: Any, **options: Any) -> Scenario:
    """A scenario from its name, from the path of a scenario file, or as it was given.

    Every household scenario has the option `body`, besides its own.
    """
    if isinstance(spec, str | PathLike):
        name, typed = plugins.split(fspath(spec))
        if "body" in typed:
            spec, options = name, typed | options
    if (body := options.pop("body", None)) is None:
        return _load(spec, options)
    from otherminds.scenarios.embodied import embody

    return embody(_load(spec, options), body)


def with_body(spec: str, body: str | None) -> str:
    return spec if body is None else f"{spec},body={body}"


def _load(spec: Any, options: dict[str, Any]) -> Scenario:
    if isinstance(spec, str | PathLike):
        name, typed = plugins.split(fspath(spec))
        if name.lower().endswith((".yaml", ".yml")):
            from otherminds.scenarios.file_kinds import reader_of

            return plugins.make(plugins.SCENARIO, reader_of(name), path=name, **typed | options)
        spec = fspath(spec)
    return plugins.make(plugins.SCENARIO, spec, **options)
