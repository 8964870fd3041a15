"""The keys of a scenario file."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field, field_validator, model_validator

from otherminds.files.models import Fault, Items, Model, OneOrMore, check, fold
from otherminds.files.yaml_tree import Bare
from otherminds.scenarios.construction.base import Limit
from otherminds.sim.construction.spelling import GoalEntry, Plan

VERSION = 1


class WeightedEntry(GoalEntry):
    weight: Annotated[float, Field(ge=1e-12, le=1e12)] = 1.0
    """Of each goal that the entry stands for."""


class OtherEntry(Model):
    person: str = "rational"
    goal: GoalEntry | None = None


class CastEntry(Model):
    person: str = "rational"
    assistant: str | None = None
    others: Items[OtherEntry] = Field(default_factory=list)


class _Stamp(Model):
    version: Annotated[int, Field(ge=1)] = VERSION


class ScenarioFile(Plan, _Stamp):
    goals: OneOrMore[WeightedEntry]
    limit: Limit = None
    cast: CastEntry = Field(default_factory=CastEntry)

    @model_validator(mode="before")
    @classmethod
    def _not_newer(cls, data: Any) -> Any:
        """This runs first, since a newer version may have keys that this one doesn't know."""
        if isinstance(data, Mapping):
            stamp = check(_Stamp, {key: value for key, value in data.items() if fold(key) == "version"})
            if stamp.version > VERSION:
                raise Fault(
                    f"The file is in version {stamp.version}, but this otherminds reads only up to "
                    f"{VERSION}. Upgrade otherminds.",
                    "version",
                )
        return data

    @field_validator("map", mode="before")
    @classmethod
    def _not_a_comment(cls, rows: Any) -> Any:
        if isinstance(rows, list) and None in rows:
            raise Fault("YAML takes a row that starts with '#' for a comment. Quote it.", rows.index(None))
        if not rows or isinstance(rows, Bare) or (isinstance(rows, str) and _run_together(rows)):
            raise Fault(
                "YAML takes an unquoted '#' for a comment, and joins lines. "
                "Write 'map: |', with the rows indented below it."
            )
        return rows


def _run_together(rows: str) -> bool:
    """As after `map: >`, or in quotes."""
    return "\n" not in rows.strip() and " " in rows.strip()
