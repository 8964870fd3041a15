"""The folder that holds a study's data."""

import hashlib
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from otherminds.errors import InputError, unknown
from otherminds.files.folders import data_folder
from otherminds.files.json_lines import read_json
from otherminds.files.locks import is_held, turn_at
from otherminds.files.log import Log
from otherminds.files.models import check, fold, refuse_newer
from otherminds.files.output import replacing, writing
from otherminds.play.study.participant import LOG, Enrolment, Participant
from otherminds.play.study.plans import plans
from otherminds.play.study.protocol import VERSION, Protocol

_KEY = re.compile("[0-9a-f]{16}")


def default_folder(name: str) -> Path:
    """The digest tells apart names that have the same plain letters, and keeps `CON` from being a device."""
    letters = "-".join(re.findall("[a-z0-9]+", fold(name))) or "study"
    return data_folder() / "studies" / f"{letters}-{hashlib.sha256(fold(name).encode()).hexdigest()[:6]}"


class Folder:
    """Nothing is written until someone is enrolled or merged in."""

    def __init__(self, path: Path) -> None:
        self.path, self.protocol_file, self.design_copy = path, path / "study.json", path / "design.yaml"
        self.people, self._withdrawn = path / "participants", path / "withdrawn"
        if path.is_file():
            raise InputError("This is a file. Name a folder for the study's data.").at(path)

    def protocol(self) -> Protocol | None:
        """What its participants took part in. While it has none, the design may still change."""
        if not (participants := self.participants()):
            return None
        data = read_json(self.protocol_file)
        try:
            protocol = check(Protocol, refuse_newer(data, VERSION))
        except InputError as error:
            raise error.at(self.protocol_file) from None
        for one in participants:
            if one.enrolment.plan > len(plans(len(protocol.design.conditions))):
                problem = InputError(f"This study has no plan {one.enrolment.plan}. Restore the file.")
                raise problem.at(one.folder / LOG, 1)
        return protocol

    def participants(self) -> list[Participant]:
        """In the order in which they gave consent."""
        withdrawn = self.withdrawn()
        found = (Participant.read(self.people / key) for key in _keys(self.people) - withdrawn)
        return sorted(filter(None, found), key=lambda one: (one.enrolment.consented, one.folder.name))

    def named(self, participant: str) -> list[Participant]:
        """More than one only where machines that gave out the same ID have been merged."""
        alike = [one for one in self.participants() if fold(one.id) == fold(participant)]
        exact = [one for one in alike if one.id == participant]
        if alike and not exact:
            raise InputError(
                f"The ID {participant!r} is too like {alike[0].id!r}, who has taken part. "
                "If you mean them, write it in just that way. If not, choose another."
            )
        return exact

    def withdrawn(self) -> set[str]:
        """The random names of deleted folders, kept so that no merge brings one back."""
        return _keys(self._withdrawn)

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Keeps other windows and commands from changing who is in the study meanwhile."""
        with writing(self.path):
            self.people.mkdir(parents=True, exist_ok=True)
            with turn_at(self.protocol_file):
                yield

    def fix(self, protocol: Protocol, design_file: bytes) -> None:
        """Make this the study's protocol, unless it has another."""
        if (fixed := self.protocol()) is not None:
            self.refuse_change(fixed.difference(protocol))
            return
        with replacing(self.design_copy) as copy:
            copy.write(design_file)
        with replacing(self.protocol_file) as file:
            file.write(protocol.model_dump_json(indent=1).encode())

    def refuse_change(self, change: str | None) -> None:
        if change is not None:
            raise InputError(
                f"The study has changed since its first participant, in {change}. Undo that (the design as "
                f"it was is in {self.design_copy}), or start a new study with another 'name' and data folder."
            )

    def add(self, enrolment: Enrolment) -> Participant:
        folder = self.people / secrets.token_hex(8)
        folder.mkdir()
        log = Log(folder / LOG)
        try:
            log.add(enrolment.model_dump())
        finally:
            log.close()
        return Participant(folder, enrolment, [])

    def withdraw(self, participant: str) -> int:
        """Delete everyone who has that ID, and say how many that was."""
        if not (leaving := self.named(participant)):
            ids = [one.id for one in self.participants()]
            nobody = InputError("Nobody has taken part here. If the data is elsewhere, give --data.")
            raise (unknown("participant", participant, ids) if ids else nobody).at(self.path)
        with self.changing():
            self.erase({one.folder.name for one in leaving})
        return len(leaving)

    def erase(self, keys: set[str]) -> None:
        for key in keys:
            self.refuse_busy(key)
        self._withdrawn.mkdir(exist_ok=True)
        for key in keys:
            (self._withdrawn / key).touch()
        self.sweep()

    def clear(self) -> None:
        """Delete a pilot. Real data is never deleted wholesale."""
        if not all(one.enrolment.simulated for one in self.participants()):
            raise InputError("This holds real participants. Give --data another folder.").at(self.path)
        for key in _keys(self.people):
            self.refuse_busy(key)
            shutil.rmtree(self.people / key)

    def sweep(self) -> None:
        """Delete what is left of those who withdrew."""
        with writing(self.people):
            for key in self.withdrawn() & _keys(self.people):
                shutil.rmtree(self.people / key)

    def refuse_simulated(self) -> None:
        if any(one.enrolment.simulated for one in self.participants()):
            problem = InputError("This holds a pilot's simulated participants. Name the study's own folder.")
            raise problem.at(self.path)

    def refuse_busy(self, key: str) -> None:
        if (log := self.people / key / LOG).exists() and is_held(log):
            raise InputError("This participant's window is open. Close it first.").at(log.parent)


def _keys(folder: Path) -> set[str]:
    try:
        return {path.name for path in folder.iterdir() if _KEY.fullmatch(path.name)}
    except FileNotFoundError:
        return set()
    except OSError as error:
        raise InputError(f"Can't read it: {error.strerror}. Check the path.").at(folder) from None
