"""The keys of a Construction scenario file."""

from typing import Any

from pydantic import Field, field_validator

from otherminds.files.models import Fault, OneOrMore
from otherminds.files.yaml_tree import Bare
from otherminds.scenarios.construction.base import Limit
from otherminds.scenarios.file_keys import CastEntry, Stamp, Weight
from otherminds.sim.construction.spelling import GoalEntry, Plan


class WeightedEntry(GoalEntry):
    weight: Weight = 1.0
    """Of each goal that the entry stands for."""


class ScenarioFile(Plan, Stamp):
    goals: OneOrMore[WeightedEntry]
    limit: Limit = None
    cast: CastEntry[GoalEntry] = Field(default_factory=CastEntry[GoalEntry])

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
