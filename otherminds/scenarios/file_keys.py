"""The keys that a scenario file has in every world: its version, and its cast."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Generic, TypeVar

from pydantic import Field, model_validator

from otherminds import plugins
from otherminds.errors import InputError
from otherminds.files.models import Fault, Items, Model, fold, refuse_newer, within
from otherminds.sim.task import Cast, Role
from otherminds.sim.view import ASSISTANT, Goal

VERSION = 1

G = TypeVar("G", bound=Model)
Weight = Annotated[float, Field(ge=1e-12, le=1e12)]


class OtherEntry(Model, Generic[G]):
    person: str = "rational"
    goal: G | None = None


class CastEntry(Model, Generic[G]):
    """`G` is how the world spells a goal."""

    person: str = "rational"
    assistant: str | None = None
    others: Items[OtherEntry[G]] = Field(default_factory=list)


class Stamp(Model):
    version: Annotated[int, Field(ge=1)] = VERSION
    world: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _not_newer(cls, data: Any) -> Any:
        return refuse_newer(data, VERSION)


def read_cast(
    entry: CastEntry[G], path: str, agents: int, holder: str, own_goal: Callable[[G | None, int], Goal]
) -> Cast:
    """`holder` is what messages call the key that has the agents. `own_goal` reads another agent's goal."""
    folder = Path(path).absolute().parent
    with within("cast", "person"):
        person = _spec(plugins.PERSON, entry.person, folder)
    with within("cast", "assistant"):
        assistant = _spec(plugins.ASSISTANT, entry.assistant or ("helper" if agents > 1 else "none"), folder)
        if agents <= ASSISTANT and assistant != "none":
            raise InputError(f"{holder} has no place for an assistant. Put agent 1 on it, or use 'none'.")
    others = range(ASSISTANT + 1, agents)
    if len(entry.others) > len(others):
        problem = f"{holder} has no agent {2 + len(others)}. Put it there, or take this entry out."
        raise Fault(problem, "cast", "others", len(others))
    roles = []
    for i, agent in enumerate(others):
        other = entry.others[i] if i < len(entry.others) else OtherEntry[G]()
        with within("cast", "others", i, "person"):
            name = _spec(plugins.PERSON, other.person, folder)
        with within("cast", "others", i, "goal"):
            roles.append(Role(name, own_goal(other.goal, agent)))
    return Cast(person, assistant, tuple(roles))


def _spec(kind: plugins.Kind, spec: str, folder: Path) -> str:
    """The name with its options, checked, and in a form that works from any folder."""
    name, options = plugins.split(plugins.located(spec, folder, kind))
    file = name.rpartition(":")[0]
    if file.endswith(".py") and not os.path.isfile(file):  # noqa: PTH113 (Path's raises on a long name.)
        raise InputError(f"There is no file {file}. Give its path from the scenario file's folder.")
    spec = plugins.join(fold(name) if fold(name) in kind.built_in else name, options)
    plugins.factory(kind, spec)
    return spec
