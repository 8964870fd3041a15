"""A participant's sitting: where they are in the schedule, and saving each thing that they do."""

from otherminds.errors import InputError
from otherminds.files.log import Log
from otherminds.play.study.participant import (
    LOG,
    Answered,
    Entry,
    Participant,
    Rated,
    Read,
    Resumed,
    line_for,
)
from otherminds.play.study.schedule import Item, schedule
from otherminds.play.study.study import Study, now


class Session:
    """While it is open, no other window can have the participant."""

    def __init__(self, study: Study, participant: Participant) -> None:
        self.study, self.items = study, schedule(study.protocol, participant.enrolment.plan)
        self._log = Log(participant.folder / LOG)
        # Another window may have added to the log before this one had it.
        if (latest := Participant.read(participant.folder)) is None:
            raise InputError(f"The data of {participant.id!r} has been deleted. Start again.")
        self.participant = latest

    @property
    def index(self) -> int:
        return self.participant.done

    @property
    def item(self) -> Item | None:
        """What is to be done now, or None at the end."""
        return self.items[self.index] if self.index < len(self.items) else None

    @property
    def answers(self) -> list[Answered]:
        """In the present game."""
        index, entries = self.index, self.participant.entries
        return [entry for entry in entries if isinstance(entry, Answered) and entry.item == index]

    def resume(self) -> None:
        self.save(Resumed(item=self.index, time=now()))

    def read(self, seconds: float | None) -> None:
        self.save(Read(item=self.index, seconds=seconds))

    def rate(self, rating: int, seconds: float | None) -> None:
        self.save(Rated(item=self.index, rating=rating, seconds=seconds))

    def save(self, entry: Entry) -> None:
        self._log.add(line_for(entry))
        self.participant.entries.append(entry)

    def withdraw(self) -> None:
        self.close()
        with self.study.folder.changing():
            self.study.folder.erase({self.participant.folder.name})

    def close(self) -> None:
        self._log.close()
