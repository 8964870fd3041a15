"""All that must stay the same from a study's first participant to its last."""

import hashlib
from collections.abc import Iterator
from typing import Any, Literal, Self

from pydantic import model_validator

from otherminds.files.models import Fault, Model
from otherminds.play.study.design import Design
from otherminds.play.study.stage import Stage
from otherminds.play.study.tasks import Tasks, choose_tasks, digest

VERSION = 1


class Protocol(Model):
    format: Literal["otherminds.study"] = "otherminds.study"
    version: int = VERSION
    design: Design
    tasks: Tasks
    tasks_digest: str
    code: dict[str, str]

    @model_validator(mode="after")
    def _has_every_task(self) -> Self:
        design, tasks = self.design, self.tasks
        games = [block.games for block in design.practice] + [design.games] * 2 * len(design.conditions)
        shape = [*map(len, tasks.practice + tasks.sets), *map(len, tasks.steps_alone)]
        if shape != games or not len(tasks.sets) == len(tasks.steps_alone) == len(design.conditions):
            raise Fault("These aren't the tasks of this design. Restore the file.", "tasks")
        return self

    @classmethod
    def of(cls, stage: Stage, tasks: Tasks | None = None) -> "Protocol":
        tasks = tasks or choose_tasks(stage)
        return cls(design=stage.design, tasks=tasks, tasks_digest=digest(stage, tasks), code=stage.code())

    @property
    def fingerprint(self) -> str:
        """Short enough to compare by eye between machines."""
        return hashlib.sha256(self.model_dump_json().encode()).hexdigest()[:8]

    def change_in(self, design: Design) -> str | None:
        """The first key in which the design differs from this one's."""
        return next(_differences(self.design.model_dump(), design.model_dump()), None)

    def difference(self, other: "Protocol") -> str | None:
        if key := self.change_in(other.design):
            return key
        if file := next((file for file in self.code if self.code[file] != other.code.get(file)), None):
            return f"the code in {file}"
        return None if self == other else "the tasks that its scenarios give"


def _differences(old: Any, new: Any, place: str = "") -> Iterator[str]:
    within = f" of {place}" if place else ""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from _differences(old.get(key), new.get(key), f"{key!r}{within}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for number, pair in enumerate(zip(old, new, strict=True), 1):
            yield from _differences(*pair, place=f"item {number}{within}")
    elif old != new:
        yield place
