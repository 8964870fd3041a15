"""One participant's data: a log of what they did, and a recording of each game."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import Field, model_validator

from otherminds.errors import InputError
from otherminds.files.log import read_log
from otherminds.files.models import Fault, Model, check, refuse_newer
from otherminds.files.names import Name
from otherminds.sim.recording.header import read_header
from otherminds.sim.recording.recovery import journals, read_with_journals, recover

LOG, VERSION = "log.jsonl", 1


class Enrolment(Model):
    """The first line of a log."""

    format: Literal["otherminds.participant"] = "otherminds.participant"
    version: int = VERSION
    participant: Name
    plan: Annotated[int, Field(ge=1)]
    machine: int
    consented: str
    simulated: bool
    release: str


class _Entry(Model):
    item: Annotated[int, Field(ge=0)]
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
    model_answers: Annotated[list[str], Field(min_length=1)]
    """The ToM module's likeliest of the same choices: more than one where they tie."""
    seconds: float | None


class Resumed(_Entry):
    time: str


class _Steps(Model):
    """What a study reads of a recording."""

    actions: list[list[str]]
    reaction_times: list[list[float | None]]

    @model_validator(mode="after")
    def _match(self) -> Self:
        if self.reaction_times and [*map(len, self.reaction_times)] != [*map(len, self.actions)]:
            raise Fault("There isn't one for each action.", "reaction_times")
        return self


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
        for number, line in enumerate(lines, 1):
            try:
                if (kind := Enrolment if number == 1 else _KINDS.get(str(line.pop("kind", None)))) is None:
                    raise InputError("This line is of no known 'kind'. Restore the file.")
                parsed.append(check(kind, refuse_newer(line, VERSION)))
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
        records = [record for _, record in read_with_journals(file)]
        try:
            for record in records:
                read_header(record)
                check(_Steps, {key: record.get(key) or [] for key in _Steps.model_fields})
        except InputError as error:
            raise InputError(f"{error} Restore the file.").at(file) from None
        return max(records, key=lambda one: len(one.setdefault("actions", [])))
