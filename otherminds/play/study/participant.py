"""One participant's data: a log of what they did, and a recording of each game."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal, TypeAlias

from pydantic import Field

from otherminds.errors import InputError
from otherminds.files.log import read_log
from otherminds.files.models import Model, check
from otherminds.files.names import Name
from otherminds.sim.recording.recovery import journals, read_with_journals, recover

LOG = "log.jsonl"


class Enrolment(Model):
    """The first line of a log."""

    format: Literal["otherminds.participant"] = "otherminds.participant"
    version: int = 1
    participant: Name
    plan: Annotated[int, Field(ge=1)]
    machine: int
    consented: str
    simulated: bool
    release: str


class _Entry(Model):
    item: int
    """Its index in the participant's schedule."""


class Read(_Entry):
    seconds: float | None


class Rated(_Entry):
    rating: int
    seconds: float | None


class Played(_Entry):
    goal: str
    steps: int
    success: bool
    messages: int


class Answered(_Entry):
    pause: int
    after: int
    step: int
    ask: str
    choices: list[str]
    answer: str
    truth: str
    model_answers: list[str]
    """The ToM module's likeliest of the same choices: more than one where they tie."""
    seconds: float | None


class Resumed(_Entry):
    time: str


Entry: TypeAlias = Read | Rated | Played | Answered | Resumed
_KINDS = {kind.__name__.lower(): kind for kind in (Read, Rated, Played, Answered, Resumed)}


def line_for(entry: Entry) -> dict[str, Any]:
    return {"kind": type(entry).__name__.lower(), **entry.model_dump()}


@dataclass(frozen=True)
class Participant:
    folder: Path
    """Named at random, so that an ID is never part of a path."""
    enrolment: Enrolment
    entries: list[Entry]

    @classmethod
    def read(cls, folder: Path) -> "Participant | None":
        """None where a kill came before the first line."""
        lines, parsed = read_log(folder / LOG), list[Any]()
        if lines and lines[0].get("version") != 1:
            raise InputError("This is no log of version 1. Upgrade otherminds.").at(folder / LOG, 1)
        for number, line in enumerate(lines, 1):
            try:
                if (kind := Enrolment if number == 1 else _KINDS.get(str(line.pop("kind", None)))) is None:
                    raise InputError("This line is of no known 'kind'. Restore the file.")
                parsed.append(check(kind, line))
            except InputError as error:
                raise error.at(folder / LOG, number) from None
        return cls(folder, parsed[0], parsed[1:]) if parsed else None

    @property
    def id(self) -> str:
        return self.enrolment.participant

    @property
    def done(self) -> int:
        """How many items of their schedule."""
        return sum(isinstance(entry, Read | Rated | Played) for entry in self.entries)

    def recording(self, item: int) -> Path:
        return self.folder / f"game-{item:03}.jsonl"

    def saved_game(self, item: int) -> dict[str, Any] | None:
        """As far as it got. A kill while it was being resumed leaves a shorter copy beside it."""
        file = self.recording(item)
        if not file.exists() and not any(map(recover, journals(file).values())):
            return None
        return max((record for _, record in read_with_journals(file)), key=lambda one: len(one["actions"]))
