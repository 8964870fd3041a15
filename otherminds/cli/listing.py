"""`otherminds list`."""

import inspect
from typing import Any

from otherminds import plugins
from otherminds.cli import options
from otherminds.cli.output import printer
from otherminds.errors import InputError

_HEADINGS = {
    "Scenarios": plugins.SCENARIO,
    "People": plugins.PERSON,
    "Assistants": plugins.ASSISTANT,
    "ToM modules": plugins.MIND,
}


def listing(json: options.Json = False) -> None:
    """List the scenarios, people, assistants and ToM modules, with their options.

    Example: otherminds list --json
    """
    with printer(json) as out:
        for heading, kind in _HEADINGS.items():
            out.remark(heading)
            for name in plugins.names(kind):
                description, defaults = _describe(kind, name)
                words = f"  {name:24}{description}"
                if defaults:
                    pairs = (f"{key}={'auto' if value is None else value}" for key, value in defaults.items())
                    words += f"\n  {'':24}options: {', '.join(pairs)}"
                out.result(
                    {"kind": kind.noun, "name": name, "description": description, "options": defaults}, words
                )
            out.remark()
        out.remark(
            "Options follow a name: noisy,epsilon=0.1. For your own, give file.py:Object or a YAML file."
        )


def _describe(kind: plugins.Kind, name: str) -> tuple[str, dict[str, Any]]:
    try:
        target = plugins.find(kind, name)
    except InputError as error:  # One broken package shouldn't hide all the rest.
        return str(error), {}
    parameters = inspect.signature(target).parameters.values()
    defaults = {p.name: p.default for p in parameters if isinstance(p.default, str | int | float | None)}
    return (inspect.getdoc(target) or "").partition("\n")[0], defaults
